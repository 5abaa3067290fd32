#include "sandbox/confine.h"

#include "sandbox/support.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MAX_PENDING_SIGNALS = 256 };

static bool set_limit(unsigned resource, int64_t wanted)
{
    return setrlimit(resource, &(struct rlimit){ (rlim_t)wanted, (rlim_t)wanted }) == 0;
}

/* A limit can be lowered but not raised, so a smaller one that we inherited stands. */
static bool limit_at_most(unsigned resource, int64_t wanted)
{
    struct rlimit inherited;
    return set_limit(resource, wanted) ||
           (getrlimit(resource, &inherited) == 0 && inherited.rlim_max < (rlim_t)wanted &&
            set_limit(resource, (int64_t)inherited.rlim_max));
}

/* Only the soft limit, since programs raise it, and the limit on memory bounds the stack anyway. */
static bool size_stack(int64_t wanted, int64_t *granted)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) < 0)
        return false;
    limit.rlim_cur = limit.rlim_max < (rlim_t)wanted ? limit.rlim_max : (rlim_t)wanted;
    *granted = (int64_t)limit.rlim_cur;
    return setrlimit(RLIMIT_STACK, &limit) == 0;
}

/* The helper enforces CPU time. The kernel's limit fires early on a shared core, and makes clock()
 * move in ticks, so it is only for processes that could outlive a killed helper. */
static bool bound_cpu(const Terms *terms, SandboxError *error)
{
    int64_t seconds = terms->limits.cpu_us * 3 / 1000000 + 3;
    struct rlimit inherited;
    if (getrlimit(RLIMIT_CPU, &inherited) < 0 || inherited.rlim_max < (rlim_t)seconds)
        return sandbox_fail(error,
                            "the limit on CPU time (ulimit -t) is too low; raise it to %lld s",
                            (long long)seconds);
    return !terms->starts_processes || terms->has_namespaces || set_limit(RLIMIT_CPU, seconds) ||
           sandbox_fail_errno(error, "cannot limit CPU time");
}

static bool set_limits(const Terms *terms, SandboxError *error)
{
    const SandboxLimits *limits = &terms->limits;
    int64_t file_bytes =
        limits->output_bytes > terms->scratch_bytes ? limits->output_bytes : terms->scratch_bytes;
    if (!set_limit(RLIMIT_FSIZE, file_bytes + 1))
        return sandbox_fail(
            error, "the limit on a file's size (ulimit -f) is too low; raise it above %lld MiB",
            (long long)file_bytes >> 20);
    return bound_cpu(terms, error);
}

/* A run is contained without these, so a container may refuse them. */
static void tune(const Terms *terms)
{
    /* The kernel has a bound of its own on signals, and the helper counts threads. Outside a user
     * namespace, the limit on processes would count strangers. */
    (void)set_limit(RLIMIT_SIGPENDING, MAX_PENDING_SIGNALS + terms->limits.threads);
    if (terms->has_namespaces)
        (void)set_limit(RLIMIT_NPROC, 2LL * terms->limits.threads);
    if (terms->core < 0)
        return;
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET((size_t)terms->core, &cores);
    (void)sched_setaffinity(0, sizeof cores, &cores);
}

/* Only the process itself can name its own part of /proc. */
static bool obey_landlock(int ruleset, SandboxError *error)
{
    CLOSED_AT_END int own = open("/proc/self/", O_PATH | O_CLOEXEC);
    struct landlock_path_beneath_attr rule = {
        LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR, own
    };
    return (own >= 0 &&
            syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0 &&
            syscall(SYS_landlock_restrict_self, ruleset, 0) == 0) ||
           sandbox_fail_errno(error, "cannot apply the Landlock rules");
}

static bool load_code(const struct sock_filter *code, size_t length, int *listener,
                      SandboxError *error)
{
    unsigned flags = listener ? SECCOMP_FILTER_FLAG_NEW_LISTENER : 0;
    struct sock_fprog program = { (unsigned short)length, (struct sock_filter *)code };
    /* Without SPEC_ALLOW, older kernels slow filtered programs down, which would skew times. */
    long outcome = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                           flags | SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program);
    if (outcome < 0)
        outcome = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
    if (listener)
        *listener = (int)outcome;
    return outcome >= 0 || sandbox_fail_errno(error, "cannot load a seccomp filter");
}

bool filter_load(const Filter *filter, int *listener, SandboxError *error)
{
    return load_code(filter->code, filter->length, listener, error);
}

/* The rule on signals holds the process's own id, so it is written here, ahead of the rest. */
static bool load_policy(const Terms *terms, const Filter *filter, int *listener,
                        SandboxError *error)
{
    if (!terms->confines_signals)
        return filter_load(filter, listener, error);
    enum { OWN_LENGTH = 9, LOW_HALF = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 4 : 0 };
    uint32_t self = (uint32_t)getpid(); /* also its group, which 0 and -self name */
    const struct sock_filter own[OWN_LENGTH] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_kill, 2, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_tgkill, 1, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_tkill, 0, 5),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args) + LOW_HALF),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, self, 3, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, -self, 2, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 0, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
    };
    struct sock_filter code[OWN_LENGTH + COUNT_OF(filter->code)];
    memcpy(code, own, sizeof own);
    memcpy(code + OWN_LENGTH, filter->code, filter->length * sizeof *code);
    return load_code(code, OWN_LENGTH + (size_t)filter->length, listener, error);
}

bool confine_process(const Terms *terms, Place place, Granted *granted, SandboxError *error)
{
    granted->listener = -1;
    if (setpgid(0, 0) < 0)
        return sandbox_fail_errno(error, "cannot start a process group");
    if (!size_stack(terms->limits.stack_bytes, &granted->stack_bytes))
        return sandbox_fail_errno(error, "cannot set the size of the stack");
    if (!terms->is_zygote) {
        tune(terms);
        if (!set_limits(terms, error))
            return false;
    }
    if (fchdir(place.box) < 0)
        return sandbox_fail_errno(error, "cannot enter the working folder");
    if (!terms->has_namespaces && !obey_landlock(place.ruleset, error))
        return false;
    /* A PID namespace ends with its helper anyway. */
    if (!terms->has_namespaces &&
        (prctl(PR_SET_PDEATHSIG, SIGKILL) < 0 || getppid() != place.parent))
        return sandbox_fail_errno(error, "cannot tie the run to its helper with prctl");
    if (!terms->listener_filter.length)
        return true;
    /* In a run that names a denied call, this one holds the policy, which allows no further one. */
    return terms->filter.length
               ? filter_load(&terms->listener_filter, &granted->listener, error)
               : load_policy(terms, &terms->listener_filter, &granted->listener, error);
}

bool confine_descriptors(const Terms *terms, const int *fds, SandboxError *error)
{
    for (int fd = 0; fd < (int)terms->fd_count; fd++)
        if (dup2(fds[fd], fd) < 0)
            return sandbox_fail_errno(error, "cannot pass descriptor %d", fd);
    return terms->is_zygote || limit_at_most(RLIMIT_NOFILE, terms->limits.open_files) ||
           sandbox_fail_errno(error, "cannot limit open files");
}

bool confine_calls(const Terms *terms, SandboxError *error)
{
    return !terms->filter.length || load_policy(terms, &terms->filter, NULL, error);
}
