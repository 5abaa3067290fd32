#include "judge/cli/transfer.h"

#include "judge/base/fields.h"
#include "judge/base/installation.h"
#include "judge/base/spool.h"

#include <sys/wait.h>
#include <unistd.h>

enum { MAX_REPLY_BYTES = 512 * MIB };

json_t *transfer_call(const char *operation, const json_t *request, GError **error)
{
    g_autofree char *program = installation_companion("judge-transfer");
    g_autofree char *text = document_line(request);
    g_auto(Fd) input =
        spool_from_content(&(Content){ .data = text, .length = strlen(text) }, true, error);
    g_auto(Fd) output = -1;
    GPid child;
    if (input < 0 || !g_spawn_async_with_pipes_and_fds(
                         NULL, NAMES(program, operation), NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL,
                         NULL, input, -1, -1, NULL, NULL, 0, &child, NULL, &output, NULL, error))
        return NULL;
    g_autoptr(GBytes) bytes = fd_read(output, program, MAX_REPLY_BYTES, error);
    fd_close(&output);
    /* The reply says how it went; this only reaps. */
    (void)TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
    if (!bytes)
        return NULL;
    g_autoptr(json_t) reply =
        json_loadb(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), JSON_ALLOW_NUL, NULL);
    if (!reply)
        return fail_null(error, ERROR_JUDGE, "%s ended without a reply", program);
    if (json_object_get(reply, "failure"))
        return fail_null(error, document_flag_at(reply, "bad_input") ? ERROR_INPUT : ERROR_JUDGE,
                         "%s", document_string_at(reply, "failure"));
    return g_steal_pointer(&reply);
}
