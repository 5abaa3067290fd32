#include "judge/base/fields.h"
#include "judge/http/handlers.h"
#include "judge/http/limits.h"
#include "judge/model/source.h"
#include "judge/model/verdict.h"
#include "judge/queue/submissions.h"
#include "judge/queue/users.h"

static json_t *load_submission(Request *request, int64_t id, GError **error)
{
    Transaction *transaction = transaction_begin(request->service->database, TRANSACTION_READ);
    g_autoptr(json_t) submission = submissions_get(transaction, id);
    if (!transaction_commit(&transaction, error))
        return NULL;
    if (!submission)
        return refuse_null(error, MHD_HTTP_NOT_FOUND, "there is no submission %s",
                           request->subject);
    return g_steal_pointer(&submission);
}

static const Awaitable SUBMISSION = { "submission", load_submission };

static const Language *read_language(const Request *request, Node body, GError **error)
{
    g_autofree char *name = NULL;
    g_autofree char *filename = NULL;
    if (!node_string(node_key(body, "language"), &name, error) ||
        !node_string(node_key(body, "filename"), &filename, error) ||
        (!filename && !node_require(node_key(body, "language"), error)))
        return NULL;
    return name ? language_named(request->service->languages, name, error)
                : language_of_file(request->service->languages, filename, error);
}

typedef struct {
    const char *problem, *language;
    GBytes *source;
} Entry;

static int64_t store_entry(Request *request, Transaction *transaction, void *data,
                           G_GNUC_UNUSED GError **error)
{
    const Entry *entry = data;
    return submissions_add(transaction, request->user, entry->problem, entry->language,
                           entry->source);
}

bool post_submission(Request *request, GError **error)
{
    g_autoptr(json_t) body = request_body(
        request, NAMES("problem", "language", "filename", "source", "source_base64"), error);
    Node root = { .value = body };
    g_autofree char *slug = NULL;
    if (!body || !node_require(node_key(root, "problem"), error) ||
        !node_string(node_key(root, "problem"), &slug, error))
        return false;
    g_autoptr(json_t) problem = find_problem(request, slug, false, error);
    const Language *language = problem ? read_language(request, root, error) : NULL;
    g_autoptr(GBytes) bytes =
        language ? request_bytes(body, "source", MAX_SOURCE_BYTES, error) : NULL;
    g_autoptr(Source) source = bytes ? source_from_bytes(language, "source", bytes, error) : NULL;
    if (!source)
        return false;
    if (document_says(problem, "status", "broken"))
        return refuse(error, MHD_HTTP_CONFLICT, "%s cannot be judged: %s", slug,
                      document_string_at(problem, "error"));
    Entry entry = { slug, language->name, bytes };
    return request_make(request, &SUBMISSION, store_entry, &entry, error);
}

bool get_submission(Request *request, GError **error)
{
    return reply_with(request, MHD_HTTP_OK, &SUBMISSION, request_subject_id(request), error);
}

bool get_submissions(Request *request, GError **error)
{
    SubmissionFilter filter = { .problem = request_argument(request, "problem"),
                                .limit = DEFAULT_PAGE_ROWS };
    int verdict = VERDICT_COUNT;
    if (!request_integer(request, "limit", 1, INT64_MAX, &filter.limit, error) ||
        !request_integer(request, "before", 1, INT64_MAX, &filter.before, error) ||
        !request_choice(request, "verdict", VERDICT_NAMES, &verdict, error))
        return false;
    filter.limit = MIN(filter.limit, MAX_PAGE_ROWS);
    filter.verdict = VERDICT_NAMES[verdict];
    const char *user = request_argument(request, "user");
    Transaction *transaction = transaction_begin(request->service->database, TRANSACTION_READ);
    filter.user = user ? users_find(transaction, user) : 0;
    json_t *rows = user && !filter.user ? json_array() : submissions_list(transaction, &filter);
    return reply_json(
        request, MHD_HTTP_OK,
        transaction_yield(&transaction, json_pack("{so}", "submissions", rows), error));
}
