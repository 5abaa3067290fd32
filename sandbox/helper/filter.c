#include "sandbox/helper/filter.h"

#include "sandbox/support.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/close_range.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#if defined(__s390__)
enum { CLONE_FLAGS_ARGUMENT = 1 };
#else
enum { CLONE_FLAGS_ARGUMENT = 0 };
#endif

#define CALL(name) SCMP_SYS(name)
#define ADD_ALL(builder, action, calls) add_all(builder, action, calls, COUNT_OF(calls))

char filter_launch_path[PATH_MAX];

// clang-format off
static const int ORDINARY_CALLS[] = {
    /* Descriptors */
    CALL(read), CALL(readv), CALL(pread64), CALL(preadv), CALL(write), CALL(writev),
    CALL(pwrite64), CALL(pwritev), CALL(lseek), CALL(close), CALL(dup),
    CALL(dup2), CALL(dup3), CALL(pipe), CALL(pipe2), CALL(eventfd2), CALL(ftruncate),
    CALL(fsync), CALL(fdatasync), CALL(fadvise64), CALL(flock),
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
    CALL(wait4), CALL(waitid),
    /* Signals; a PID namespace or filter_confine_signals() keeps them from other processes */
    CALL(rt_sigaction), CALL(rt_sigprocmask), CALL(rt_sigreturn), CALL(rt_sigpending),
    CALL(rt_sigsuspend), CALL(rt_sigtimedwait), CALL(sigaltstack), CALL(restart_syscall),
    CALL(kill), CALL(tgkill),
    /* Time */
    CALL(clock_gettime), CALL(clock_getres), CALL(clock_nanosleep), CALL(nanosleep),
    CALL(gettimeofday), CALL(time), CALL(times), CALL(getrusage), CALL(alarm), CALL(getitimer),
    CALL(setitimer), CALL(timer_create), CALL(timer_settime), CALL(timer_gettime),
    CALL(timer_delete),
    /* Facts about oneself */
    CALL(getpid), CALL(getppid), CALL(gettid), CALL(getpgrp), CALL(getuid), CALL(geteuid),
    CALL(getgid), CALL(getegid), CALL(getresuid), CALL(getresgid), CALL(getgroups),
    CALL(getrlimit), CALL(setrlimit), CALL(uname), CALL(sysinfo), CALL(getrandom),
};

/* These succeed and do nothing. Linkers insist on them, yet neither Landlock nor a read-only
 * root would stop them on a file that was passed in open. */
static const int IGNORED_CALLS[] = {
    CALL(chmod), CALL(fchmod), CALL(fchmodat), CALL(utimensat),
};

static const int PROCESS_CALLS[] = { CALL(fork), CALL(vfork) };

static const int SOCKET_USE_CALLS[] = {
    CALL(connect), CALL(bind), CALL(listen), CALL(sendto), CALL(sendmsg), CALL(sendmmsg),
};

/* No solution makes these by accident, so they are named rather than quietly refused. */
static const int INTRUSIVE_CALLS[] = {
    CALL(execveat), CALL(ptrace), CALL(process_vm_readv), CALL(process_vm_writev), CALL(mount),
    CALL(chroot), CALL(unshare), CALL(setns),
};

/* Left out: F_SETOWN and its kin send signals, F_SETPIPE_SZ and record locks hold memory. */
static const int FCNTL_COMMANDS[] = { F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL };
static const int IOCTL_REQUESTS[] = { TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX };
static const int PRCTL_OPTIONS[] = { PR_SET_NAME, PR_GET_NAME };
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

static void add_common_rules(Builder *builder)
{
    ADD_ALL(builder, SCMP_ACT_ALLOW, ORDINARY_CALLS);
    ADD_ALL(builder, SCMP_ACT_ERRNO(0), IGNORED_CALLS);
    ADD_ALL(builder, builder->deny, INTRUSIVE_CALLS);
    /* It could reserve disk beyond any limit. Linkers cope with this refusal, not with ENOSYS. */
    add(builder, SCMP_ACT_ERRNO(EOPNOTSUPP), CALL(fallocate));
    allow_open(builder, CALL(open), 1);
    allow_open(builder, CALL(openat), 2);
    allow_values(builder, CALL(fcntl), 1, FCNTL_COMMANDS, COUNT_OF(FCNTL_COMMANDS));
    allow_values(builder, CALL(ioctl), 1, IOCTL_REQUESTS, COUNT_OF(IOCTL_REQUESTS));
    allow_values(builder, CALL(prctl), 0, PRCTL_OPTIONS, COUNT_OF(PRCTL_OPTIONS));
    add_when(builder, SCMP_ACT_ALLOW, CALL(prlimit64), bits(0, UINT32_MAX, 0));
    /* Shared anonymous pages stay allocated while no resident size shows them. */
    add_when(builder, SCMP_ACT_ALLOW, CALL(mmap), bits(3, MAP_SHARED, 0));
    add_when(builder, SCMP_ACT_ALLOW, CALL(mmap), bits(3, MAP_ANONYMOUS, 0));
}

