#include "judge/service/http/contests.h"

#include "judge/base/fields.h"
#include "judge/base/text.h"
#include "judge/service/db/contests.h"
#include "judge/service/db/feed.h"
#include "judge/service/http/boards.h"
#include "judge/service/keeper/languages.h"

enum { MAX_REASON_BYTES = 2000 };

void visit_clear(Visit *visit)
{
    ledger_clear(&visit->ledger);
    g_clear_pointer(&visit->transaction, transaction_abandon);
}

bool visit_begin(Visit *visit, Request *request, Action action, TransactionKind kind,
                 GError **error)
{
    Target target = { .contest = request->subject };
    bool is_visitor = request->viewer.role == ROLE_ANONYMOUS;
    visit->listing = calendar_find(request->calendar, request->subject);
    visit->seat = access_seat(request->viewer, visit->listing);
    bool watches = visit->listing && request_may(request, ACTION_WATCH, target);
    if (visit->listing && is_visitor && (!watches || action >= ACTION_OBSERVE))
        return refuse(error, MHD_HTTP_UNAUTHORIZED, "sign in to see this");
    if (watches && !request_may(request, action, target))
        return refuse(error, MHD_HTTP_FORBIDDEN, "%s",
                      action == ACTION_SEE_RANKING ? "this contest shows no ranking until its thaw"
                      : action == ACTION_OBSERVE || action == ACTION_JUDGE
                          ? "only the jury may do this"
                          : "only the admin may do this");
    visit->transaction = request_begin(request, kind);
    if (watches && (kind == TRANSACTION_READ ? ledger_open : ledger_open_now)(
                       &visit->ledger, visit->transaction, request->subject))
        return true;
    return transaction_check(visit->transaction, error) &&
           refuse(error, MHD_HTTP_NOT_FOUND, "there is no contest '%s'", request->subject);
}

bool visit_reply(Visit *visit, Request *request, unsigned status, json_t *document, GError **error)
{
    return document &&
           reply_json(request, status, transaction_yield(&visit->transaction, document, error));
}

bool visit_log(Visit *visit, const Request *request, const char *act, const char *subject,
               json_t *body, GError **error)
{
    g_autofree char *reason = NULL;
    Node given = node_key((Node){ .value = body }, "reason");
    if (!json_is_null(given.value) && !node_string(given, &reason, error))
        return false;
    if (reason && strlen(reason) > MAX_REASON_BYTES)
        return fail(error, ERROR_INPUT, "reason: over the limit of %d bytes", MAX_REASON_BYTES);
    g_autoptr(json_t) detail = body ? json_copy(body) : json_object();
    json_object_del(detail, "reason");
    contests_log(&visit->ledger, (Act){ request->viewer.user, act, subject, reason, detail });
    return true;
}

bool visit_commit_setup(Visit *visit, Request *request, GError **error)
{
    Keeper *keeper = request->service->keeper;
    if (!keeper_commit(keeper, &visit->ledger, &visit->transaction, error))
        return false;
    visit->ledger.transaction = visit->transaction = request_begin(request, TRANSACTION_READ);
    calendar_unref(request->calendar);
    request->calendar = keeper_calendar(keeper);
    visit->listing = calendar_find(request->calendar, visit->ledger.contest->id);
    return true;
}

/* The stored state decides, as it does for the feed. */
bool visit_is_frozen(const Visit *visit)
{
    return !ledger_reached(&visit->ledger, "thawed") &&
           timeline_of(visit->ledger.contest).freeze_ms != NEVER;
}

Board *visit_board(Visit *visit, const Request *request)
{
    g_assert(request->lane == LANE_STANDINGS);
    return boards_get(request->service->boards, &visit->ledger);
}

json_t *visit_find(const Visit *visit, const char *type, const char *id, unsigned status,
                   GError **error)
{
    g_autoptr(json_t) seen = feed_list(&visit->ledger, type, id, visit->seat);
    json_t *object = json_array_size(seen) ? ledger_get(&visit->ledger, type, id) : NULL;
    g_autofree char *shown = text_shortened(id, strlen(id), 100);
    if (object || !transaction_check(visit->transaction, error))
        return object;
    return refuse_null(error, (int)status, "'%s' is not among the contest's %s", shown, type);
}

static json_t *time_or_null(int64_t ms, int64_t more_ms)
{
    return ms == NEVER ? json_null() : document_time(ms + more_ms);
}

json_t *contest_summary(const Request *request, const Ledger *ledger, const Listing *listing)
{
    Seat seat = access_seat(request->viewer, listing);
    Timeline timeline = timeline_of(ledger->contest);
    bool is_jury = seat.kind >= SEAT_OBSERVER;
    int64_t extra_ms = listing ? listing_extra_ms(listing, seat.team) : 0;
    int64_t virtual_ms = contests_virtual_start(ledger, request->viewer.user);
    json_t *summary = json_copy(ledger->contest->document);
    json_object_del(summary, "awards");
    json_object_update_new(
        summary,
        json_pack(
            "{sO so ss so so sb sb ss? so? so so so?}", "state", ledger->state, "now",
            document_time(ledger->now_ms), "phase",
            PHASE_NAMES[timeline_phase(timeline, extra_ms, ledger->now_ms)], "start",
            time_or_null(timeline.start_ms, 0), "end", time_or_null(timeline.end_ms, extra_ms),
            "frozen", timeline_is_frozen(timeline, ledger->now_ms), "round",
            listing && listing->is_round, "role", SEAT_NAMES[seat.kind], "team",
            ledger_get(ledger, "teams", seat.team), "problems",
            is_jury || ledger->now_ms >= timeline.start_ms ? ledger_problems(ledger) : json_array(),
            "language_names", languages_taken(ledger), "virtual",
            virtual_ms ? json_pack("{so so}", "start", document_time(virtual_ms), "end",
                                   document_time(virtual_ms + ledger->contest->duration_ms))
                       : NULL));
    if (is_jury) {
        g_autoptr(json_t) open = contests_open_questions(ledger);
        json_object_set_new(summary, "open_questions",
                            json_integer((json_int_t)json_array_size(open)));
    }
    return summary;
}
