#include "sandbox/helper/supervise.h"

#include "sandbox/helper/capture.h"
#include "sandbox/helper/machine.h"
#include "sandbox/helper/proxy.h"
#include "sandbox/helper/usage.h"
#include "sandbox/helper/wall.h"
#include "sandbox/helper/zygote.h"
#include "sandbox/support.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SAMPLE_US = 5000,
    GROUP_SAMPLE_US = 20000, /* reading a process group means listing /proc */
    SHORTEST_SLEEP_US = 200,
    TINY_MEMORY_BYTES = 16 << 20,
    COUNTING_ERROR_BYTES = 256 << 10, /* the kernel adds up resident pages lazily */
};

typedef struct {
    const Launch *launch;
    const SandboxLimits *limits;
    Child child;
    int output_fd;
    Capture errors, output; /* the second only for output by pipe */
    Wall wall;
    RunResult *result;
    int64_t max_memory_bytes;
    int64_t next_sample_us;
} Run;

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
    if (fstat(run->output_fd, &status) == 0 && S_ISREG(status.st_mode))
        run->result->output_bytes = status.st_size;
    return run->result->output_bytes > run->limits->output_bytes;
}

static RunStop sample(Run *run)
{
    const SandboxLimits *limits = run->limits;
    const Room *room = run->launch->room;
    Usage usage = (is_group(run) ? usage_of_group : usage_of_process)(room->proc, run->child.pid);
    /* Page tables count beyond what a program that fills its limit would need. */
    int64_t spare_tables =
        larger(0, usage.page_table_bytes - limits->memory_bytes / 64 - (4 << 20));
    run->result->memory_bytes =
        larger(run->result->memory_bytes, usage.resident_bytes + spare_tables);

    if (run->result->memory_bytes > run->max_memory_bytes)
        return RUN_STOP_MEMORY;
    if (output_overflows(run))
        return RUN_STOP_OUTPUT;
    if (usage.cpu_us >= limits->cpu_us)
        return RUN_STOP_CPU;
    if (usage.threads > limits->threads)
        return RUN_STOP_THREADS;
    if (room_overflows(room, run->child.pid))
        return RUN_STOP_SCRATCH;

    /* From now, since measuring a full folder can take longer than the pause. */
    int64_t until_cpu_us = (limits->cpu_us - usage.cpu_us) / larger(usage.threads, 1);
    run->next_sample_us =
        wall_now_us() + (is_group(run)
                             ? GROUP_SAMPLE_US
                             : smaller(SAMPLE_US, larger(until_cpu_us, SHORTEST_SLEEP_US)));
    return wall_is_over(&run->wall, usage.cpu_us) ? RUN_STOP_WALL : RUN_STOP_NONE;
}

/* Returns when the program has ended or result->stop says why it must. */
static bool watch(Run *run, SandboxError *error)
{
    enum { ENDED, STDERR, STDOUT, CALLER, CALL, EVENT_COUNT };
    struct pollfd events[EVENT_COUNT] = {
        [ENDED] = { run->child.ended, POLLIN, 0 },
        [STDERR] = { run->errors.read_end, POLLIN, 0 },
        [STDOUT] = { run->output.read_end, POLLIN, 0 },
        [CALLER] = { WIRE_HELPER_FD, POLLIN, 0 },
        [CALL] = { run->child.granted.listener, POLLIN, 0 },
    };
    RunResult *result = run->result;
    while (result->stop == RUN_STOP_NONE) {
        if (wall_now_us() >= run->next_sample_us && (result->stop = sample(run)) != RUN_STOP_NONE)
            break;
        struct timespec sleep = { 0, larger(run->next_sample_us - wall_now_us(), 0) * 1000 };
        if (TEMP_FAILURE_RETRY(ppoll(events, EVENT_COUNT, &sleep, NULL)) < 0)
            return sandbox_fail_errno(error, "cannot wait for the program");
        wall_tick(&run->wall);
        if (events[ENDED].revents)
            break;
        if ((events[STDERR].revents && !capture_drain(&run->errors, result, error)) ||
            (events[STDOUT].revents && !capture_drain(&run->output, NULL, error)))
            return false;
        if (events[CALLER].revents)
            result->stop = RUN_STOP_REQUESTED;
        if ((events[CALL].revents & POLLIN) &&
            proxy_serve(run->launch, run->child.granted.listener, result->denied_call,
                        sizeof result->denied_call))
            result->stop = RUN_STOP_DENIED_CALL;
    }
    return true;
}

