#include "sandbox/helper/launch.h"

#include "sandbox/advice.h"
#include "sandbox/helper/filter.h"
#include "sandbox/helper/landlock.h"
#include "sandbox/support.h"

#include <errno.h>
#include <linux/capability.h>
#include <linux/close_range.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* The child borrows the helper's memory until execve, while the helper stands still, so it
 * reports through this structure and no pipe is needed. */
typedef struct {
    const Launch *launch;
    const Terms *terms;
    Place place;
    Child *child;
    SandboxError *error;
    bool failed;
} Birth;

static bool copy_filter(Filter *target, const Filter *filter)
{
    if (filter)
        memcpy(target, filter, offsetof(Filter, code) + filter->length * sizeof *filter->code);
    return filter != NULL;
}

static bool choose_filters(const Launch *launch, ProcessKind kind, Terms *terms,
                           SandboxError *error)
{
    const Request *request = launch->request;
    const Host *host = launch->room->host;
    FilterKind wanted = { request->policy, request->optional_calls, kind == PROCESS_COPY };
    bool naming = request->name_denied_call;
    return (naming || copy_filter(&terms->filter, filter_for_run(host, wanted, error))) &&
           (!(naming || host->proxies) ||
            copy_filter(&terms->listener_filter, filter_for_listener(host, wanted, naming, error)));
}

bool launch_terms(const Launch *launch, ProcessKind kind, Terms *terms, int *ruleset,
                  SandboxError *error)
{
    const Request *request = launch->request;
    terms->limits = request->limits;
    terms->scratch_bytes = request->scratch_bytes;
    terms->core = request->core;
    terms->fd_count = launch->fd_count;
    terms->has_namespaces = launch->room->host->isolation == SANDBOX_ISOLATION_NAMESPACES;
    terms->starts_processes = request->policy == SANDBOX_POLICY_TOOLCHAIN;
    terms->is_zygote = kind == PROCESS_ZYGOTE;
    terms->confines_signals = !terms->is_zygote && (kind == PROCESS_COPY || !terms->has_namespaces);
    terms->filter.length = terms->listener_filter.length = 0;
    *ruleset = -1;
    return (terms->is_zygote || choose_filters(launch, kind, terms, error)) &&
           (terms->has_namespaces ||
            (*ruleset = landlock_ruleset(launch->room, &launch->view, launch->fds, launch->fd_count,
                                         terms->is_zygote, error)) >= 0);
}

bool launch_drop_privileges(const Host *host, SandboxError *error)
{
    /* Raw calls: the C library's wrappers would act for the helper, whose memory this is. */
    if (host->switches_user && (syscall(SYS_setgroups, 0, NULL) < 0 ||
                                syscall(SYS_setresgid, NOBODY, NOBODY, NOBODY) < 0 ||
                                syscall(SYS_setresuid, NOBODY, NOBODY, NOBODY) < 0))
        return sandbox_fail_errno(error, "cannot become user %d", NOBODY);
    struct __user_cap_header_struct header = { _LINUX_CAPABILITY_VERSION_3, 0 };
    struct __user_cap_data_struct none[2] = { { 0 } };
    return syscall(SYS_capset, &header, none) == 0 ||
           sandbox_fail_errno(error, "cannot drop capabilities");
}

static bool confine(const Birth *birth)
{
    const Room *room = birth->launch->room;
    const Terms *terms = birth->terms;
    SandboxError *error = birth->error;
    if (!room_enter(room, error) || !launch_drop_privileges(room->host, error) ||
        !confine_process(terms, birth->place, &birth->child->granted, error))
        return false;
    /* Descriptors were shared until here, so that the helper has the listener. */
    if (terms->listener_filter.length && close_range(~0U, ~0U, CLOSE_RANGE_UNSHARE) < 0)
        return sandbox_fail_errno(error, "cannot part from the helper's descriptors");
    /* The helper keeps 0 to WIRE_MAX_FDS - 1 occupied. */
    return confine_descriptors(terms, birth->launch->fds, error) && confine_calls(terms, error);
}

static bool forbids_programs(int folder)
{
    struct statvfs status;
    return fstatvfs(folder, &status) == 0 && (status.f_flag & ST_NOEXEC);
}

static int become_program(void *data)
{
    Birth *birth = data;
    const Launch *launch = birth->launch;
    if (confine(birth)) {
        execve(filter_launch_path, (char *const *)launch->argv, (char *const *)launch->environment);
        sandbox_fail_errno(birth->error, "cannot start %s in the sandbox", filter_launch_path);
    }
    birth->failed = true;
    _exit(127);
}

static void complete_environment(const Launch *launch)
{
    static char home[sizeof launch->room->box_path + 8];
    static char temp[sizeof home];
    snprintf(home, sizeof home, "HOME=%s", launch->room->box_path);
    snprintf(temp, sizeof temp, "TMPDIR=%s", launch->room->box_path);
    const char **end = launch->environment;
    while (*end)
        end++;
    end[0] = home;
    end[1] = temp;
    end[2] = NULL;
}

static void complete_arguments(const Launch *launch)
{
    static char folder[sizeof launch->room->box_path + 1];
    snprintf(folder, sizeof folder, "%s/", launch->room->box_path);
    for (const char **argument = launch->argv; *argument; argument++)
        if (strcmp(*argument, SANDBOX_WORKING_FOLDER) == 0)
            *argument = folder;
}

bool launch_process(const Launch *launch, ProcessKind kind, Child *child, SandboxError *error)
{
    static _Alignas(16) char stack[128 * 1024];
    static Terms terms;
    *child = (Child){ kind, .ended = -1, .granted = { .listener = -1 } };
    CLOSED_AT_END int ruleset = -1;
    if (!launch_terms(launch, kind, &terms, &ruleset, error))
        return false;
    if (snprintf(filter_launch_path, PATH_MAX, "%s", launch->argv[0]) >= PATH_MAX)
        return sandbox_fail(error, "the program's path is too long");
    complete_environment(launch);
    complete_arguments(launch);

    Birth birth = { launch, &terms, { launch->room->box, ruleset, getpid() }, child, error, false };
    int flags = CLONE_VM | CLONE_VFORK | CLONE_PIDFD | SIGCHLD |
                (terms.listener_filter.length ? CLONE_FILES : 0);
    child->pid = clone(become_program, stack + sizeof stack, flags, &birth, &child->ended);
    if (child->pid < 0)
        return sandbox_fail_errno(error, "cannot start a process with clone");
    if (!birth.failed)
        return true;
    TEMP_FAILURE_RETRY(waitpid(child->pid, NULL, 0));
    return filter_launch_path[0] != '/' && forbids_programs(launch->room->program_folder) &&
           sandbox_advise(error, ADVICE_TEMP_FOLDER);
}
