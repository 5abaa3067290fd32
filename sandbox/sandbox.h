/*
 * Runs one confined process tree and reports facts about it. No root, setuid or cgroups.
 *
 * A Sandbox is a connection to one small helper process, which runs one program at a time.
 * Use each Sandbox from one thread at a time; different ones are independent. When the
 * connection closes, for whatever reason, the helper kills the program and exits.
 *
 * Functions that return false, NULL or -1 describe the cause in their SandboxError. After an
 * error the only safe call is sandbox_close().
 */
#ifndef JUDGE_SANDBOX_H
#define JUDGE_SANDBOX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Where a program finds its copies of SandboxView.program_files, from its working folder. */
#define SANDBOX_PROGRAM_FOLDER "../program"

/* An argument of a cold run that becomes the absolute path of its working folder, and a slash. */
#define SANDBOX_WORKING_FOLDER "{working-folder}/"

enum {
    SANDBOX_MAX_EXTRA_FDS = 4,
    SANDBOX_STDERR_TAIL_BYTES = 8192,
    SANDBOX_MAX_PROGRAM_FILES = 1024,
    SANDBOX_MAX_SCRATCH_FILES = 4096,
    SANDBOX_NO_FD = -1,     /* reads nothing, or discards what is written */
    SANDBOX_TO_STDERR = -2, /* for RunSpec.output_fd: merge stdout into stderr */
};

typedef struct Sandbox Sandbox;

typedef struct {
    char message[1024];
} SandboxError;

typedef enum {
    SANDBOX_ISOLATION_BEST,       /* a request only: namespaces, else Landlock, else an error */
    SANDBOX_ISOLATION_NAMESPACES, /* private user, PID, mount, network, IPC and UTS namespaces */
    SANDBOX_ISOLATION_LANDLOCK,   /* Landlock, with seccomp covering what Landlock does not */
} SandboxIsolation;

typedef enum {
    SANDBOX_POLICY_STRICT,    /* one process; starting another or opening a socket kills it */
    SANDBOX_POLICY_RUNTIME,   /* the same, but a socket kills only when used, as the JVM needs */
    SANDBOX_POLICY_TOOLCHAIN, /* may start processes; opening a socket fails */
    SANDBOX_POLICY_COUNT,
} SandboxPolicy;

/* A call that fails with ENOSYS, unless a run asks for it. */
typedef struct {
    const char *name; /* NULL ends the table */
    int number;
    bool pretended; /* it succeeds and does nothing */
} SandboxOptionalCall;

extern const SandboxOptionalCall SANDBOX_OPTIONAL_CALLS[];

/* One of a program's own files: a range of SandboxView.program_fd. */
typedef struct {
    const char *name; /* relative, without ".." */
    int64_t offset;
    int64_t length;
} SandboxFile;

/* The files that a program sees, besides its empty, writable working folder. */
typedef struct {
    const char *const *visible; /* absolute paths shown read-only; missing ones are skipped */
    const char *const *hidden;  /* real paths of folders kept out even inside a visible one */
    int program_fd;             /* read if there are program_files; must not change between runs */
    const SandboxFile *program_files;
    size_t program_file_count;
    int64_t scratch_bytes; /* the capacity of the working folder */
} SandboxView;

/* Every limit must be positive. */
typedef struct {
    int64_t cpu_us;       /* all threads and processes together; never cut off earlier */
    int64_t wall_us;      /* its CPU time, plus the time that it sleeps or waits for input */
    int64_t memory_bytes; /* resident */
    int64_t stack_bytes;
    int64_t output_bytes; /* the size of output_fd, when that is a file */
    int64_t stderr_bytes; /* how much goes to stderr_fd; the rest is dropped */
    int32_t threads;
    int32_t open_files;
} SandboxLimits;

/* For programs that talk to each other: while a leader works, its followers' wall clocks stop. */
typedef enum { SANDBOX_ALONE, SANDBOX_LEADER, SANDBOX_FOLLOWER } SandboxRole;

/*
 * Lets an interpreter start once, as a zygote, and be copied for each run with the same command.
 * The zygote finds only `code` in SANDBOX_PROGRAM_FOLDER, and `environment` must make it run that
 * ahead of the program. The code is trusted. With one thread and no file open, it calls fork(),
 * which returns in each copy, confined as a cold start is. If this fails, runs start cold.
 */
typedef struct {
    const char *identity; /* change it, and the next run gets a new zygote */
    const char *file_name;
    const char *code;
    const char *const *environment;
} SandboxWarmStart;

