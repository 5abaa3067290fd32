#include "sandbox/helper/filter.h"

#include "sandbox/helper/machine.h"
#include "sandbox/support.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#if defined(__s390__)
enum { CLONE_FLAGS_ARGUMENT = 1 };
#else
enum { CLONE_FLAGS_ARGUMENT = 0 };
#endif

/* What libseccomp calls a kernel with notifications. */
enum { SECCOMP_API_LEVEL = 5 };

#define CALL(name) SCMP_SYS(name)
#define ADD_ALL(builder, action, calls) add_all(builder, action, calls, COUNT_OF(calls))

char filter_launch_path[PATH_MAX];

// clang-format off
static const int ORDINARY_CALLS[] = {
    /* Descriptors */
    CALL(read), CALL(readv), CALL(pread64), CALL(preadv), CALL(write), CALL(writev),
    CALL(pwrite64), CALL(pwritev), CALL(lseek), CALL(close), CALL(dup),
    CALL(dup2), CALL(dup3), CALL(pipe), CALL(pipe2), CALL(eventfd2), CALL(ftruncate),
    CALL(fsync), CALL(fdatasync), CALL(fadvise64), CALL(flock), CALL(eventfd), CALL(signalfd4),
    /* A pair of sockets, with which an event loop wakes itself */
    CALL(recvmsg), CALL(recvfrom), CALL(getsockname), CALL(getpeername), CALL(getsockopt),
    CALL(shutdown),
    /* Files */
    CALL(creat), CALL(stat), CALL(lstat), CALL(fstat), CALL(newfstatat), CALL(statx),
    CALL(statfs), CALL(fstatfs), CALL(access), CALL(faccessat), CALL(faccessat2),
    CALL(readlink), CALL(readlinkat), CALL(getdents64), CALL(getcwd), CALL(chdir), CALL(fchdir),
    CALL(mkdir), CALL(mkdirat), CALL(rmdir), CALL(unlink), CALL(unlinkat), CALL(rename),
    CALL(renameat), CALL(renameat2), CALL(umask),
    /* Memory */
    CALL(brk), CALL(munmap), CALL(mremap), CALL(mprotect), CALL(madvise), CALL(msync),
    CALL(mincore), CALL(membarrier),
    /* Threads and waiting */
    CALL(futex), CALL(set_robust_list), CALL(set_tid_address), CALL(rseq), CALL(arch_prctl),
    CALL(sched_yield), CALL(sched_getaffinity), CALL(getcpu), CALL(exit), CALL(exit_group),
    CALL(poll), CALL(ppoll), CALL(select), CALL(pselect6), CALL(epoll_create),
    CALL(epoll_create1), CALL(epoll_ctl), CALL(epoll_wait), CALL(epoll_pwait), CALL(pause),
    CALL(epoll_pwait2), CALL(wait4), CALL(waitid), CALL(getpriority), CALL(sched_getparam),
    CALL(sched_getscheduler), CALL(sched_get_priority_min), CALL(sched_get_priority_max),
    /* Signals; a PID namespace or confine_calls() keeps them from other processes */
    CALL(rt_sigaction), CALL(rt_sigprocmask), CALL(rt_sigreturn), CALL(rt_sigpending),
    CALL(rt_sigsuspend), CALL(rt_sigtimedwait), CALL(sigaltstack), CALL(restart_syscall),
    CALL(kill), CALL(tgkill), CALL(tkill),
    /* Time */
    CALL(clock_gettime), CALL(clock_getres), CALL(clock_nanosleep), CALL(nanosleep),
    CALL(gettimeofday), CALL(time), CALL(times), CALL(getrusage), CALL(alarm), CALL(getitimer),
    CALL(setitimer), CALL(timer_create), CALL(timer_settime), CALL(timer_gettime),
    CALL(timer_delete), CALL(timerfd_create), CALL(timerfd_settime), CALL(timerfd_gettime),
    /* Facts about oneself */
    CALL(getpid), CALL(getppid), CALL(gettid), CALL(getpgrp), CALL(getuid), CALL(geteuid),
    CALL(getgid), CALL(getegid), CALL(getresuid), CALL(getresgid), CALL(getgroups),
    CALL(getrlimit), CALL(setrlimit), CALL(uname), CALL(sysinfo), CALL(getrandom),
};

