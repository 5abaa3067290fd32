/*
 * judge-sandbox: the helper that starts every program.
 *
 *     caller ── socket ── helper ── program
 *
 * It exists because a new process starts with its parent's peak memory on its account, so the
 * parent must be small, and because someone must outlive a killed caller to kill the program.
 * At the namespaces level it is PID 1 of a namespace that holds one run at a time: programs
 * cannot see or signal it, and the kernel kills them if it dies.
 */
#include "sandbox/advice.h"
#include "sandbox/helper/filter.h"
#include "sandbox/helper/host.h"
#include "sandbox/helper/machine.h"
#include "sandbox/helper/proxy.h"
#include "sandbox/helper/room.h"
#include "sandbox/helper/supervise.h"
#include "sandbox/helper/zygote.h"
#include "sandbox/support.h"
#include "sandbox/wire.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* Leaves only the socket open, and parks /dev/null on every number that a program gets. */
static bool reset_fds(SandboxError *error)
{
    if (close_range(WIRE_HELPER_FD + 1, ~0U, 0) < 0 ||
        fcntl(WIRE_HELPER_FD, F_SETFD, FD_CLOEXEC) < 0)
        return sandbox_fail_errno(error, "cannot close stray descriptors with close_range");
    CLOSED_AT_END int opened = open("/dev/null", O_RDWR | O_CLOEXEC);
    CLOSED_AT_END int null = opened < 0 ? -1 : fcntl(opened, F_DUPFD_CLOEXEC, WIRE_MAX_FDS);
    sandbox_close_fd(&opened);
    for (int fd = 0; fd < WIRE_MAX_FDS; fd++)
        if (fd != WIRE_HELPER_FD && (null < 0 || dup3(null, fd, O_CLOEXEC) < 0))
            return sandbox_fail_errno(error, "cannot open /dev/null");
    return true;
}

/* Programs inherit all this, and are contained without it. */
static void tune_process(void)
{
    /* One byte, unlike none, also keeps a crash from the system's crash reporter. */
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){ 1, 1 });
    /* Huge pages let memory overshoot its limit further between two samples. */
    (void)prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
}

static bool reset_process(SandboxError *error)
{
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL); /* Fails only for signals that cannot be ignored either. */
    sigset_t none;
    sigemptyset(&none);
    umask(022);
    if (sigprocmask(SIG_SETMASK, &none, NULL) < 0)
        return sandbox_fail_errno(error, "cannot unblock signals");
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) < 0)
        return sandbox_fail_errno(error, "cannot forgo new privileges with prctl");
    return reset_fds(error);
}

static bool start_up(Host *host, char **argv, SandboxError *error)
{
    if (strcmp(argv[1], WIRE_VERSION) != 0)
        return sandbox_fail(error, "%s belongs to another release; install again", argv[0]);
    SandboxIsolation wanted = SANDBOX_ISOLATION_BEST;
    if (strcmp(argv[2], "namespaces") == 0)
        wanted = SANDBOX_ISOLATION_NAMESPACES;
    else if (strcmp(argv[2], "landlock") == 0)
        wanted = SANDBOX_ISOLATION_LANDLOCK;
    host->temp_folder = argv[3];
    if (!reset_process(error))
        return false;
    tune_process();
    machine_survey();
    zygote_init(argv[0]);
    if (!host_enter(host, wanted, error))
        return false;
    host->proxies = host->isolation == SANDBOX_ISOLATION_LANDLOCK && proxy_is_possible(host);
    if (prctl(PR_SET_DUMPABLE, 0) < 0 || prctl(PR_SET_CHILD_SUBREAPER, 1) < 0)
        return sandbox_fail_errno(error, "cannot shield the helper with prctl");
    return filter_confine_helper(host->isolation, error);
}

/* Points `list` at the next `count` strings and returns what follows them. */
static const char *unpack_list(const char *strings, size_t count, const char **list)
{
    for (size_t i = 0; i < count; i++, strings += strlen(strings) + 1)
        list[i] = strings;
    list[count] = NULL;
    return strings;
}

