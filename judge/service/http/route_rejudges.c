#include "judge/service/db/rejudges.h"
#include "judge/service/http/handlers.h"

static json_t *load_rejudge(Request *request, int64_t id, GError **error)
{
    g_autoptr(Transaction) transaction = request_begin(request, TRANSACTION_READ);
    json_t *rejudge = rejudges_get(transaction, id);
    if (!rejudge && transaction_check(transaction, NULL))
        return refuse_null(error, MHD_HTTP_NOT_FOUND, "there is no rejudge %s", request->subject);
    explain_waiting(request, jobs_needs_of_rejudge(transaction, id), rejudge);
    return transaction_yield(&transaction, rejudge, error);
}

static const Awaitable REJUDGE = { EVENT_REJUDGE, load_rejudge };

static int64_t store_rejudge(Request *request, Transaction *transaction, void *dry_run,
                             G_GNUC_UNUSED GError **error)
{
    return rejudges_add(transaction, request->subject, *(bool *)dry_run);
}

bool post_rejudge(Request *request, GError **error)
{
    bool dry_run = false;
    g_autoptr(json_t) body = request_body(request, NAMES("dry_run"), error);
    if (!body || !node_boolean(node_key((Node){ .value = body }, "dry_run"), &dry_run, error) ||
        !request_flag(request, "dry_run", &dry_run, error))
        return false;
    return find_judgeable(request, request->subject, true, error) &&
           request_make(request, &REJUDGE, store_rejudge, &dry_run, error);
}

bool get_rejudge(Request *request, GError **error)
{
    return reply_with(request, MHD_HTTP_OK, &REJUDGE, request_subject_id(request), error);
}

bool get_rejudges(Request *request, GError **error)
{
    int64_t before = INT64_MAX;
    int64_t limit = DEFAULT_PAGE_ROWS;
    if (!request_integer(request, "limit", 1, INT64_MAX, &limit, error) ||
        !request_integer(request, "before", 1, INT64_MAX, &before, error))
        return false;
    Transaction *transaction = request_begin(request, TRANSACTION_READ);
    json_t *list = json_pack("{so}", "rejudges",
                             rejudges_list(transaction, before, MIN(limit, MAX_PAGE_ROWS)));
    return reply_json(request, MHD_HTTP_OK, transaction_yield(&transaction, list, error));
}
