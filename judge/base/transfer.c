#include "judge/base/transfer.h"

#include "judge/base/fields.h"
#include "judge/base/installation.h"
#include "judge/base/interrupt.h"
#include "judge/base/spool.h"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_REPLY_BYTES = 512 * MIB, LINES_FD = 3 };

struct TransferStream {
    GPid child;
    Fd output;
    Fd lines; /* a socket, so that writing to a dead child raises no signal; or -1 */
    GString *unread;
};

static TransferStream *start(const char *operation, const json_t *request, int lines,
                             GError **error)
{
    g_autofree char *program = installation_companion("judge-transfer");
    g_autofree char *text = document_line(request);
    g_auto(Fd) input =
        spool_from_content(&(Content){ .data = text, .length = strlen(text) }, true, error);
    TransferStream stream = { .lines = -1 };
    if (input < 0 || !g_spawn_async_with_pipes_and_fds(
                         NULL, NAMES(program, operation), NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL,
                         NULL, input, -1, -1, &lines, &(int){ LINES_FD }, lines >= 0, &stream.child,
                         NULL, &stream.output, NULL, error))
        return NULL;
    stream.unread = g_string_new(NULL);
    return g_memdup2(&stream, sizeof stream);
}

TransferStream *transfer_open(const char *operation, const json_t *request, GError **error)
{
    return start(operation, request, -1, error);
}

TransferStream *transfer_open_exchange(const char *operation, const json_t *request, GError **error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0) {
        error_set(error, ERROR_JUDGE, errno, "cannot make a socket for judge-transfer");
        return NULL;
    }
    g_auto(Fd) ours = ends[0];
    g_auto(Fd) theirs = ends[1];
    TransferStream *stream = start(operation, request, theirs, error);
    if (stream)
        stream->lines = g_steal_fd(&ours);
    return stream;
}

void transfer_close(TransferStream *stream)
{
    fd_close(&stream->lines);
    fd_close(&stream->output);
    /* It has inherited our blocked signals, and would finish a long archive first. */
    if (!interrupt_check(NULL))
        (void)kill(stream->child, SIGKILL);
    /* The replies say how it went; this only reaps. */
    (void)TEMP_FAILURE_RETRY(waitpid(stream->child, NULL, 0));
    g_string_free(stream->unread, true);
    g_free(stream);
}

static bool read_more(TransferStream *stream, GError **error)
{
    if (!interrupt_wait(stream->output, error))
        return false;
    char buffer[64 * KIB];
    ssize_t count = TEMP_FAILURE_RETRY(read(stream->output, buffer, sizeof buffer));
    if (count < 0)
        return fail_errno(error, ERROR_JUDGE, "cannot read from judge-transfer");
    g_string_append_len(stream->unread, buffer, count);
    return (count > 0 && stream->unread->len <= MAX_REPLY_BYTES) ||
           fail(error, ERROR_JUDGE, "judge-transfer %s",
                count ? "sent too long a reply" : "ended without a reply");
}

static char *read_line(TransferStream *stream, GError **error)
{
    GString *unread = stream->unread;
    size_t length = 0;
    while ((length += strcspn(unread->str + length, "\n")) == unread->len)
        if (!read_more(stream, error))
            return NULL;
    char *line = g_strndup(unread->str, length);
    g_string_erase(unread, 0, (gssize)length + 1);
    return line;
}

char *transfer_exchange(TransferStream *stream, const GString *line, GError **error)
{
    for (size_t done = 0; done < line->len;) {
        ssize_t count = TEMP_FAILURE_RETRY(
            send(stream->lines, line->str + done, line->len - done, MSG_NOSIGNAL));
        if (count < 0) {
            error_set(error, ERROR_JUDGE, errno, "cannot write to judge-transfer");
            return NULL;
        }
        done += (size_t)count;
    }
    return read_line(stream, error);
}

json_t *transfer_next(TransferStream *stream, GError **error)
{
    g_autofree char *line = read_line(stream, error);
    if (!line)
        return NULL;
    g_autoptr(json_t) reply = json_loads(line, JSON_ALLOW_NUL, NULL);
    if (!reply)
        return fail_null(error, ERROR_JUDGE, "the reply of judge-transfer is not JSON");
    if (json_object_get(reply, "failure"))
        return fail_null(error, document_flag_at(reply, "bad_input") ? ERROR_INPUT : ERROR_JUDGE,
                         "%s", document_string_at(reply, "failure"));
    return g_steal_pointer(&reply);
}

json_t *transfer_call(const char *operation, const json_t *request, GError **error)
{
    g_autoptr(TransferStream) stream = transfer_open(operation, request, error);
    return stream ? transfer_next(stream, error) : NULL;
}

json_t *transfer_path(const char *path)
{
    g_autofree char *escaped = g_uri_escape_string(path, "/", false);
    return json_string(escaped);
}
