#include "sandbox/helper/supervise.h"

#include "sandbox/helper/capture.h"
#include "sandbox/helper/filter.h"
#include "sandbox/helper/usage.h"
#include "sandbox/support.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    SAMPLE_US = 5000,
    GROUP_SAMPLE_US = 20000, /* reading a process group means listing /proc */
    SHORTEST_SLEEP_US = 200,
    /* Waiting for a core extends the wall limit, but only to this multiple of it. */
    MAX_WALL_STRETCH = 10,
};

typedef struct {
    const Launch *launch;
    const SandboxLimits *limits;
    Child child;
    Capture capture;
    RunResult *result;
    int64_t started_us;
    int64_t next_sample_us;
} Run;

static int64_t clock_us(void)
{
    struct timespec now = { 0, 0 };
    clock_gettime(CLOCK_MONOTONIC, &now); /* Cannot fail for this clock. */
    return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static int64_t smaller(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static bool is_group(const Run *run)
{
    return run->launch->request->policy == SANDBOX_POLICY_TOOLCHAIN;
}

static bool output_overflows(const Run *run)
{
    struct stat status;
    if (fstat(run->launch->fds[STDOUT_FILENO], &status) == 0 && S_ISREG(status.st_mode))
        run->result->output_bytes = status.st_size;
    return run->result->output_bytes > run->limits->output_bytes;
}

static bool wall_is_over(const Run *run, int64_t elapsed_us)
{
    int64_t limit_us = run->limits->wall_us;
    return elapsed_us > limit_us &&
           (elapsed_us > MAX_WALL_STRETCH * limit_us ||
            elapsed_us - usage_core_wait_us(run->launch->room->proc, run->child.pid) > limit_us);
}

static RunStop sample(Run *run, int64_t now_us)
{
    const SandboxLimits *limits = run->limits;
    const Room *room = run->launch->room;
    Usage usage = (is_group(run) ? usage_of_group : usage_of_process)(room->proc, run->child.pid);
    /* Page tables count beyond what a program that fills its limit would need. */
    int64_t spare_tables =
        larger(0, usage.page_table_bytes - limits->memory_bytes / 64 - (4 << 20));
    run->result->memory_bytes =
        larger(run->result->memory_bytes, usage.resident_bytes + spare_tables);

    int64_t until_cpu_us = (limits->cpu_us - usage.cpu_us) / larger(usage.threads, 1);
    run->next_sample_us =
        now_us + (is_group(run) ? GROUP_SAMPLE_US
                                : smaller(SAMPLE_US, larger(until_cpu_us, SHORTEST_SLEEP_US)));

    if (run->result->memory_bytes > limits->memory_bytes)
        return RUN_STOP_MEMORY;
    if (output_overflows(run))
        return RUN_STOP_OUTPUT;
    if (usage.cpu_us >= limits->cpu_us)
        return RUN_STOP_CPU;
    if (usage.threads > limits->threads)
        return RUN_STOP_THREADS;
    if (room_overflows(room, run->child.pid))
        return RUN_STOP_SCRATCH;
    return wall_is_over(run, now_us - run->started_us) ? RUN_STOP_WALL : RUN_STOP_NONE;
}

/* Returns when the program has ended or result->stop says why it must. */
static bool watch(Run *run, SandboxError *error)
{
    enum { ENDED, STDERR, CALLER, DENIED, EVENT_COUNT };
    struct pollfd events[EVENT_COUNT] = {
        [ENDED] = { run->child.pidfd, POLLIN, 0 },
        [STDERR] = { run->capture.read_end, POLLIN, 0 },
        [CALLER] = { WIRE_HELPER_FD, POLLIN, 0 },
        [DENIED] = { run->child.listener, POLLIN, 0 },
    };
    RunResult *result = run->result;
    while (result->stop == RUN_STOP_NONE) {
        int64_t now_us = clock_us();
        if (now_us >= run->next_sample_us && (result->stop = sample(run, now_us)) != RUN_STOP_NONE)
            break;
        struct timespec sleep = { 0, (run->next_sample_us - now_us) * 1000 };
        if (TEMP_FAILURE_RETRY(ppoll(events, EVENT_COUNT, &sleep, NULL)) < 0)
            return sandbox_fail_errno(error, "cannot wait for the program");
        if (events[ENDED].revents)
            break;
        if (events[STDERR].revents && !capture_drain(&run->capture, result, error))
            return false;
        if (events[CALLER].revents)
            result->stop = RUN_STOP_REQUESTED;
        if ((events[DENIED].revents & POLLIN) &&
            filter_read_denied_call(run->child.listener, result->denied_call,
                                    sizeof result->denied_call))
            result->stop = RUN_STOP_DENIED_CALL;
    }
    return true;
}

/* The helper adopts orphans, so once it has no children nothing of the run is left. */
static bool reap(Run *run, SandboxError *error)
{
    RunResult *result = run->result;
    if (kill(-run->child.pid, SIGKILL) < 0 && errno != ESRCH)
        return sandbox_fail_errno(error, "cannot kill the program");
    int status;
    struct rusage usage;
    for (pid_t pid; (pid = (pid_t)TEMP_FAILURE_RETRY(wait4(-1, &status, __WALL, &usage))) > 0;) {
        result->cpu_us += (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000 +
                          usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
        result->memory_bytes = larger(result->memory_bytes, usage.ru_maxrss * 1024);
        if (pid == run->child.pid) {
            result->exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
            result->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
        }
    }
    return errno == ECHILD || sandbox_fail_errno(error, "cannot collect the program");
}

/* Catches what happened between two samples. */
static RunStop final_stop(const Run *run)
{
    const RunResult *result = run->result;
    bool too_much_output = output_overflows(run);
    if (result->memory_bytes > run->limits->memory_bytes)
        return RUN_STOP_MEMORY;
    if (too_much_output)
        return RUN_STOP_OUTPUT;
    if (result->signal == SIGSYS)
        return RUN_STOP_DENIED_CALL;
    if (result->signal == SIGXFSZ)
        return RUN_STOP_SCRATCH;
    /* A program that ended by itself just before our signal was not stopped by us. */
    if (result->signal == SIGKILL && result->stop != RUN_STOP_NONE)
        return result->stop;
    bool failed = result->signal || result->exit_code;
    return failed && room_is_full(run->launch->room) ? RUN_STOP_SCRATCH : RUN_STOP_NONE;
}

/* Our copy of a pipe would keep its reader from seeing the program close its stdout. */
static bool release_output_pipe(const Run *run, SandboxError *error)
{
    const int *fds = run->launch->fds;
    struct stat status;
    if (fds[STDOUT_FILENO] == fds[STDERR_FILENO] || fstat(fds[STDOUT_FILENO], &status) < 0 ||
        !S_ISFIFO(status.st_mode))
        return true;
    /* The number stays taken, since its owner closes it later. */
    return dup3(run->child.pidfd, fds[STDOUT_FILENO], O_CLOEXEC) >= 0 ||
           sandbox_fail_errno(error, "cannot let go of the program's stdout");
}

static bool run_program(Run *run, SandboxError *error)
{
    RunResult *result = run->result;
    run->started_us = clock_us();
    run->next_sample_us = run->started_us + smaller(SAMPLE_US, run->limits->cpu_us);
    if (!launch_program(run->launch, &run->child, error))
        return false;
    bool watched = release_output_pipe(run, error) && watch(run, error);
    if (!reap(run, error) || !watched || !capture_drain(&run->capture, result, error))
        return false;
    result->wall_us = clock_us() - run->started_us;
    result->stack_bytes = run->child.stack_bytes;
    result->stop = final_stop(run);
    return true;
}

/* Stands /dev/null and the capture pipe in for what the request left out. */
static bool complete_fds(Launch *launch, const Capture *capture, int *null, SandboxError *error)
{
    launch->fds[STDERR_FILENO] = capture->write_end;
    for (size_t i = 0; i < launch->request->fd_count; i++) {
        if (launch->fds[i] == SANDBOX_TO_STDERR)
            launch->fds[i] = capture->write_end;
        if (launch->fds[i] >= 0)
            continue;
        if (*null < 0 && (*null = open("/dev/null", O_RDWR | O_CLOEXEC)) < 0)
            return sandbox_fail_errno(error, "cannot open /dev/null");
        launch->fds[i] = *null;
    }
    return true;
}

bool supervise_run(Launch *launch, RunResult *result, SandboxError *error)
{
    Run run = { .launch = launch,
                .limits = &launch->request->limits,
                .child = { .pidfd = -1, .listener = -1 },
                .result = result };
    CLOSED_AT_END int null = -1;
    bool ran =
        capture_open(&run.capture, launch->fds[STDERR_FILENO], run.limits->stderr_bytes, error) &&
        complete_fds(launch, &run.capture, &null, error) && run_program(&run, error);
    capture_close(&run.capture);
    sandbox_close_fd(&run.child.pidfd);
    sandbox_close_fd(&run.child.listener);
    return ran;
}