/* The helper needs these, and they give a program nothing: it lacks the privilege. */
static const int HARMLESS_CALLS[] = {
    CALL(mount), CALL(umount2), CALL(mount_setattr), CALL(chroot), CALL(setgroups),
    CALL(setresuid), CALL(setresgid), CALL(capset), CALL(getpgid), CALL(setfsuid), CALL(setfsgid),
    CALL(sendfile),
};

static const int PROCESS_CALLS[] = { CALL(fork), CALL(vfork) };

static const int SOCKET_USE_CALLS[] = { CALL(connect), CALL(bind), CALL(listen), CALL(sendmsg) };

/* A semaphore is made by a hard link. */
static const int LINK_CALLS[] = { CALL(link), CALL(linkat) };

/* With openat, the calls of proxy.c. */
static const int PROXIED_CALLS[] = {
    CALL(stat), CALL(lstat), CALL(newfstatat), CALL(statx), CALL(link), CALL(linkat), CALL(unlink),
    CALL(unlinkat),
};

/* No solution makes these by accident, so they are named rather than quietly refused. */
static const int INTRUSIVE_CALLS[] = { CALL(execveat), CALL(ptrace) };

/* Calls that a program must not have, and the error that it gets instead. Those with 0 succeed
 * and do nothing: linkers insist on them, yet nothing else would stop them on an open file. */
typedef enum { NEEDED_NEVER, NEEDED_FOR_LANDLOCK, NEEDED_ALWAYS } Need;
static const struct {
    int call;
    uint32_t error;
    Need by_helper;
} REFUSED_CALLS[] = {
    { CALL(chmod), 0, NEEDED_NEVER },
    { CALL(setsockopt), 0, NEEDED_NEVER }, /* so that the JVM gets as far as using a socket */
    { CALL(fallocate), EOPNOTSUPP, NEEDED_NEVER }, /* Go's linker does not cope with ENOSYS */
    { CALL(fchmodat), 0, NEEDED_FOR_LANDLOCK },
    { CALL(fchownat), EPERM, NEEDED_FOR_LANDLOCK },
    { CALL(landlock_create_ruleset), ENOSYS, NEEDED_FOR_LANDLOCK },
    { CALL(landlock_add_rule), ENOSYS, NEEDED_FOR_LANDLOCK },
    { CALL(landlock_restrict_self), ENOSYS, NEEDED_FOR_LANDLOCK },
    { CALL(fchmod), 0, NEEDED_ALWAYS },
    { CALL(utimensat), 0, NEEDED_ALWAYS },
    { CALL(symlinkat), EPERM, NEEDED_ALWAYS },
    { CALL(setpgid), EPERM, NEEDED_ALWAYS },
    { CALL(seccomp), EPERM, NEEDED_ALWAYS },
};

/* Left out: F_SETOWN and its kin send signals, F_SETPIPE_SZ and record locks hold memory. */
static const int FCNTL_COMMANDS[] = { F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL };
static const int IOCTL_REQUESTS[] = { TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX };
/* On arm64, the JVM asks for the length of the processor's vectors, and may shorten it. */
static const int PRCTL_OPTIONS[] = { PR_SET_NAME, PR_GET_NAME, PR_SVE_GET_VL, PR_SVE_SET_VL };
/* The helper's, on a listener, which no program has. */
static const int LISTENER_REQUESTS[] = {
    (int)SECCOMP_IOCTL_NOTIF_RECV, (int)SECCOMP_IOCTL_NOTIF_SEND, SECCOMP_IOCTL_NOTIF_ID_VALID,
    SECCOMP_IOCTL_NOTIF_ADDFD,
};
// clang-format on

typedef struct {
    scmp_filter_ctx context;
    uint32_t deny;
    int status; /* the first failure, as a negative error number */
} Builder;

