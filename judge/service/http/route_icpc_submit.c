/* Submitting through the Contest API: as JSON with a zip, or as the form of DOMjudge's client. */
#include "judge/base/fields.h"
#include "judge/contest/times.h"
#include "judge/engine/model/submitted_outputs.h"
#include "judge/service/db/feed.h"
#include "judge/service/http/contests.h"
#include "judge/service/http/handlers.h"
#include "judge/service/http/intake.h"
#include "judge/service/http/zipped.h"
#include "judge/service/keeper/languages.h"

enum { FORM_BUFFER_BYTES = 16 * KIB, MAX_FIELD_BYTES = 200 };

/* The fields under the names that they have in JSON, and the one file. */
typedef struct {
    json_t *fields;
    GByteArray *file;
    char *filename; /* NULL for a zip that is yet to be opened */
    unsigned file_count;
} Form;

static void form_clear(Form *form)
{
    json_decref(form->fields);
    g_clear_pointer(&form->file, g_byte_array_unref);
    g_free(form->filename);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Form, form_clear)

static enum MHD_Result take_piece(void *data, G_GNUC_UNUSED enum MHD_ValueKind kind,
                                  const char *key, const char *filename,
                                  G_GNUC_UNUSED const char *type,
                                  G_GNUC_UNUSED const char *encoding, const char *piece,
                                  uint64_t offset, size_t length)
{
    Form *form = data;
    if (!key)
        return MHD_NO;
    if (g_str_has_prefix(key, "code")) {
        form->file_count += offset == 0 && length > 0;
        if (!form->filename)
            form->filename = g_strdup(filename ? filename : "");
        g_byte_array_append(form->file, (const guint8 *)piece, (guint)length);
        return MHD_YES;
    }
    g_autofree char *name =
        g_strconcat(key, g_strv_contains(NAMES("problem", "language"), key) ? "_id" : "", NULL);
    g_autofree char *value = g_strdup_printf(
        "%s%.*s", offset ? document_string_at(form->fields, name) : "", (int)length, piece);
    return strlen(value) <= MAX_FIELD_BYTES && json_object_size(form->fields) <= MAX_FIELD_BYTES &&
                   json_object_set_new(form->fields, name, document_text(value)) == 0
               ? MHD_YES
               : MHD_NO;
}

static bool read_multipart(const Request *request, Form *form, GError **error)
{
    *form = (Form){ json_object(), g_byte_array_new() };
    struct MHD_PostProcessor *reader =
        MHD_create_post_processor(request->connection, FORM_BUFFER_BYTES, take_piece, form);
    bool read = reader && MHD_post_process(reader, (const char *)request->upload->data,
                                           request->upload->len) == MHD_YES;
    if ((reader && MHD_destroy_post_processor(reader) != MHD_YES) || !read)
        return fail(error, ERROR_INPUT, "the form is malformed");
    return form->file_count == 1 ||
           fail(error, ERROR_INPUT, "code[] has %u files that are not empty; send one source file",
                form->file_count);
}

static bool read_json(const Request *request, Form *form, GError **error)
{
    form->fields = request_body(request,
                                NAMES("id", "problem_id", "language_id", "team_id", "time",
                                      "contest_time", "entry_point", "files", "reaction"),
                                error);
    if (!form->fields)
        return false;
    const json_t *files = json_object_get(form->fields, "files");
    json_t *file = json_array_get(files, 0);
    if (json_array_size(files) != 1 || !json_is_string(json_object_get(file, "data")) ||
        (*document_string_at(file, "mime") && !document_says(file, "mime", "application/zip")))
        return fail(error, ERROR_INPUT, "files: expected [{\"data\": a zip in base64}]");
    g_autoptr(json_t) carrier = json_pack("{sO}", "files_base64", json_object_get(file, "data"));
    GBytes *zip = request_bytes(carrier, "files", MAX_OUTPUTS_BYTES, error);
    form->file = zip ? g_bytes_unref_to_array(zip) : NULL;
    return zip != NULL;
}

static bool read_text(Node root, const char *key, bool needed, const char **out, GError **error)
{
    Node node = node_member(root, key);
    g_autofree char *text = NULL;
    if ((needed && !node_require(node, error)) || !node_string(node, &text, error))
        return false;
    *out = json_string_value(node.value);
    return !text || strlen(text) <= MAX_FIELD_BYTES ||
           node_fail(node, error, "over %d bytes", MAX_FIELD_BYTES);
}

/* A team submits only in its own name, and now. */
static bool read_sender(const Visit *visit, Node root, Intake *intake, GError **error)
{
    bool is_admin = visit->seat.kind == SEAT_ADMIN;
    if (!is_admin && visit->seat.kind != SEAT_TEAM)
        return refuse(error, MHD_HTTP_FORBIDDEN, "only teams submit in this contest");
    if (!read_text(root, "team_id", is_admin, &intake->team, error) ||
        (node_member(root, "id").value &&
         !contest_id_read(node_key(root, "id"), &intake->id, error)) ||
        !time_read(node_key(root, "time"), &intake->at_ms, error))
        return false;
    if (is_admin)
        return true;
    if (intake->id || intake->at_ms || node_member(root, "contest_time").value ||
        (intake->team && !g_str_equal(intake->team, visit->seat.team)))
        return refuse(error, MHD_HTTP_FORBIDDEN,
                      "only the admin may set a submission's id, time or team");
    intake->team = NULL;
    return true;
}