static void add_process_rules(Builder *builder, SandboxPolicy policy)
{
    /* clone3 hides its flags from seccomp; on ENOSYS the C library uses clone. */
    const uint32_t unwanted = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET |
                              CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP | CLONE_PARENT;
    if (policy == SANDBOX_POLICY_TOOLCHAIN) {
        ADD_ALL(builder, SCMP_ACT_ALLOW, PROCESS_CALLS);
        add(builder, SCMP_ACT_ALLOW, CALL(execve));
        add_when(builder, SCMP_ACT_ALLOW, CALL(clone), bits(CLONE_FLAGS_ARGUMENT, unwanted, 0));
        return;
    }
    /* A thread with descriptors of its own would multiply the limit on them. */
    const uint32_t thread = CLONE_THREAD | CLONE_FILES;
    uintptr_t launch = (uintptr_t)filter_launch_path;
    ADD_ALL(builder, builder->deny, PROCESS_CALLS);
    add_when(builder, SCMP_ACT_ALLOW, CALL(clone),
             bits(CLONE_FLAGS_ARGUMENT, unwanted | thread, thread));
    add_when(builder, builder->deny, CALL(clone), bits(CLONE_FLAGS_ARGUMENT, CLONE_THREAD, 0));
    add_when(builder, SCMP_ACT_ALLOW, CALL(execve), SCMP_A0(SCMP_CMP_EQ, launch));
    add_when(builder, builder->deny, CALL(execve), SCMP_A0(SCMP_CMP_NE, launch));
}

static void add_socket_rules(Builder *builder, SandboxPolicy policy)
{
    if (policy == SANDBOX_POLICY_STRICT) {
        /* This is how the C library asks nscd for a user's name; it copes with a refusal. */
        const uint32_t lookup = SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK;
        note(builder,
             seccomp_rule_add(builder->context, SCMP_ACT_ERRNO(EACCES), CALL(socket), 2,
                              SCMP_A0(SCMP_CMP_EQ, AF_UNIX), SCMP_A1(SCMP_CMP_EQ, lookup)));
        add_when(builder, builder->deny, CALL(socket), SCMP_A0(SCMP_CMP_NE, AF_UNIX));
        note(builder,
             seccomp_rule_add(builder->context, builder->deny, CALL(socket), 2,
                              SCMP_A0(SCMP_CMP_EQ, AF_UNIX), SCMP_A1(SCMP_CMP_NE, lookup)));
        add(builder, builder->deny, CALL(socketpair));
        return;
    }
    add_when(builder, SCMP_ACT_ALLOW, CALL(socketpair), SCMP_A0(SCMP_CMP_EQ, AF_UNIX));
    add(builder, SCMP_ACT_ALLOW, CALL(recvfrom));
    if (policy == SANDBOX_POLICY_RUNTIME) {
        add_when(builder, SCMP_ACT_ALLOW, CALL(socket), SCMP_A0(SCMP_CMP_EQ, AF_INET));
        add(builder, SCMP_ACT_ERRNO(0), CALL(setsockopt)); /* so that it gets as far as using it */
        ADD_ALL(builder, builder->deny, SOCKET_USE_CALLS);
    }
}

static bool export_program(Builder *builder, struct sock_fprog *program)
{
    struct stat status;
    CLOSED_AT_END int fd = memfd_create("filter", MFD_CLOEXEC);
    if (fd < 0)
        return false;
    note(builder, seccomp_export_bpf(builder->context, fd));
    errno = -builder->status;
    if (errno || fstat(fd, &status) < 0)
        return false;
    void *code = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
    if (code == MAP_FAILED)
        return false;
    program->filter = code;
    program->len = (unsigned short)((size_t)status.st_size / sizeof *program->filter);
    return true;
}

const struct sock_fprog *filter_get(SandboxPolicy policy, bool naming, SandboxError *error)
{
    static struct sock_fprog compiled[SANDBOX_POLICY_COUNT][2];
    struct sock_fprog *program = &compiled[policy][naming];
    if (program->filter)
        return program;

    Builder builder = { .context = seccomp_init(SCMP_ACT_ERRNO(ENOSYS)),
                        .deny = naming ? SCMP_ACT_NOTIFY : SCMP_ACT_KILL_PROCESS };
    if (!builder.context) {
        sandbox_fail(error, "this kernel cannot filter system calls with seccomp");
        return NULL;
    }
    note(&builder, seccomp_attr_set(builder.context, SCMP_FLTATR_ACT_BADARCH, builder.deny));
    note(&builder, seccomp_attr_set(builder.context, SCMP_FLTATR_CTL_OPTIMIZE, 2));
    add_common_rules(&builder);
    /* Only the launch of a naming run needs CLOSE_RANGE_UNSHARE. */
    add_when(&builder, SCMP_ACT_ALLOW, CALL(close_range),
             bits(2, naming ? 1 : CLOSE_RANGE_UNSHARE, 0));
    add_process_rules(&builder, policy);
    add_socket_rules(&builder, policy);
    bool exported = export_program(&builder, program) ||
                    sandbox_fail_errno(error, "cannot compile the seccomp filter");
    seccomp_release(builder.context);
    return exported ? program : NULL;
}

bool filter_confine_signals(SandboxError *error)
{
    Builder builder = { .context = seccomp_init(SCMP_ACT_ALLOW) };
    if (!builder.context)
        return sandbox_fail(error, "this kernel cannot filter system calls with seccomp");
    struct scmp_arg_cmp another = SCMP_A0(SCMP_CMP_NE, (scmp_datum_t)getpid());
    /* The policy's own filter judges other architectures. */
    note(&builder, seccomp_attr_set(builder.context, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ALLOW));
    add_when(&builder, SCMP_ACT_ERRNO(EPERM), CALL(kill), another);
    add_when(&builder, SCMP_ACT_ERRNO(EPERM), CALL(tgkill), another);
    note(&builder, seccomp_load(builder.context));
    seccomp_release(builder.context);
    errno = -builder.status;
    return errno == 0 || sandbox_fail_errno(error, "cannot confine signals");
}

bool filter_read_denied_call(int listener, char *name, size_t capacity)
{
    struct seccomp_notif notice = { 0 };
    if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &notice) < 0)
        return false;
    char *known = notice.data.arch == seccomp_arch_native()
                      ? seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, notice.data.nr)
                      : NULL;
    snprintf(name, capacity, "%s", known ? known : "a call of another ABI");
    free(known);
    return true;
}
