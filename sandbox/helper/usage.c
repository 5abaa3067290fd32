#include "sandbox/helper/usage.h"

#include "sandbox/helper/folder.h"
#include "sandbox/support.h"

#include <ctype.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { TEXT_BYTES = 4096 };

/* Fields of /proc/PID/stat, numbered as in proc(5). */
enum { STAT_STATE = 3, STAT_FIRST_TIME = 14, STAT_LAST_TIME = 17 };
enum { STAT_THREADS = 20, STAT_RESIDENT = 24 };

static bool read_entry(int folder, const char *task, const char *name, char text[TEXT_BYTES])
{
    char path[64];
    snprintf(path, sizeof path, "%.20s/%s", task, name);
    CLOSED_AT_END int fd = openat(folder, path, O_RDONLY | O_CLOEXEC);
    ssize_t length = fd < 0 ? -1 : read(fd, text, TEXT_BYTES - 1);
    text[length > 0 ? length : 0] = '\0';
    return length > 0;
}

static int64_t status_value(const char *text, const char *label)
{
    const char *line = strstr(text, label);
    return line ? strtoll(line + strlen(label), NULL, 10) : 0;
}

/* Goes on to the next thread while this one has no memory: the main thread may have ended. */
static bool read_memory(int tasks, const char *thread, void *data)
{
    Usage *usage = data;
    char text[TEXT_BYTES];
    if (!read_entry(tasks, thread, "status", text))
        return true;
    usage->resident_bytes = status_value(text, "\nVmRSS:") * 1024;
    usage->page_table_bytes = status_value(text, "\nVmPTE:") * 1024;
    usage->threads = status_value(text, "\nThreads:");
    return usage->page_table_bytes == 0;
}

static void each_thread(int proc, pid_t pid, FolderVisitor *visit, void *data)
{
    char tasks[32];
    snprintf(tasks, sizeof tasks, "%d/task", pid);
    (void)folder_each(proc, tasks, visit, data);
}

Usage usage_of_process(int proc, pid_t pid)
{
    Usage usage = { 0 };
    each_thread(proc, pid, read_memory, &usage);
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(pid, &clock) == 0 && clock_gettime(clock, &used) == 0)
        usage.cpu_us = used.tv_sec * 1000000 + used.tv_nsec / 1000;
    return usage;
}

typedef struct {
    pid_t group;
    Usage usage;
} GroupUsage;

static bool add_member(int proc, const char *process, void *data)
{
    GroupUsage *total = data;
    char text[TEXT_BYTES];
    if (!isdigit((unsigned char)process[0]) ||
        getpgid((pid_t)strtol(process, NULL, 10)) != total->group ||
        !read_entry(proc, process, "stat", text))
        return true;
    char *cursor = strrchr(text, ')'); /* The name before it may hold anything. */
    if (!cursor)
        return true;
    cursor += strlen(") S");
    for (int field = STAT_STATE + 1; field <= STAT_RESIDENT; field++) {
        int64_t value = strtoll(cursor, &cursor, 10);
        if (field >= STAT_FIRST_TIME && field <= STAT_LAST_TIME)
            total->usage.cpu_us += value * 1000000 / sysconf(_SC_CLK_TCK);
        else if (field == STAT_THREADS)
            total->usage.threads += value;
        else if (field == STAT_RESIDENT)
            total->usage.resident_bytes += value * sysconf(_SC_PAGESIZE);
    }
    return true;
}

Usage usage_of_group(int proc, pid_t group)
{
    GroupUsage total = { .group = group };
    (void)folder_each(proc, ".", add_member, &total);
    return total.usage;
}

static bool add_wait(int tasks, const char *thread, void *total_us)
{
    char text[TEXT_BYTES];
    if (read_entry(tasks, thread, "schedstat", text))
        *(int64_t *)total_us += strtoll(text + strcspn(text, " "), NULL, 10) / 1000;
    return true;
}

int64_t usage_core_wait_us(int proc, pid_t pid)
{
    int64_t total_us = 0;
    each_thread(proc, pid, add_wait, &total_us);
    return total_us;
}