static void note(Builder *builder, int status)
{
    if (builder->status == 0)
        builder->status = status;
}

static void add_all(Builder *builder, uint32_t action, const int *calls, size_t count)
{
    /* A call that this architecture lacks has a negative number. */
    for (size_t i = 0; i < count; i++)
        if (calls[i] >= 0)
            note(builder, seccomp_rule_add(builder->context, action, calls[i], 0));
}

static void add(Builder *builder, uint32_t action, int call)
{
    add_all(builder, action, &call, 1);
}

static void add_when(Builder *builder, uint32_t action, int call, struct scmp_arg_cmp condition)
{
    if (call >= 0)
        note(builder, seccomp_rule_add_array(builder->context, action, call, 1, &condition));
}

static struct scmp_arg_cmp bits(unsigned argument, uint32_t mask, uint32_t value)
{
    return SCMP_CMP(argument, SCMP_CMP_MASKED_EQ, mask, value);
}

static void allow_values(Builder *builder, int call, unsigned argument, const int *values,
                         size_t count)
{
    for (size_t i = 0; i < count; i++)
        add_when(builder, SCMP_ACT_ALLOW, call, bits(argument, UINT32_MAX, (uint32_t)values[i]));
}

/* Old Landlock lets a file be truncated by opening it without asking to write. */
static void allow_open(Builder *builder, int call, unsigned flags)
{
    add_when(builder, SCMP_ACT_ALLOW, call, bits(flags, O_ACCMODE | O_TRUNC, O_RDONLY));
    add_when(builder, SCMP_ACT_ALLOW, call, bits(flags, O_ACCMODE, O_WRONLY));
    add_when(builder, SCMP_ACT_ALLOW, call, bits(flags, O_ACCMODE, O_RDWR));
}

static bool is_needed(Need need, SandboxIsolation isolation)
{
    return need == NEEDED_ALWAYS ||
           (need == NEEDED_FOR_LANDLOCK && isolation == SANDBOX_ISOLATION_LANDLOCK);
}

static void allow_with_arguments(Builder *builder, SandboxIsolation isolation)
{
    allow_open(builder, CALL(open), 1);
    allow_open(builder, CALL(openat), 2);
    allow_values(builder, CALL(fcntl), 1, FCNTL_COMMANDS, COUNT_OF(FCNTL_COMMANDS));
    allow_values(builder, CALL(ioctl), 1, IOCTL_REQUESTS, COUNT_OF(IOCTL_REQUESTS));
    allow_values(builder, CALL(prctl), 0, PRCTL_OPTIONS, COUNT_OF(PRCTL_OPTIONS));
    allow_values(builder, CALL(ioctl), 1, LISTENER_REQUESTS, COUNT_OF(LISTENER_REQUESTS));
    if (isolation == SANDBOX_ISOLATION_LANDLOCK)
        add_when(builder, SCMP_ACT_ALLOW, CALL(prctl), bits(0, UINT32_MAX, PR_SET_PDEATHSIG));
    add_when(builder, SCMP_ACT_ALLOW, CALL(prctl), bits(0, UINT32_MAX, PR_SET_DUMPABLE));
    add_when(builder, SCMP_ACT_ALLOW, CALL(prlimit64), bits(0, UINT32_MAX, 0));
    add_when(builder, SCMP_ACT_ALLOW, CALL(sched_setaffinity), bits(0, UINT32_MAX, 0));
    /* Shared anonymous pages stay allocated while no resident size shows them. */
    add_when(builder, SCMP_ACT_ALLOW, CALL(mmap), bits(3, MAP_SHARED, 0));
    add_when(builder, SCMP_ACT_ALLOW, CALL(mmap), bits(3, MAP_ANONYMOUS, 0));
    /* clone3 hides its flags from seccomp; on ENOSYS the C library uses clone. */
    const uint32_t unwanted = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET |
                              CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP | CLONE_PARENT;
    add_when(builder, SCMP_ACT_ALLOW, CALL(clone), bits(CLONE_FLAGS_ARGUMENT, unwanted, 0));
}

