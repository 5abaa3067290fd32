/* judge contest export */
#include "judge/base/fields.h"
#include "judge/base/list.h"
#include "judge/base/transfer.h"
#include "judge/cmd/judge/contest_actions.h"
#include "judge/cmd/judge/terminal.h"
#include "judge/packages/contest/problems.h"

const RequestFlag EXPORT_FLAGS[] = {
    { "without-problems", "without_problems", FLAG_ON, NULL, "Leave out the problems' files" },
    { "no-sources", "no_sources", FLAG_ON, NULL, "Leave out the submissions' sources" },
    { 0 },
};

static bool add_problems(Call *call, ContestExport *export, GPtrArray *warnings, GError **error)
{
    g_autofree char *root = call_find_workspace(call, error);
    Converter converter;
    if (!root || !call_open_converter(call, root, &converter, error))
        return fail_within(error, "the problems need --without-problems, because ");
    FOR_EACH_ITEM (problem, json_object_get(export->bundle, "problems")) {
        terminal_progress("exporting %s", document_string_at(problem, "slug"));
        if (!contest_export_problem(export, problem, &converter, warnings, error))
            return false;
    }
    return true;
}

static bool add_sources(Call *call, ContestExport *export, GError **error)
{
    terminal_progress("fetching the sources");
    g_autoptr(json_t) query = json_object();
    for (;;) {
        g_autoptr(json_t) page = call_send(call, "GET", "/sources", NULL, query, error);
        FOR_EACH_ITEM (source, json_object_get(page, "sources")) {
            g_autoptr(GBytes) zip = document_bytes_at(source, "data");
            if (zip && !contest_export_source(export, document_string_at(source, "id"), zip, error))
                return false;
        }
        if (!json_is_integer(json_object_get(page, "next")))
            return page != NULL;
        json_object_set(query, "after", json_object_get(page, "next"));
    }
}

json_t *contest_export(Call *call, GError **error)
{
    const char *out = call->operands[0];
    g_autoptr(json_t) bundle = invocation_defer_signals(call->invocation, error)
                                   ? call_send(call, "GET", "/export", NULL, NULL, error)
                                   : NULL;
    g_autoptr(ContestExport) export = bundle ? contest_export_begin(bundle, out, error) : NULL;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    if (!export ||
        (!call_take_flag(call, "without_problems") &&
         !add_problems(call, export, warnings, error)) ||
        (!call_take_flag(call, "no_sources") && !add_sources(call, export, error)) ||
        !contest_export_finish(export, transfer_call, error))
        return NULL;
    json_t *list = json_array();
    FOR_EACH (const char *, warning, warnings) {
        terminal_complain("warning: %s", warning);
        json_array_append_new(list, document_text(warning));
    }
    return json_pack("{so so so}", "contest", document_text(call->id), "out", document_text(out),
                     "warnings", list);
}

void contest_view_exported(const json_t *reply)
{
    terminal_print(STYLE_PLAIN, "Wrote %s\n", document_string_at(reply, "out"));
}
