#include "judge/packages/contest/write.h"

#include "judge/base/fields.h"
#include "judge/contest/bundle.h"
#include "judge/contest/objects.h"
#include "judge/contest/results.h"
#include "judge/packages/contest/scoreboard.h"

ContestExport *contest_export_begin(json_t *bundle, const char *out, GError **error)
{
    g_autoptr(ContestExport) export = g_new0(ContestExport, 1);
    export->out = g_canonicalize_filename(out, NULL);
    g_autofree char *parent = g_path_get_dirname(export->out);
    if (g_file_test(export->out, G_FILE_TEST_EXISTS))
        return fail_null(error, ERROR_INPUT, "%s exists already; remove it or choose another name",
                         out);
    if (!file_is_folder(parent))
        return fail_null(error, ERROR_INPUT, "%s: no such folder", parent);
    /* Left in, the computed awards would be read as given ones. */
    g_autoptr(json_t) rest = json_copy(bundle);
    json_t *awards = json_object_get(bundle, "awards");
    /* An empty list would replace the awards that the contest's settings give. */
    export->awards = json_array_size(awards) ? json_incref(awards) : NULL;
    json_object_del(rest, "awards");
    if (!(export->bundle = bundle_read(rest, NULL, error)) ||
        !(export->stage = staging_new(parent, error)))
        return NULL;
    export->folder = g_build_filename(export->stage, "package", NULL);
    export->submissions = json_object();
    FOR_EACH_ITEM (submission, json_object_get(export->bundle, "submissions")) {
        json_object_set_new(submission, "files", json_array());
        /* The Contest API's schema wants the key for C, C++ and Java. */
        json_object_update_missing_new(submission, json_pack("{sn}", "entry_point"));
        json_object_set(export->submissions, document_string_at(submission, "id"), submission);
    }
    return g_steal_pointer(&export);
}

void contest_export_free(ContestExport *export)
{
    json_decref(export->bundle);
    json_decref(export->awards);
    json_decref(export->submissions);
    g_free(export->out);
    g_free(export->folder);
    staging_clear(&export->stage);
    g_free(export);
}

static bool put(const ContestExport *export, const char *name, const char *data, size_t length,
                GError **error)
{
    g_autofree char *path = g_build_filename(export->folder, name, NULL);
    return staging_write(path, data, length, error);
}

static bool put_bytes(const ContestExport *export, const char *name, GBytes *bytes, GError **error)
{
    return put(export, name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static bool put_json(const ContestExport *export, const char *type, const json_t *value,
                     GError **error)
{
    g_autofree char *name = g_strconcat(type, ".json", NULL);
    g_autofree char *text = document_format(value);
    return put(export, name, text, strlen(text), error);
}

static const char *contest_id(const ContestExport *export)
{
    return document_string_at(json_object_get(export->bundle, "contest"), "id");
}

json_t *contest_export_reference(const ContestExport *export, const char *endpoint, const char *id,
                                 const char *property, const char *name)
{
    return json_pack(
        "[{so ss ss}]", "href",
        json_sprintf("contests/%s/%s/%s/%s", contest_id(export), endpoint, id, property),
        "filename", name, "mime", "application/zip");
}

bool contest_export_source(ContestExport *export, const char *id, GBytes *zip, GError **error)
{
    json_t *submission = json_object_get(export->submissions, id);
    if (!submission) /* It came while the contest was being exported. */
        return true;
    json_object_set_new(submission, "files",
                        contest_export_reference(export, "submissions", id, "files", "files.zip"));
    g_autofree char *name = g_strdup_printf("submissions/%s/files.zip", id);
    return put_bytes(export, name, zip, error);
}

static void add_event(GString *feed, const char *type, const json_t *id, const json_t *data)
{
    g_autoptr(json_t) event = json_pack("{ss sO? sO}", "type", type, "id", id, "data", data);
    g_autofree char *line = document_line(event);
    g_string_append(feed, line);
    g_string_append_c(feed, '\n');
}

static bool put_feed(const ContestExport *export, const json_t *state, GError **error)
{
    g_autoptr(GString) feed = g_string_new(NULL);
    add_event(feed, "contest", NULL, json_object_get(export->bundle, "contest"));
    for (const char *const *type = BUNDLE_LISTS; *type; type++) {
        if (g_str_equal(*type, "submissions")) {
            g_autoptr(json_t) running = document_pick(state, NAMES("started"));
            for (const char *const *key =
                     NAMES("frozen", "ended", "thawed", "finalized", "end_of_updates");
                 *key; key++)
                json_object_set_new(running, *key, json_null());
            add_event(feed, "state", NULL, running);
        }
        FOR_EACH_ITEM (object, json_object_get(export->bundle, *type))
            add_event(feed, *type, json_object_get(object, "id"), object);
    }
    FOR_EACH_ITEM (award, export->awards)
        add_event(feed, "awards", json_object_get(award, "id"), award);
    add_event(feed, "state", NULL, state);
    return put(export, "event-feed.ndjson", feed->str, feed->len, error);
}

static bool put_results(const ContestExport *export, GError **error)
{
    g_autoptr(Board) board = board_of_bundle(export->bundle, error);
    if (!board)
        return false;
    g_autoptr(json_t) scoreboard = scoreboard_of_bundle(export->bundle, board, (BoardView){ 0 });
    const json_t *state = json_object_get(scoreboard, "state");
    g_autoptr(GBytes) tsv = results_tsv(board, false);
    g_autoptr(GBytes) csv = results_csv(board, false);
    return put_json(export, "scoreboard", scoreboard, error) &&
           put_json(export, "state", state, error) && put_feed(export, state, error) &&
           put_bytes(export, "results.tsv", tsv, error) &&
           put_bytes(export, "results.csv", csv, error);
}

static bool put_objects(const ContestExport *export, GError **error)
{
    json_t *contest = json_object_get(export->bundle, "contest");
    /* Without the key, it would come back with only the languages in languages.json. */
    if (!json_object_get(contest, "languages"))
        json_object_set_new(contest, "languages", json_array());
    FOR_EACH_ITEM (problem, json_object_get(export->bundle, "problems")) {
        g_autoptr(json_t) required =
            json_pack("{sO si}", "name", json_object_get(problem, "slug"), "test_data_count", 0);
        json_object_update_missing(problem, required);
    }
    for (const char *const *type = BUNDLE_LISTS; *type; type++)
        if (!put_json(export, *type, json_object_get(export->bundle, *type), error))
            return false;
    g_autoptr(json_t) api = object_of_api();
    return put_json(export, "api", api, error) && put_json(export, "contest", contest, error) &&
           (!export->awards || put_json(export, "awards", export->awards, error));
}

bool contest_export_finish(ContestExport *export, Transfer *transfer, GError **error)
{
    if (!put_objects(export, error) || !put_results(export, error))
        return false;
    if (!name_has_extension(export->out, NAMES(".zip")))
        return staging_publish(export->folder, export->out, error);
    g_autofree char *archive = g_build_filename(export->stage, "package.zip", NULL);
    g_autoptr(json_t) request = json_pack("{so so}", "archive", transfer_path(archive), "folder",
                                          transfer_path(export->folder));
    g_autoptr(json_t) reply = transfer("zip", request, error);
    return reply && staging_publish(archive, export->out, error);
}