static void add_allow_list(Builder *builder, SandboxIsolation isolation)
{
    ADD_ALL(builder, SCMP_ACT_ALLOW, ORDINARY_CALLS);
    ADD_ALL(builder, SCMP_ACT_ALLOW, HARMLESS_CALLS);
    allow_with_arguments(builder, isolation);
    for (size_t i = 0; i < COUNT_OF(REFUSED_CALLS); i++) {
        if (is_needed(REFUSED_CALLS[i].by_helper, isolation))
            add(builder, SCMP_ACT_ALLOW, REFUSED_CALLS[i].call);
        else if (REFUSED_CALLS[i].error != ENOSYS)
            add(builder, SCMP_ACT_ERRNO(REFUSED_CALLS[i].error), REFUSED_CALLS[i].call);
    }
    /* Each run's own filter decides on these. */
    static const int by_policy[] = { CALL(execve), CALL(socket), CALL(socketpair), CALL(sendto),
                                     CALL(close_range) };
    ADD_ALL(builder, SCMP_ACT_ALLOW, by_policy);
    ADD_ALL(builder, SCMP_ACT_ALLOW, PROCESS_CALLS);
    ADD_ALL(builder, SCMP_ACT_ALLOW, LINK_CALLS);
    ADD_ALL(builder, SCMP_ACT_ALLOW, SOCKET_USE_CALLS);
    ADD_ALL(builder, SCMP_ACT_ALLOW, INTRUSIVE_CALLS);
    for (const SandboxOptionalCall *call = SANDBOX_OPTIONAL_CALLS; call->name; call++)
        if (!call->pretended)
            add(builder, SCMP_ACT_ALLOW, call->number);
}

static void add_single_process_rules(Builder *builder, bool for_copy)
{
    ADD_ALL(builder, builder->deny, PROCESS_CALLS);
    add_when(builder, builder->deny, CALL(clone), bits(CLONE_FLAGS_ARGUMENT, CLONE_THREAD, 0));
    /* A thread with descriptors of its own would multiply the limit on them. */
    add_when(builder, SCMP_ACT_ERRNO(EPERM), CALL(clone),
             bits(CLONE_FLAGS_ARGUMENT, CLONE_THREAD | CLONE_FILES, CLONE_THREAD));
    if (for_copy)
        add(builder, builder->deny, CALL(execve));
    else
        add_when(builder, builder->deny, CALL(execve),
                 SCMP_A0(SCMP_CMP_NE, (uintptr_t)filter_launch_path));
}

/* No policy lets a socket be given an address, so the only peer is the other end of a pair. */
static void add_socket_rules(Builder *builder, SandboxPolicy policy)
{
    const uint32_t refuse = SCMP_ACT_ERRNO(EACCES);
    const uint32_t misuse = policy == SANDBOX_POLICY_TOOLCHAIN ? refuse : builder->deny;
    ADD_ALL(builder, misuse, SOCKET_USE_CALLS);
    add_when(builder, misuse, CALL(sendto), SCMP_A4(SCMP_CMP_NE, 0));
    add_when(builder, refuse, CALL(socketpair), SCMP_A0(SCMP_CMP_NE, AF_UNIX));
    if (policy == SANDBOX_POLICY_TOOLCHAIN)
        add(builder, refuse, CALL(socket));
    if (policy == SANDBOX_POLICY_RUNTIME)
        add_when(builder, refuse, CALL(socket), SCMP_A0(SCMP_CMP_NE, AF_INET));
    if (policy != SANDBOX_POLICY_STRICT)
        return;
    /* This is how the C library asks nscd for a user's name; it copes with a refusal. */
    const uint32_t lookup = SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK;
    const struct scmp_arg_cmp local = SCMP_A0(SCMP_CMP_EQ, AF_UNIX);
    note(builder, seccomp_rule_add(builder->context, refuse, CALL(socket), 2, local,
                                   SCMP_A1(SCMP_CMP_EQ, lookup)));
    note(builder, seccomp_rule_add(builder->context, builder->deny, CALL(socket), 2, local,
                                   SCMP_A1(SCMP_CMP_NE, lookup)));
    add_when(builder, builder->deny, CALL(socket), SCMP_A0(SCMP_CMP_NE, AF_UNIX));
}