/* Lists end with NULL, and NULL is an empty list. Descriptors stay the caller's. */
typedef struct {
    SandboxView view;
    SandboxLimits limits;
    SandboxPolicy policy;
    const char *const *argv;        /* argv[0] is a path; PATH is not searched */
    const char *const *environment; /* HOME and TMPDIR are added: the working folder */
    int input_fd;
    int output_fd;
    int stderr_fd;
    int extra_fds[SANDBOX_MAX_EXTRA_FDS]; /* become 3, 4, ... and open as /proc/self/fd/N */
    size_t extra_fd_count;
    /* Fills RunResult.denied_call. A signal can make this mode miss a call, so let an
     * ordinary run decide, and use this for a second run that only finds the name. */
    bool name_denied_call;
    bool pinned; /* run on `core` alone, where the machine allows that */
    int core;
    /* The program writes to a pipe, which is copied to output_fd. That is slower, but opening
     * /dev/stdout then loses nothing, where it would empty a file. */
    bool output_by_pipe;
    SandboxRole role;
    int team_fd;             /* unless it is alone: one empty file for a leader and its followers */
    uint32_t optional_calls; /* bit N asks for SANDBOX_OPTIONAL_CALLS[N] */
    const SandboxWarmStart *warm; /* NULL: start cold */
} RunSpec;

typedef enum {
    RUN_STOP_NONE, /* it ended by itself, within the limits on memory and output */
    RUN_STOP_CPU,
    RUN_STOP_WALL,
    RUN_STOP_MEMORY,
    RUN_STOP_OUTPUT,
    RUN_STOP_SCRATCH,
    RUN_STOP_THREADS,
    RUN_STOP_DENIED_CALL,
    RUN_STOP_REQUESTED,
} RunStop;

typedef struct {
    RunStop stop;
    int exit_code; /* meaningful when `signal` is 0 */
    int signal;
    int64_t cpu_us;
    int64_t wall_us;
    int64_t memory_bytes; /* peak resident */
    int64_t stack_bytes;  /* below the request if the caller's hard limit is */
    int64_t output_bytes;
    int64_t stderr_bytes; /* all that was written, kept or not */
    int64_t waits;        /* how often it gave up the core to wait for something */
    /* What the machine did, which may explain a failure. */
    bool disturbed;         /* it was paused, or killed by somebody else; try it again */
    bool starved;           /* with RUN_STOP_WALL: it was ready to run, and got no core */
    bool machine_exhausted; /* the kernel killed a process for lack of memory meanwhile */
    char low_limit[32];     /* an inherited limit that is too low, such as "ulimit -v"; or "" */
    SandboxIsolation isolation;
    bool warm; /* it was a copy, so its figures leave out the interpreter's start */
    char denied_call[32];
    size_t stderr_tail_length;
    char stderr_tail[SANDBOX_STDERR_TAIL_BYTES];
} RunResult;

/* Starts the helper at `helper_path`. With Landlock, its folders are made in `temp_folder`. */
Sandbox *sandbox_open(const char *helper_path, SandboxIsolation isolation, const char *temp_folder,
                      SandboxError *error);

/* Kills any running program and waits until the helper is gone. Accepts NULL. */
void sandbox_close(Sandbox *sandbox);

SandboxIsolation sandbox_isolation(const Sandbox *sandbox);

/* False where programs can learn the sizes and times of files that they cannot read. */
bool sandbox_hides_file_sizes(const Sandbox *sandbox);

const char *sandbox_isolation_name(SandboxIsolation isolation);

/* Optional before a run with the same view: returns its working folder, so that the caller can
 * put files there first and take results afterwards. Close it before the run after that. */
int sandbox_open_folder(Sandbox *sandbox, const SandboxView *view, SandboxError *error);

/* Runs a program to its end. A program that cannot be started is an error, not a result. */
bool sandbox_run(Sandbox *sandbox, const RunSpec *spec, RunResult *result, SandboxError *error);

/* sandbox_run() in steps, for callers that wait for other things too. */
bool sandbox_start(Sandbox *sandbox, const RunSpec *spec, SandboxError *error);
int sandbox_ended_fd(const Sandbox *sandbox); /* readable once sandbox_finish() will not block */
bool sandbox_stop(Sandbox *sandbox, SandboxError *error);
bool sandbox_finish(Sandbox *sandbox, RunResult *result, SandboxError *error);

#ifdef __cplusplus
}
#endif

#endif
