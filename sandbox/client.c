/* The library: starts a helper and turns calls into messages for it. */
#include "sandbox/advice.h"
#include "sandbox/sandbox.h"
#include "sandbox/support.h"
#include "sandbox/wire.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

struct Sandbox {
    int socket;
    pid_t helper;
    SandboxIsolation isolation;
    bool hides_file_sizes;
    Reply reply;
    Request request;
};

const char *sandbox_isolation_name(SandboxIsolation isolation)
{
    static const char *const names[] = { "best", "namespaces", "landlock" };
    return names[isolation];
}

/* Returns 0 or an error number. A session of its own keeps the terminal's signals away from the
 * helper, which must outlive its caller just long enough to clean up. */
static int spawn_helper(pid_t *pid, const char *const *argv, int socket)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    int failure = posix_spawn_file_actions_init(&actions);
    if (failure)
        return failure;
    failure = posix_spawnattr_init(&attributes);
    if (!failure) {
        char *const no_environment[] = { NULL };
        failure = posix_spawn_file_actions_adddup2(&actions, socket, WIRE_HELPER_FD);
        if (!failure)
            failure = posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
        if (!failure)
            failure = posix_spawn(pid, argv[0], &actions, &attributes, (char *const *)argv,
                                  no_environment);
        posix_spawnattr_destroy(&attributes);
    }
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static bool receive_reply(Sandbox *sandbox, FdList *fds, SandboxError *error)
{
    Reply *reply = &sandbox->reply;
    ssize_t length = sandbox_wire_receive(sandbox->socket, reply, sizeof *reply, fds);
    if (length < 0)
        return sandbox_fail_errno(error, "cannot hear from the sandbox helper");
    if ((size_t)length < offsetof(Reply, result.stderr_tail))
        return sandbox_fail(error, "the sandbox helper ended unexpectedly");
    if (!reply->ok)
        *error = reply->error;
    return reply->ok;
}

static bool connect_helper(Sandbox *sandbox, const char *const *argv, SandboxError *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) < 0)
        return sandbox_fail_errno(error, "cannot make a socket for the sandbox helper");
    sandbox->socket = ends[0];
    errno = spawn_helper(&sandbox->helper, argv, ends[1]);
    sandbox_close_fd(&ends[1]);
    /* Old containers forbid clone3, where the C library would cope only with its absence. */
    if (errno == EPERM)
        return sandbox_fail_errno(error, "cannot start the sandbox helper with clone3") ||
               sandbox_advise(error, ADVICE_CALL);
    if (errno)
        return sandbox_fail_errno(error, "cannot start the sandbox helper %s", argv[0]);
    return receive_reply(sandbox, NULL, error);
}

Sandbox *sandbox_open(const char *helper_path, SandboxIsolation isolation, const char *temp_folder,
                      SandboxError *error)
{
    Sandbox *sandbox = calloc(1, sizeof *sandbox);
    if (!sandbox) {
        sandbox_fail_errno(error, "cannot allocate a sandbox");
        return NULL;
    }
    sandbox->socket = -1;
    const char *argv[] = { helper_path, WIRE_VERSION, sandbox_isolation_name(isolation),
                           temp_folder, NULL };
    if (!connect_helper(sandbox, argv, error)) {
        sandbox_close(sandbox);
        return NULL;
    }
    sandbox->isolation = sandbox->reply.result.isolation;
    sandbox->hides_file_sizes = sandbox->reply.hides_file_sizes;
    return sandbox;
}

void sandbox_close(Sandbox *sandbox)
{
    if (!sandbox)
        return;
    sandbox_close_fd(&sandbox->socket);
    if (sandbox->helper > 0)
        TEMP_FAILURE_RETRY(waitpid(sandbox->helper, NULL, 0));
    free(sandbox);
}

SandboxIsolation sandbox_isolation(const Sandbox *sandbox)
{
    return sandbox->isolation;
}

bool sandbox_hides_file_sizes(const Sandbox *sandbox)
{
    return sandbox->hides_file_sizes;
}

static bool pack_list(Request *request, const char *const *list, size_t *count, SandboxError *error)
{
    for (; list && *list; list++) {
        size_t size = strlen(*list) + 1;
        if (++*count > WIRE_MAX_STRINGS || size > WIRE_STRING_BYTES - request->string_bytes)
            return sandbox_fail(error,
                                "a run takes at most %d arguments or files, named in %d bytes",
                                WIRE_MAX_STRINGS, WIRE_STRING_BYTES);
        memcpy(request->strings + request->string_bytes, *list, size);
        request->string_bytes += size;
    }
    return true;
}

static Request *begin_request(Sandbox *sandbox, RequestKind kind)
{
    memset(&sandbox->request, 0, offsetof(Request, strings));
    sandbox->request.kind = kind;
    return &sandbox->request;
}

static bool pack_program(Request *request, const SandboxView *view, SandboxError *error)
{
    for (size_t i = 0; i < view->program_file_count; i++) {
        const SandboxFile *file = &view->program_files[i];
        char line[PATH_MAX];
        if (snprintf(line, sizeof line, "%" PRId64 " %" PRId64 " %s", file->offset, file->length,
                     file->name) >= PATH_MAX)
            return sandbox_fail(error, "the name of a program's file is too long");
        if (!pack_list(request, (const char *[]){ line, NULL }, &request->program_count, error))
            return false;
    }
    return true;
}