static const SandboxFile *unpack_files(const char *const *lines)
{
    static SandboxFile files[SANDBOX_MAX_PROGRAM_FILES];
    for (size_t i = 0; lines[i]; i++) {
        char *rest = NULL;
        files[i].offset = strtoll(lines[i], &rest, 10);
        files[i].length = strtoll(rest, &rest, 10);
        files[i].name = rest + 1;
    }
    return files;
}

static Launch unpack_request(const Request *request, const FdList *fds, Room *room)
{
    enum { VISIBLE, HIDDEN, PROGRAM, ARGV, ENVIRONMENT, WARM, LIST_COUNT };
    static const char *lists[LIST_COUNT][WIRE_MAX_STRINGS + 3];
    const size_t counts[LIST_COUNT] = { request->visible_count,     request->hidden_count,
                                        request->program_count,     request->argv_count,
                                        request->environment_count, request->warm_count };
    const char *strings = request->strings;
    for (size_t i = 0; i < LIST_COUNT; i++)
        strings = unpack_list(strings, counts[i], lists[i]);

    Launch launch = {
        .request = request,
        .room = room,
        .view = { .visible = lists[VISIBLE],
                  .hidden = lists[HIDDEN],
                  .program_fd = request->program_count ? fds->fds[0] : -1,
                  .program_files = unpack_files(lists[PROGRAM]),
                  .program_file_count = request->program_count,
                  .scratch_bytes = request->scratch_bytes },
        .argv = lists[ARGV],
        .environment = lists[ENVIRONMENT],
        .fd_count = request->fd_count,
        .team_fd = request->role == SANDBOX_ALONE ? -1 : fds->fds[fds->count - 1],
    };
    if (request->warm_count)
        launch.warm =
            (SandboxWarmStart){ lists[WARM][0], lists[WARM][1], lists[WARM][2], lists[WARM] + 3 };
    for (size_t i = 0; i < request->fd_count; i++)
        launch.fds[i] = request->fd_at[i] < 0 ? request->fd_at[i] : fds->fds[request->fd_at[i]];
    return launch;
}

static bool send_reply(Reply *reply, const FdList *fds)
{
    if (!reply->ok)
        sandbox_advise_if_refused(&reply->error);
    size_t length = offsetof(Reply, result.stderr_tail) + reply->result.stderr_tail_length;
    return sandbox_wire_send(WIRE_HELPER_FD, reply, length, fds);
}

static bool answer(const Request *request, FdList *fds, Room *room, Reply *reply)
{
    memset(reply, 0, offsetof(Reply, result.stderr_tail));
    reply->result.isolation = room->host->isolation;
    Launch launch = unpack_request(request, fds, room);
    reply->ok =
        room_prepare(room, request, &launch.view, &reply->error) &&
        (request->kind == REQUEST_FOLDER || supervise_run(&launch, &reply->result, &reply->error));
    for (size_t i = 0; i < fds->count; i++)
        sandbox_close_fd(&fds->fds[i]);
    FdList folder = { { room->box }, reply->ok && request->kind == REQUEST_FOLDER };
    return send_reply(reply, &folder);
}

int main(int argc, char **argv)
{
    static Host host;
    static Room room;
    static Request request;
    static Reply reply;
    if (argc != 4) {
        fputs("judge-sandbox is started by the sandbox library, not by hand.\n", stderr);
        return 2;
    }
    reply.ok = start_up(&host, argv, &reply.error);
    reply.result.isolation = host.isolation;
    reply.hides_file_sizes = host.isolation == SANDBOX_ISOLATION_NAMESPACES || host.proxies;
    if (!send_reply(&reply, NULL) || !reply.ok)
        return 1;

    room_init(&room, &host);
    FdList fds;
    while (sandbox_wire_receive(WIRE_HELPER_FD, &request, sizeof request, &fds) > 0)
        if (request.kind != REQUEST_STOP && !answer(&request, &fds, &room, &reply))
            break;
    zygote_stop();
    return room_clear(&room, &reply.error) ? 0 : 1;
}
