/* deny WHAT,... PROGRAM [ARG...] runs a program as a restricted container would. Each WHAT is a
 * group of the table below, or else the name of a system call, which then fails with EPERM. */
#include <errno.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

// clang-format off
#define IS(argument, value) { argument, SCMP_CMP_EQ, value, 0 }
#define IS_NOT(argument, value) { argument, SCMP_CMP_NE, value, 0 }
#define SETTING(limit) SCMP_SYS(prlimit64), EPERM, 2, { IS(1, limit), IS_NOT(2, 0) }

static const struct {
    const char *group;
    int call;
    unsigned error, condition_count;
    struct scmp_arg_cmp conditions[2];
} RULES[] = {
    { "namespaces", SCMP_SYS(unshare), EPERM },
    { "namespaces", SCMP_SYS(clone3), ENOSYS },
    { "namespaces", SCMP_SYS(clone), EPERM, 1,
      { { 0, SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER } } },
    /* As where a container masks parts of /proc. */
    { "proc", SCMP_SYS(mount), EPERM, 1, { IS(3, MS_NOSUID | MS_NODEV | MS_NOEXEC) } },
    { "landlock", SCMP_SYS(landlock_create_ruleset), ENOSYS },
    /* All that gVisor refuses and containment can do without, and a few more. */
    { "tuning", SCMP_SYS(prctl), EINVAL, 1, { IS(0, PR_SET_THP_DISABLE) } },
    { "tuning", SCMP_SYS(seccomp), EINVAL, 1, { IS_NOT(1, 0) } },
    { "tuning", SCMP_SYS(seccomp), EINVAL, 1, { IS_NOT(0, SECCOMP_SET_MODE_FILTER) } },
    { "tuning", SETTING(RLIMIT_SIGPENDING) },
    { "tuning", SETTING(RLIMIT_NPROC) },
    { "tuning", SETTING(RLIMIT_CORE) },
    { "tuning", SCMP_SYS(sched_setaffinity), EPERM },
    { "tuning", SCMP_SYS(sethostname), EPERM },
    { "tuning", SCMP_SYS(setpriority), EPERM },
};
// clang-format on

static bool deny(scmp_filter_ctx filter, const char *what)
{
    bool is_group = false;
    for (size_t i = 0; i < sizeof RULES / sizeof *RULES; i++) {
        if (strcmp(RULES[i].group, what) != 0)
            continue;
        is_group = true;
        if (seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(RULES[i].error), RULES[i].call,
                                   RULES[i].condition_count, RULES[i].conditions) < 0)
            return false;
    }
    int call = seccomp_syscall_resolve_name(what);
    return is_group || seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), call, 0) == 0;
}

int main(int argc, char **argv)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    bool ready = argc >= 3 && filter;
    while (ready && argv[1])
        ready = deny(filter, strsep(&argv[1], ","));
    if (ready && seccomp_load(filter) == 0)
        execv(argv[2], argv + 2);
    perror("deny");
    return 125;
}