/* Turns the contest's ids into the workspace's problem and our language. */
static bool read_names(Request *request, Node root, Intake *intake, char **slug, char **language,
                       GError **error)
{
    g_auto(Visit) visit = { 0 };
    const char *problem_id = NULL;
    if (!visit_begin(&visit, request, ACTION_TAKE_PART, TRANSACTION_READ, error) ||
        !read_sender(&visit, root, intake, error) ||
        !read_text(root, "problem_id", true, &problem_id, error) ||
        !read_text(root, "language_id", true, &intake->language_id, error) ||
        !read_text(root, "entry_point", false, &intake->entry_point, error))
        return false;
    if (visit.ledger.now_ms < visit.listing->timeline.start_ms)
        return refuse(error, MHD_HTTP_FORBIDDEN, "the contest has not started");
    g_autoptr(json_t) problem = ledger_get(&visit.ledger, "problems", problem_id);
    if (!problem)
        return fail(error, ERROR_INPUT, "problem_id: there is no problem '%s'", problem_id);
    *slug = g_strdup(document_string_at(problem, "slug"));
    g_autoptr(json_t) listed = ledger_get(&visit.ledger, "languages", intake->language_id);
    if (document_flag_at(listed, "entry_point_required") &&
        !*document_string_at(root.value, "entry_point"))
        return fail(error, ERROR_INPUT, "entry_point: the contest requires one for %s",
                    intake->language_id);
    /* The API's schema allows these two no entry point. */
    if (g_strv_contains(NAMES("c", "cpp"), intake->language_id))
        intake->entry_point = NULL;
    return (*language = languages_behind(&visit.ledger, intake->language_id, error));
}

static bool reply_entry(Request *request, int64_t id, GError **error)
{
    g_auto(Visit) visit = { 0 };
    if (!visit_begin(&visit, request, ACTION_TAKE_PART, TRANSACTION_READ, error))
        return false;
    g_autoptr(json_t) submission = submissions_get(visit.transaction, id);
    g_autoptr(json_t) shown = feed_list(&visit.ledger, "submissions",
                                        document_string_at(submission, "entry"), visit.seat);
    return transaction_commit(&visit.transaction, error) &&
           (icpc_reply_made(request, "submissions", json_array_get(shown, 0)) ||
            refuse(error, MHD_HTTP_CONFLICT, "the jury has since ignored this submission"));
}

bool icpc_post_submission(Request *request, GError **error)
{
    const char *type = request_header(request, MHD_HTTP_HEADER_CONTENT_TYPE);
    bool is_form = type && g_ascii_strncasecmp(type, "multipart/", strlen("multipart/")) == 0;
    g_auto(Form) form = { 0 };
    if (!(is_form ? read_multipart : read_json)(request, &form, error))
        return false;
    if (request->item)
        json_object_set_new(form.fields, "id", document_text(request->item));
    Intake intake = { .contest = request->subject };
    g_autofree char *slug = NULL;
    g_autofree char *language = NULL;
    g_auto(GStrv) taken = NULL;
    if (!read_names(request, (Node){ .value = form.fields }, &intake, &slug, &language, error) ||
        !find_judgeable(request, slug, false, error) ||
        !intake_languages(request, slug, &taken, error))
        return false;
    bool is_outputs = intake_takes_outputs(taken);
    g_autoptr(GBytes) sent = g_byte_array_free_to_bytes(g_steal_pointer(&form.file));
    g_autoptr(GBytes) source = is_form || is_outputs
                                   ? g_bytes_ref(sent)
                                   : zipped_read(sent, MAX_SOURCE_BYTES, &form.filename, error);
    if (!source)
        return fail_within(error, "files: ");
    if (g_bytes_get_size(source) > (is_outputs ? MAX_OUTPUTS_BYTES : MAX_SOURCE_BYTES))
        return refuse(error, MHD_HTTP_CONTENT_TOO_LARGE, "the file is over the limit of %d MiB",
                      (is_outputs ? MAX_OUTPUTS_BYTES : MAX_SOURCE_BYTES) / MIB);
    intake.problem = slug;
    intake.source = source;
    intake.filename = form.filename;
    intake.language_id = is_outputs ? NULL : intake.language_id;
    intake.language = is_outputs ? language_of_outputs()
                                 : language_named(request->service->languages, language, error);
    int64_t id =
        intake.language && (is_outputs || intake_check_program(request, &intake, taken, error))
            ? request_make_once(request, intake_store, &intake, error)
            : 0;
    return id && reply_entry(request, id, error);
}