static void record_end(Run *run, pid_t pid, int status, const struct rusage *usage)
{
    RunResult *result = run->result;
    result->cpu_us += (usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * 1000000 +
                      usage->ru_utime.tv_usec + usage->ru_stime.tv_usec;
    result->memory_bytes = larger(result->memory_bytes, usage->ru_maxrss * 1024);
    result->waits += usage->ru_nvcsw;
    if (pid == run->child.pid) {
        result->exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
        result->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    }
}

/* The helper adopts orphans, so once it has no children nothing of the run is left. A copy is a
 * single process, and the child of its zygote. */
static bool reap(Run *run, SandboxError *error)
{
    if (kill(-run->child.pid, SIGKILL) < 0 && errno != ESRCH)
        return sandbox_fail_errno(error, "cannot kill the program");
    int status;
    struct rusage usage;
    if (run->child.kind == PROCESS_COPY) {
        if (!zygote_collect(&status, &usage, error))
            return false;
        record_end(run, run->child.pid, status, &usage);
        run->result->warm = true;
        run->result->disturbed |= usage.ru_maxrss == 0; /* The zygote was lost. */
        return true;
    }
    for (pid_t pid; (pid = (pid_t)TEMP_FAILURE_RETRY(wait4(-1, &status, __WALL, &usage))) > 0;)
        record_end(run, pid, status, &usage);
    return errno == ECHILD || sandbox_fail_errno(error, "cannot collect the program");
}

/* Catches what happened between two samples. */
static RunStop final_stop(const Run *run)
{
    const RunResult *result = run->result;
    bool too_much_output = output_overflows(run);
    if (result->memory_bytes > run->max_memory_bytes)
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

static void blame_machine(const Run *run)
{
    RunResult *result = run->result;
    if (result->stop != RUN_STOP_NONE || !(result->signal || result->exit_code))
        return;
    bool killed = result->signal == SIGKILL;
    result->disturbed |= killed;
    result->machine_exhausted = (killed || is_group(run)) && run->wall.oom_kills >= 0 &&
                                machine_oom_kills() > run->wall.oom_kills;
    snprintf(result->low_limit, sizeof result->low_limit, "%s", machine_low_limit(run->limits));
}

/* Our copy of a pipe would keep its reader from seeing the program close its stdout. */
static bool release_output_pipe(const Run *run, SandboxError *error)
{
    struct stat status;
    if (run->output_fd == run->errors.write_end || fstat(run->output_fd, &status) < 0 ||
        !S_ISFIFO(status.st_mode))
        return true;
    /* The number stays taken, since its owner closes it later. */
    return dup3(run->child.ended, run->output_fd, O_CLOEXEC) >= 0 ||
           sandbox_fail_errno(error, "cannot let go of the program's stdout");
}

/* A program starts with the helper's size on its account, so no limit can be lower than that. */
static int64_t max_memory_bytes(const Run *run)
{
    int64_t limit = run->limits->memory_bytes;
    return limit >= TINY_MEMORY_BYTES
               ? limit
               : larger(limit,
                        usage_own_peak_bytes(run->launch->room->proc) + COUNTING_ERROR_BYTES);
}

static bool run_program(Run *run, SandboxError *error)
{
    RunResult *result = run->result;
    int64_t started_us = wall_now_us();
    if (!zygote_launch(run->launch, &run->child, error))
        return false;
    if (run->child.kind == PROCESS_COPY)
        started_us = wall_now_us(); /* The start of a zygote is no test's time. */
    run->next_sample_us = started_us + smaller(SAMPLE_US, run->limits->cpu_us);
    run->max_memory_bytes = max_memory_bytes(run);
    run->wall = wall_start(run->launch, &run->child, result);
    bool watched = release_output_pipe(run, error) && watch(run, error);
    if (!reap(run, error) || !watched || !capture_drain(&run->errors, result, error) ||
        !capture_drain(&run->output, NULL, error))
        return false;
    result->wall_us = wall_now_us() - started_us;
    result->stack_bytes = run->child.granted.stack_bytes;
    result->stderr_bytes = run->errors.total_bytes;
    result->stop = final_stop(run);
    blame_machine(run);
    return true;
}

/* Stands /dev/null and the capture pipe in for what the request left out. */
static bool complete_fds(Launch *launch, const Capture *errors, int *null, SandboxError *error)
{
    launch->fds[STDERR_FILENO] = errors->write_end;
    for (size_t i = 0; i < launch->fd_count; i++) {
        if (launch->fds[i] == SANDBOX_TO_STDERR)
            launch->fds[i] = errors->write_end;
        if (launch->fds[i] >= 0)
            continue;
        if (*null < 0 && (*null = open("/dev/null", O_RDWR | O_CLOEXEC)) < 0)
            return sandbox_fail_errno(error, "cannot open /dev/null");
        launch->fds[i] = *null;
    }
    return true;
}

/* One byte past the limit is kept, which shows that the limit was passed. */
static bool route_output(Run *run, Launch *launch, SandboxError *error)
{
    struct stat status;
    run->output_fd = launch->fds[STDOUT_FILENO];
    if (!launch->request->output_by_pipe || fstat(run->output_fd, &status) < 0 ||
        !S_ISREG(status.st_mode))
        return true;
    bool opened = capture_open(&run->output, run->output_fd, run->limits->output_bytes + 1, error);
    launch->fds[STDOUT_FILENO] = run->output.write_end;
    return opened;
}

bool supervise_run(Launch *launch, RunResult *result, SandboxError *error)
{
    Run run = { .launch = launch,
                .limits = &launch->request->limits,
                .child = { .ended = -1, .granted = { .listener = -1 } },
                .output = { .read_end = -1, .write_end = -1 },
                .result = result };
    CLOSED_AT_END int null = -1;
    bool ran =
        capture_open(&run.errors, launch->fds[STDERR_FILENO], run.limits->stderr_bytes, error) &&
        complete_fds(launch, &run.errors, &null, error) && route_output(&run, launch, error) &&
        run_program(&run, error);
    capture_close(&run.errors);
    capture_close(&run.output);
    sandbox_close_fd(&run.child.ended);
    sandbox_close_fd(&run.child.granted.listener);
    return ran;
}