/* Templates raise this limit and insist on success. Where it cannot be raised, it seems to be. */
static void pretend_to_raise_stack(Builder *builder)
{
    add_when(builder, SCMP_ACT_ERRNO(0), CALL(setrlimit), bits(0, UINT32_MAX, RLIMIT_STACK));
    note(builder, seccomp_rule_add(builder->context, SCMP_ACT_ERRNO(0), CALL(prlimit64), 2,
                                   bits(1, UINT32_MAX, RLIMIT_STACK), SCMP_A3(SCMP_CMP_EQ, 0)));
}

static void add_proxy_rules(Builder *builder)
{
    const uint32_t creation = O_RDWR | O_CREAT | O_EXCL;
    ADD_ALL(builder, SCMP_ACT_NOTIFY, PROXIED_CALLS);
    add_when(builder, SCMP_ACT_NOTIFY, CALL(openat), bits(2, creation | O_PATH, creation));
    /* Landlock lets any file be opened so, and the descriptor would tell its size. */
    add_when(builder, SCMP_ACT_ERRNO(EACCES), CALL(open), bits(1, O_PATH | O_DIRECTORY, O_PATH));
    add_when(builder, SCMP_ACT_ERRNO(EACCES), CALL(openat), bits(2, O_PATH | O_DIRECTORY, O_PATH));
}

/* Of two filters that give an error the later one wins, so 0 replaces the allow-list's ENOSYS. */
static void add_optional_rules(Builder *builder, uint32_t wanted)
{
    for (const SandboxOptionalCall *call = SANDBOX_OPTIONAL_CALLS; call->name; call++, wanted >>= 1)
        if (call->pretended == (wanted & 1))
            add(builder, SCMP_ACT_ERRNO(call->pretended ? 0 : ENOSYS), call->number);
}

static void add_policy(Builder *builder, SandboxIsolation isolation, FilterKind kind, bool naming)
{
    SandboxPolicy policy = kind.policy;
    add_optional_rules(builder, kind.optional_calls);
    for (size_t i = 0; i < COUNT_OF(REFUSED_CALLS); i++)
        if (is_needed(REFUSED_CALLS[i].by_helper, isolation))
            add(builder, SCMP_ACT_ERRNO(REFUSED_CALLS[i].error), REFUSED_CALLS[i].call);
    if (isolation == SANDBOX_ISOLATION_LANDLOCK)
        add_when(builder, SCMP_ACT_ERRNO(EPERM), CALL(prctl),
                 bits(0, UINT32_MAX, PR_SET_PDEATHSIG));
    add_when(builder, SCMP_ACT_ERRNO(ENOSYS), CALL(prctl), bits(0, UINT32_MAX, PR_SET_DUMPABLE));
    /* It can give a thread descriptors of its own. Only the launch of a naming run needs it. */
    if (!naming)
        add(builder, SCMP_ACT_ERRNO(ENOSYS), CALL(close_range));
    ADD_ALL(builder, builder->deny, INTRUSIVE_CALLS);
    if (policy != SANDBOX_POLICY_TOOLCHAIN)
        add_single_process_rules(builder, kind.for_copy);
    /* What a compiler leaves is copied, so many links to one file would be a great deal. */
    if (policy == SANDBOX_POLICY_TOOLCHAIN && !naming)
        ADD_ALL(builder, SCMP_ACT_ERRNO(ENOSYS), LINK_CALLS);
    if (!machine_has_endless_stack())
        pretend_to_raise_stack(builder);
    add_socket_rules(builder, policy);
}

