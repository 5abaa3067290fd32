/* The routes about the service itself. */
#include "judge/base/fields.h"
#include "judge/base/list.h"
#include "judge/engine/run/toolchain.h"
#include "judge/service/contest/round.h"
#include "judge/service/db/users.h"
#include "judge/service/http/handlers.h"
#include "judge/service/http/streams.h"

bool get_health(Request *request, G_GNUC_UNUSED GError **error)
{
    return reply_json(request, MHD_HTTP_OK, json_pack("{ss}", "status", "ok"));
}

/* Most machines have few of the secondary languages, and the page should not offer the rest. */
bool is_worth_listing(const Service *service, const Language *language)
{
    return !language->secondary ||
           (service->nats_stream ? workers_have_language(service->workers, language->name)
                                 : toolchain_is_present(language));
}

bool get_session(Request *request, G_GNUC_UNUSED GError **error)
{
    json_t *languages = json_array();
    FOR_EACH (const Language *, language, request->service->offered)
        if (is_worth_listing(request->service, language))
            json_array_append_new(
                languages, json_pack("{so so so}", "name", document_text(language->name), "title",
                                     document_text(language->title), "extensions",
                                     document_texts((const char *const *)language->extensions)));
    bool is_admin = request->viewer.role == ROLE_ADMIN;
    return reply_json(request, MHD_HTTP_OK,
                      json_pack("{ss sb ss so so so so*}", "user", request->user_name, "admin",
                                is_admin, "role", ROLE_NAMES[request->viewer.role], "now",
                                document_time(database_now_ms()), "round",
                                round_to_json(calendar_round(request->calendar), database_now_ms()),
                                "languages", languages, "workspace",
                                is_admin ? document_text(request->service->workspace) : NULL));
}

bool get_events(Request *request, GError **error)
{
    const char *header = request_header(request, "Last-Event-ID");
    Subscription wanted = { .last_seen = -1 };
    int only = 0;
    if (header && !g_ascii_string_to_signed(header, 10, 0, INT64_MAX, &wanted.last_seen, NULL))
        return fail(error, ERROR_INPUT, "Last-Event-ID: expected the id of an event");
    if (!request_choice(request, "only", NAMES("all", "mine"), &only, error))
        return false;
    wanted.only_own = only;
    if (!streams_open(request->service->streams, request, wanted, error))
        return false;
    reply_header(request, MHD_HTTP_HEADER_CONTENT_TYPE, "text/event-stream");
    return true;
}

void explain_waiting(const Request *request, GPtrArray *needs, json_t *thing)
{
    g_autofree char *why = NULL;
    for (guint i = 0; !why && i < needs->len; i++)
        why = workers_why_waiting(request->service->workers, needs->pdata[i]);
    json_object_set_new(thing, "waiting_reason", document_text(why));
    g_ptr_array_unref(needs);
}

bool get_queue(Request *request, GError **error)
{
    Transaction *transaction = request_begin(request, TRANSACTION_READ);
    json_t *queue = json_pack("{so so}", "counts", jobs_count(transaction), "jobs",
                              jobs_list(transaction, DEFAULT_PAGE_ROWS));
    FOR_EACH_ITEM (job, json_object_get(queue, "jobs")) {
        g_auto(GStrv) needs = NULL;
        GPtrArray *waiting = g_ptr_array_new();
        if (!document_flag_at(job, "running") &&
            node_strings(node_key((Node){ .value = job }, "needs"), &needs, NULL))
            g_ptr_array_add(waiting, needs);
        explain_waiting(request, waiting, job);
    }
    return reply_json(request, MHD_HTTP_OK, transaction_yield(&transaction, queue, error));
}