static bool pack_view(Request *request, FdList *fds, const SandboxView *view, SandboxError *error)
{
    if (view->scratch_bytes <= 0)
        return sandbox_fail(error, "the working folder's capacity must be positive");
    if (view->program_file_count > 0)
        fds->fds[fds->count++] = view->program_fd;
    bool packed = pack_list(request, view->visible, &request->visible_count, error) &&
                  pack_list(request, view->hidden, &request->hidden_count, error);
    request->paths_bytes = request->string_bytes;
    packed = packed && pack_program(request, view, error);
    request->scratch_bytes = view->scratch_bytes;
    request->view_bytes = request->string_bytes;
    return packed;
}

static bool pack_warm_start(Request *request, const SandboxWarmStart *warm, SandboxError *error)
{
    if (!warm->identity || !warm->file_name || !warm->code)
        return sandbox_fail(error, "a warm start needs an identity, a file name and code");
    const char *const head[] = { warm->identity, warm->file_name, warm->code, NULL };
    return pack_list(request, head, &request->warm_count, error) &&
           pack_list(request, warm->environment, &request->warm_count, error);
}

static void pack_fd(Request *request, FdList *fds, int fd)
{
    request->fd_at[request->fd_count++] = fd < 0 ? fd : (int)fds->count;
    if (fd >= 0)
        fds->fds[fds->count++] = fd;
}

static bool send_request(Sandbox *sandbox, const FdList *fds, SandboxError *error)
{
    size_t length = offsetof(Request, strings) + sandbox->request.string_bytes;
    return sandbox_wire_send(sandbox->socket, &sandbox->request, length, fds) ||
           sandbox_fail_errno(error, "cannot reach the sandbox helper");
}

int sandbox_open_folder(Sandbox *sandbox, const SandboxView *view, SandboxError *error)
{
    FdList fds = { .fds = { -1 } };
    bool opened = pack_view(begin_request(sandbox, REQUEST_FOLDER), &fds, view, error) &&
                  send_request(sandbox, &fds, error) && receive_reply(sandbox, &fds, error);
    return opened ? fds.fds[0] : -1;
}

static bool check_spec(const RunSpec *spec, SandboxError *error)
{
    const SandboxLimits *limits = &spec->limits;
    if (limits->cpu_us <= 0 || limits->wall_us <= 0 || limits->memory_bytes <= 0 ||
        limits->stack_bytes <= 0 || limits->output_bytes <= 0 || limits->stderr_bytes <= 0 ||
        limits->threads <= 0 || limits->open_files <= 0)
        return sandbox_fail(error, "every limit of a run must be positive");
    if (!spec->argv || !spec->argv[0])
        return sandbox_fail(error, "a run needs a program");
    if (spec->policy >= SANDBOX_POLICY_COUNT)
        return sandbox_fail(error, "unknown policy %u", spec->policy);
    if (spec->extra_fd_count > SANDBOX_MAX_EXTRA_FDS)
        return sandbox_fail(error, "a run takes at most %d extra files", SANDBOX_MAX_EXTRA_FDS);
    return true;
}

bool sandbox_start(Sandbox *sandbox, const RunSpec *spec, SandboxError *error)
{
    Request *request = begin_request(sandbox, REQUEST_RUN);
    FdList fds = { .count = 0 };
    if (!check_spec(spec, error) || !pack_view(request, &fds, &spec->view, error) ||
        !pack_list(request, spec->argv, &request->argv_count, error) ||
        !pack_list(request, spec->environment, &request->environment_count, error) ||
        (spec->warm && !pack_warm_start(request, spec->warm, error)))
        return false;
    request->limits = spec->limits;
    request->policy = spec->policy;
    request->optional_calls = spec->optional_calls;
    request->name_denied_call = spec->name_denied_call;
    request->output_by_pipe = spec->output_by_pipe;
    request->role = spec->role;
    request->core = spec->pinned ? spec->core : -1;

    pack_fd(request, &fds, spec->input_fd);
    pack_fd(request, &fds, spec->output_fd);
    pack_fd(request, &fds, spec->stderr_fd);
    for (size_t i = 0; i < spec->extra_fd_count; i++)
        pack_fd(request, &fds, spec->extra_fds[i]);
    if (spec->role != SANDBOX_ALONE)
        fds.fds[fds.count++] = spec->team_fd;
    return send_request(sandbox, &fds, error);
}

int sandbox_ended_fd(const Sandbox *sandbox)
{
    return sandbox->socket;
}

bool sandbox_stop(Sandbox *sandbox, SandboxError *error)
{
    begin_request(sandbox, REQUEST_STOP);
    return send_request(sandbox, NULL, error);
}

bool sandbox_finish(Sandbox *sandbox, RunResult *result, SandboxError *error)
{
    if (!receive_reply(sandbox, NULL, error))
        return false;
    *result = sandbox->reply.result;
    return true;
}

bool sandbox_run(Sandbox *sandbox, const RunSpec *spec, RunResult *result, SandboxError *error)
{
    return sandbox_start(sandbox, spec, error) && sandbox_finish(sandbox, result, error);
}
