/* A whole contest for `judge contest export`, and the zipped files of its submissions. */
#include "judge/base/fields.h"
#include "judge/contest/bundle.h"
#include "judge/engine/model/submitted_outputs.h"
#include "judge/service/db/entries.h"
#include "judge/service/db/feed.h"
#include "judge/service/http/contests.h"
#include "judge/service/http/handlers.h"
#include "judge/service/http/list_file.h"
#include "judge/service/http/zipped.h"

enum { MAX_SOURCES = 1000, MAX_PAGE_BYTES = 4 * MIB };

/* What was ignored is left out, since other tools would count it. */
static void add_whole(void *file, const char *text)
{
    g_autoptr(json_t) object = json_loads(text, JSON_ALLOW_NUL, NULL);
    if (json_is_false(json_object_get(object, "valid")))
        return;
    for (const char *const *key = NAMES("user", "ours", "has_files"); *key; key++)
        json_object_del(object, *key);
    g_autofree char *line = document_line(object);
    list_file_add(file, line);
}

bool get_export(Request *request, GError **error)
{
    g_auto(Visit) visit = { 0 };
    g_auto(ListFile) file = { 0 };
    if (!visit_begin(&visit, request, ACTION_OBSERVE, TRANSACTION_READ, error) ||
        !list_file_open(&file, error))
        return false;
    const Ledger *ledger = &visit.ledger;
    g_autoptr(json_t) head = json_pack("{sO sO so}", "contest", ledger->contest->document, "state",
                                       ledger->state, "awards", ledger_list(ledger, "awards"));
    g_autofree char *text = document_line(head);
    text[strlen(text) - 1] = '\0';
    list_file_write(&file, text);
    for (const char *const *type = BUNDLE_LISTS; *type; type++) {
        g_autofree char *opening = g_strdup_printf(",\"%s\":[", *type);
        list_file_write(&file, opening);
        feed_whole_objects(ledger, *type, add_whole, &file);
        list_file_write(&file, "]");
    }
    list_file_write(&file, "}\n");
    return transaction_commit(&visit.transaction, error) && list_file_reply(&file, request, error);
}

/* Outputs are a zip already, unless one was sent alone. */
static GBytes *zip_of_entry(const Request *request, const Visit *visit, const char *entry,
                            GError **error)
{
    int64_t id = entries_submission(&visit->ledger, entry);
    g_autoptr(GBytes) stored = id ? submissions_source(visit->transaction, id)
                                  : entries_imported_files(&visit->ledger, entry);
    g_autofree char *name = submissions_filename(visit->transaction, id);
    g_autofree char *language_name = submissions_language(visit->transaction, id);
    if (!transaction_check(visit->transaction, error))
        return NULL;
    if (!stored)
        return refuse_null(error, MHD_HTTP_NOT_FOUND, "submission %s came without its files",
                           entry);
    if (!id ||
        (g_str_equal(language_name, OUTPUTS_LANGUAGE) && (!name || g_str_has_suffix(name, ".zip"))))
        return g_steal_pointer(&stored);
    const Language *language = language_named(request->service->languages, language_name, NULL);
    return zipped_make(name                           ? name
                       : language && language->source ? language->source
                                                      : "source",
                       stored, error);
}

bool get_sources(Request *request, GError **error)
{
    int64_t after = 0;
    g_auto(Visit) visit = { 0 };
    if (!request_integer(request, "after", 0, INT64_MAX, &after, error) ||
        !visit_begin(&visit, request, ACTION_OBSERVE, TRANSACTION_READ, error))
        return false;
    g_autoptr(json_t) entries = entries_with_files(&visit.ledger, after, MAX_SOURCES);
    g_autoptr(json_t) sources = json_array();
    size_t bytes = 0;
    FOR_EACH_ITEM (entry, entries) {
        const char *id = document_string_at(entry, "id");
        g_autoptr(GBytes) zip = zip_of_entry(request, &visit, id, error);
        if (!zip)
            return false;
        json_array_append_new(sources,
                              json_pack("{ss so}", "id", id, "data", document_base64(zip)));
        after = document_integer_at(entry, "born");
        if ((bytes += g_bytes_get_size(zip)) > MAX_PAGE_BYTES)
            break;
    }
    bool more = bytes > MAX_PAGE_BYTES || json_array_size(sources) == MAX_SOURCES;
    return visit_reply(
        &visit, request, MHD_HTTP_OK,
        json_pack("{sO so}", "sources", sources, "next", more ? json_integer(after) : json_null()),
        error);
}

bool icpc_get_files(Request *request, GError **error)
{
    g_auto(Visit) visit = { 0 };
    g_autoptr(json_t) entry =
        visit_begin(&visit, request, ACTION_WATCH, TRANSACTION_READ, error)
            ? visit_find(&visit, "submissions", request->item, MHD_HTTP_NOT_FOUND, error)
            : NULL;
    if (!entry)
        return false;
    Target target = { .contest = request->subject, .team = document_string_at(entry, "team_id") };
    if (!request_may(request, ACTION_SEE_PRIVATE, target))
        return refuse(error, request->viewer.user ? MHD_HTTP_FORBIDDEN : MHD_HTTP_UNAUTHORIZED,
                      "only its team and the jury may see a submission's files");
    return reply_bytes(request, MHD_HTTP_OK, "application/zip",
                       zip_of_entry(request, &visit, request->item, error));
}
