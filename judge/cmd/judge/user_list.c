#include "judge/cmd/judge/user_list.h"

#include "judge/base/tidy.h"
#include "judge/cmd/judge/table.h"

#include <unistd.h>

bool users_read_names(const char *file, json_t *names, GError **error)
{
    g_autoptr(GBytes) raw = g_str_equal(file, "-") ? fd_read(STDIN_FILENO, "stdin", MIB, error)
                                                   : file_read(file, MIB, error);
    g_autoptr(GBytes) bytes = raw ? tidy_bytes(raw, file, error) : NULL;
    if (!bytes)
        return false;
    size_t length = 0;
    const char *text = g_bytes_get_data(bytes, &length);
    if (length && !g_utf8_validate_len(text, length, NULL))
        return fail(error, ERROR_INPUT, "%s: not UTF-8 text; save it as UTF-8", file);
    g_auto(GStrv) lines = g_strsplit(length ? text : "", "\n", 0);
    for (char **line = lines; *line; line++)
        if (*g_strstrip(*line))
            json_array_append_new(names, json_string(*line));
    return true;
}

void users_print(const json_t *users)
{
    Table *table = table_new("lll");
    FOR_EACH_ITEM (user, users) {
        const char *role = document_string_at(user, "role");
        const char *note = document_flag_at(user, "revoked") ? "revoked"
                           : g_strv_contains(NAMES("grader", "judge"), role)
                               ? role
                               : document_string_at(user, "link");
        table_cell(table, STYLE_BOLD, "%s", document_string_at(user, "name"));
        table_cell(table, STYLE_PLAIN, "%s", note);
        table_cell(table, STYLE_PLAIN, "%s", document_string_at(user, "password"));
        table_end_row(table);
    }
    table_print(table);
}
