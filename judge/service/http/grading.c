#include "judge/service/http/grading.h"

#include "judge/service/http/connections.h"
#include "judge/service/http/handlers.h"
#include "judge/service/http/lanes.h"
#include "judge/service/job/features.h"

#include <poll.h>

typedef struct Grading {
    BulkOrder order;
    GradedHandler *reply;
    json_t *context;
    int socket;
    Report *report;
    GError *fault;
} Grading;

void grading_free(Grading *grading)
{
    if (!grading)
        return;
    bulk_order_clear(&grading->order);
    json_decref(grading->context);
    report_free(grading->report);
    g_clear_error(&grading->fault);
    g_free(grading);
}

static Snapshot *find_snapshot(Request *request, const char *slug, GError **error)
{
    if (request_move_to(request, LANE_SLOW))
        return NULL;
    catalog_reread(request->service->catalog, slug, false);
    if (!find_judgeable(request, slug, false, error))
        return NULL;
    if (!request_may(request, ACTION_GRADE, (Target){ .problem = slug }))
        return refuse_null(error, MHD_HTTP_FORBIDDEN,
                           "%s is in a contest; until that ends, only the admin may grade on it",
                           slug);
    return catalog_await_snapshot(request->service->catalog, slug, error);
}

/* Somebody sits and waits for a trial run, so it does not wait for its problem to load. */
static Snapshot *find_ready_snapshot(Request *request, const char *slug, GError **error)
{
    Snapshot *snapshot =
        catalog_snapshot(request->service->catalog, &(QueueEntry){ .problem = slug }, NULL);
    return snapshot ? snapshot
                    : refuse_null(error, MHD_HTTP_SERVICE_UNAVAILABLE,
                                  "%s is being loaded; try again in a moment", slug);
}

static GStrv list_needs(const BulkJob *bulk)
{
    const Revision *revision = bulk->job.revision;
    const Source *const sources[] = { bulk->job.source, revision->checker, revision->interactor };
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, true);
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        const Language *language = sources[i] ? sources[i]->language : NULL;
        if (language && language != language_of_scripts() &&
            !g_ptr_array_find(names, language->name, NULL))
            g_ptr_array_add(names, language->name);
    }
    g_auto(GStrv) features = features_of(revision->problem);
    for (char **feature = features; *feature; feature++)
        g_ptr_array_add(names, *feature);
    if (bulk->is_trial)
        g_ptr_array_add(names, FEATURE_TRIALS);
    return g_strdupv((GStrv)names->pdata);
}

bool grading_check(Request *request, json_t *job, BulkOrder *order, GError **error)
{
    g_autoptr(BulkJob) bulk = bulk_job_read(job, request->service->languages, error);
    if (!bulk)
        return false;
    const Source *checker = bulk->slug ? NULL : bulk->revision->checker;
    if (!check_offered(request, bulk->job.source->language, error) ||
        (checker && !check_offered(request, checker->language, error)))
        return false;
    if (bulk->slug) {
        order->snapshot = order->trial ? find_ready_snapshot(request, bulk->slug, error)
                                       : find_snapshot(request, bulk->slug, error);
        if (!order->snapshot || !bulk_job_attach(bulk, order->snapshot->revision, error))
            return false;
    }
    order->user = request->viewer.user;
    order->needs = list_needs(bulk);
    return true;
}

bool grading_order(Request *request, json_t *job, BulkOrder *order, GError **error)
{
    if (!grading_check(request, job, order, error))
        return false;
    order->text = verbatim_bytes(job);
    return g_bytes_get_size(order->text) <= BULK_MAX_JOB_BYTES ||
           refuse(error, MHD_HTTP_CONTENT_TOO_LARGE, "the job is over the limit of %d MiB",
                  BULK_MAX_JOB_BYTES / MIB);
}

/* The server does not watch a suspended connection, nor close it. */
static bool has_left(void *request)
{
    struct pollfd closed = { ((const Request *)request)->grading->socket, POLLRDHUP, 0 };
    return poll(&closed, 1, 0) > 0;
}

static bool answer(Request *request, GError **error)
{
    Grading *grading = request->grading;
    if (grading->report)
        return grading->reply(request, grading->report, grading->context, error);
    g_propagate_error(error, g_steal_pointer(&grading->fault));
    return false;
}

static void wake(void *data, Report *report, const GError *fault)
{
    Request *request = data;
    request->grading->report = report;
    request->grading->fault = fault ? g_error_copy(fault) : NULL;
    request->service->counters.bulk_requests--;
    request->lane = LANE_BULK;
    lanes_continue(request, answer);
}

static bool queue(Request *request, GError **error)
{
    Service *service = request->service;
    g_auto(BulkOrder) order = request->grading->order;
    request->grading->order = (BulkOrder){ 0 };
    bool queued =
        (++service->counters.bulk_requests <= (int)service->max_bulk_requests ||
         refuse(error, MHD_HTTP_SERVICE_UNAVAILABLE,
                "queue is full: %u requests are waiting for bulk jobs; send fewer at once",
                service->max_bulk_requests)) &&
        backlog_add(service->dispatcher->backlog, &order, (Recipient){ has_left, wake, request },
                    error);
    if (!queued)
        service->counters.bulk_requests--;
    return queued;
}

bool grading_await(Request *request, BulkOrder *order, GradedHandler *reply, json_t *context)
{
    request->grading = g_new(Grading, 1);
    *request->grading =
        (Grading){ *order, reply, json_incref(context), connection_socket(request->connection) };
    *order = (BulkOrder){ 0 };
    request->hand_over = queue;
    return true;
}