/* The allow-list kills calls of other ABIs, so the filters on top of it need not. */
static bool begin(Builder *builder, uint32_t otherwise, uint32_t deny, SandboxError *error)
{
    /* The library would probe the kernel, which a container may refuse. Loading shows the truth. */
    *builder = (Builder){ .deny = deny };
    if (seccomp_api_set(SECCOMP_API_LEVEL) < 0 || !(builder->context = seccomp_init(otherwise)))
        return sandbox_fail(error, "libseccomp cannot begin a filter");
    note(builder,
         seccomp_attr_set(builder->context, SCMP_FLTATR_ACT_BADARCH,
                          otherwise == SCMP_ACT_ALLOW ? SCMP_ACT_ALLOW : SCMP_ACT_KILL_PROCESS));
    return true;
}

/* A pipe holds far more than a filter can be long. */
static bool finish(Builder *builder, Filter *filter, SandboxError *error)
{
    int ends[2] = { -1, -1 };
    note(builder, pipe2(ends, O_CLOEXEC | O_NONBLOCK) < 0
                      ? -errno
                      : seccomp_export_bpf(builder->context, ends[1]));
    ssize_t length = builder->status ? 0 : read(ends[0], filter->code, sizeof filter->code);
    note(builder, length < 0 ? -errno : length == sizeof filter->code ? -E2BIG : 0);
    sandbox_close_fd(&ends[0]);
    sandbox_close_fd(&ends[1]);
    seccomp_release(builder->context);
    errno = -builder->status;
    if (errno)
        return sandbox_fail_errno(error, "cannot compile a seccomp filter");
    filter->length = (unsigned short)((size_t)length / sizeof *filter->code);
    return true;
}

bool filter_confine_helper(SandboxIsolation isolation, SandboxError *error)
{
    static Filter filter;
    Builder builder;
    if (!begin(&builder, SCMP_ACT_ERRNO(ENOSYS), SCMP_ACT_KILL_PROCESS, error))
        return false;
    note(&builder, seccomp_attr_set(builder.context, SCMP_FLTATR_CTL_OPTIMIZE, 2));
    add_allow_list(&builder, isolation);
    return finish(&builder, &filter, error) && filter_load(&filter, NULL, error);
}

typedef struct {
    FilterKind kind;
    Filter filter;
} Compiled;

static bool holds(Compiled *compiled, FilterKind kind)
{
    if (compiled->kind.optional_calls != kind.optional_calls ||
        compiled->kind.for_copy != kind.for_copy)
        compiled->filter.length = 0;
    compiled->kind = kind;
    return compiled->filter.length > 0;
}

const Filter *filter_for_run(const Host *host, FilterKind kind, SandboxError *error)
{
    static Compiled compiled[SANDBOX_POLICY_COUNT];
    Filter *filter = &compiled[kind.policy].filter;
    if (holds(&compiled[kind.policy], kind))
        return filter;
    Builder builder;
    if (!begin(&builder, SCMP_ACT_ALLOW, SCMP_ACT_KILL_PROCESS, error))
        return NULL;
    add_policy(&builder, host->isolation, kind, false);
    return finish(&builder, filter, error) ? filter : NULL;
}

const Filter *filter_for_listener(const Host *host, FilterKind kind, bool naming,
                                  SandboxError *error)
{
    static Compiled compiled[SANDBOX_POLICY_COUNT + 1];
    Compiled *own = &compiled[naming ? kind.policy : SANDBOX_POLICY_COUNT];
    if (holds(own, naming ? kind : (FilterKind){ 0 }))
        return &own->filter;
    Builder builder;
    if (!begin(&builder, SCMP_ACT_ALLOW, SCMP_ACT_NOTIFY, error))
        return NULL;
    if (naming)
        add_policy(&builder, host->isolation, kind, true);
    if (host->proxies || !naming)
        add_proxy_rules(&builder);
    return finish(&builder, &own->filter, error) ? &own->filter : NULL;
}

bool filter_name_denied_call(int call, char *name, size_t capacity)
{
    bool proxied = call == CALL(openat);
    for (size_t i = 0; i < COUNT_OF(PROXIED_CALLS); i++)
        proxied |= call == PROXIED_CALLS[i];
    if (proxied)
        return false;
    char *known = seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, call);
    snprintf(name, capacity, "%s", known ? known : "");
    free(known);
    return true;
}
