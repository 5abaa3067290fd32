#include "sandbox/helper/host.h"

#include "sandbox/advice.h"
#include "sandbox/helper/landlock.h"
#include "sandbox/helper/mounts.h"
#include "sandbox/support.h"
#include "sandbox/wire.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/sched.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAP_BYTES = 1024 };

static bool write_map(pid_t pid, const char *name, const char *text, SandboxError *error)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    CLOSED_AT_END int fd = open(path, O_WRONLY | O_CLOEXEC);
    return (fd >= 0 && write(fd, text, strlen(text)) >= 0) ||
           sandbox_fail_errno(error, "cannot write %s", name);
}

/* Maps each id that exists here to itself. False if NOBODY is not among them, as happens to the
 * root of a namespace with a single id. */
static bool make_identity_map(const char *path, char map[MAP_BYTES])
{
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    bool has_nobody = false;
    char line[64];
    size_t used = 0;
    while (used < MAP_BYTES - sizeof line && fgets(line, sizeof line, file)) {
        char *rest = NULL;
        unsigned long first = strtoul(line, &rest, 10);
        rest += strspn(rest, " ");
        unsigned long count = strtoul(rest + strcspn(rest, " "), NULL, 10);
        has_nobody |= first <= NOBODY && NOBODY - first < count;
        used +=
            (size_t)snprintf(map + used, MAP_BYTES - used, "%lu %lu %lu\n", first, first, count);
    }
    fclose(file);
    return has_nobody;
}

typedef struct {
    char users[MAP_BYTES];
    char groups[MAP_BYTES];
    bool privileged;
} IdMaps;

static void plan_maps(IdMaps *maps)
{
    maps->privileged = geteuid() == 0 && make_identity_map("/proc/self/uid_map", maps->users) &&
                       make_identity_map("/proc/self/gid_map", maps->groups);
    if (!maps->privileged) {
        snprintf(maps->users, MAP_BYTES, "%d %u 1\n", NOBODY, geteuid());
        snprintf(maps->groups, MAP_BYTES, "%d %u 1\n", NOBODY, getegid());
    }
}

static bool write_maps(pid_t pid, const IdMaps *maps, SandboxError *error)
{
    return (maps->privileged || write_map(pid, "setgroups", "deny", error)) &&
           write_map(pid, "uid_map", maps->users, error) &&
           write_map(pid, "gid_map", maps->groups, error);
}

/* The inner process: waits for its ids, proves that it may mount, and says how that went. */
static void settle_inside(int channel)
{
    char go;
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) < 0 || read(channel, &go, 1) != 1)
        _exit(1);
    SandboxError outcome = { "" };
    bool ready = mounts_take_over(&outcome);
    if (!sandbox_wire_send(channel, &outcome, sizeof outcome, NULL) || !ready)
        _exit(1);
}

static bool admit_inner(pid_t inner, int channel, const IdMaps *maps, SandboxError *error)
{
    if (!write_maps(inner, maps, error))
        return sandbox_advise(error, geteuid() == 0 ? ADVICE_ORDINARY_USER : ADVICE_MOUNTS);
    if (!sandbox_wire_send(channel, "", 1, NULL) ||
        sandbox_wire_receive(channel, error, sizeof *error, NULL) <= 0)
        return sandbox_fail(error, "the process inside them ended at once");
    sandbox_advise_if_refused(error);
    return error->message[0] == '\0';
}

static bool enter_namespaces(Host *host, SandboxError *error)
{
    IdMaps maps;
    plan_maps(&maps);
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) < 0)
        return sandbox_fail_errno(error, "socketpair");
    CLOSED_AT_END int outer_end = ends[0];
    CLOSED_AT_END int inner_end = ends[1];

    unsigned long flags = CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWIPC |
                          CLONE_NEWUTS | SIGCHLD;
#if defined(__s390__)
    pid_t inner = (pid_t)syscall(SYS_clone, NULL, flags, NULL, NULL, NULL);
#else
    pid_t inner = (pid_t)syscall(SYS_clone, flags, NULL, NULL, NULL, NULL);
#endif
    if (inner < 0)
        return sandbox_fail_errno(error, "cannot make them with clone") ||
               sandbox_advise(error, ADVICE_NAMESPACES);
    if (inner == 0) {
        sandbox_close_fd(&outer_end);
        settle_inside(inner_end);
        host->isolation = SANDBOX_ISOLATION_NAMESPACES;
        host->switches_user = maps.privileged;
        return true;
    }

    sandbox_close_fd(&inner_end);
    bool admitted = admit_inner(inner, outer_end, &maps, error);
    sandbox_close_fd(&outer_end);
    if (admitted)
        close(WIRE_HELPER_FD);
    int status = 1;
    TEMP_FAILURE_RETRY(waitpid(inner, &status, 0));
    if (admitted)
        _exit(status != 0);
    return false;
}

/* Root runs programs as NOBODY, and must still be able to end them and to remove their files. */
static bool may_switch_user(void)
{
    const uint32_t needed = 1U << CAP_CHOWN | 1U << CAP_DAC_OVERRIDE | 1U << CAP_FOWNER |
                            1U << CAP_KILL | 1U << CAP_SETGID | 1U << CAP_SETUID;
    struct __user_cap_header_struct header = { _LINUX_CAPABILITY_VERSION_3, 0 };
    struct __user_cap_data_struct held[2];
    IdMaps maps;
    plan_maps(&maps);
    return maps.privileged && syscall(SYS_capget, &header, held) == 0 &&
           (held[0].effective & needed) == needed;
}

static bool enter_landlock(Host *host, SandboxError *error)
{
    host->landlock_abi = landlock_abi();
    if (host->landlock_abi < 1)
        return sandbox_fail(error, "%s", strerror(errno)) || sandbox_advise(error, ADVICE_LANDLOCK);
    if (geteuid() == 0 && !may_switch_user())
        return sandbox_fail(error, "this root cannot run programs as user %d", NOBODY) ||
               sandbox_advise(error, ADVICE_ORDINARY_USER);
    host->isolation = SANDBOX_ISOLATION_LANDLOCK;
    host->switches_user = geteuid() == 0;
    return true;
}

bool host_enter(Host *host, SandboxIsolation wanted, SandboxError *error)
{
    SandboxError no_namespaces = { "" };
    SandboxError no_landlock = { "" };
    if (wanted != SANDBOX_ISOLATION_LANDLOCK && enter_namespaces(host, &no_namespaces))
        return true;
    if (wanted != SANDBOX_ISOLATION_NAMESPACES && enter_landlock(host, &no_landlock))
        return true;
    if (wanted != SANDBOX_ISOLATION_BEST)
        return sandbox_fail(error, "%s not available: %s%s",
                            wanted == SANDBOX_ISOLATION_LANDLOCK ? "Landlock is" : "namespaces are",
                            no_namespaces.message, no_landlock.message);
    return sandbox_fail(error,
                        "no sandbox is available, so nothing will run. One of two would do.\n"
                        "Namespaces: %s.\nLandlock: %s",
                        no_namespaces.message, no_landlock.message);
}
