/* Whatever comes from a contest's board. It all runs in LANE_STANDINGS. */
#include "judge/base/fields.h"
#include "judge/contest/awards.h"
#include "judge/contest/results.h"
#include "judge/contest/times.h"
#include "judge/service/contest/sight.h"
#include "judge/service/db/contests.h"
#include "judge/service/http/contests.h"
#include "judge/service/http/handlers.h"

enum { VIEW_PUBLIC, VIEW_JURY, VIEW_VIRTUAL };

static bool is_jury(const Visit *visit)
{
    return visit->seat.kind >= SEAT_OBSERVER;
}

/* The jury gets its own view unless it asks for the public's, as DOMjudge's clients do too. */
static bool begin(Visit *visit, Request *request, Action action, int *view, GError **error)
{
    bool public = false;
    if (!request_flag(request, "public", &public, error) ||
        !visit_begin(visit, request, action, TRANSACTION_READ, error))
        return false;
    *view = is_jury(visit) && !public ? VIEW_JURY : VIEW_PUBLIC;
    return request_choice(request, "view", NAMES("public", "jury", "virtual"), view, error) &&
           (*view != VIEW_JURY || is_jury(visit) ||
            refuse(error, MHD_HTTP_FORBIDDEN, "only the jury may see the jury's board"));
}

static bool withholds(const Visit *visit, int view)
{
    return view != VIEW_JURY && visit_is_frozen(visit);
}

/* Before the start, even the ids of the problems are secret. */
static bool is_early(const Visit *visit)
{
    return !is_jury(visit) && !ledger_reached(&visit->ledger, "started");
}

static json_t *own_row(Visit *visit, Request *request)
{
    json_t *row =
        visit->seat.kind == SEAT_TEAM && !is_early(visit)
            ? board_row_of(visit_board(visit, request), visit->seat.team, visit_is_frozen(visit))
            : NULL;
    Target target = { request->calendar, .contest = request->subject };
    if (!request_may(request, ACTION_SEE_RANKING, target))
        json_object_del(row, "rank");
    if (access_feedback(request->viewer, target, visit->ledger.now_ms) == FEEDBACK_VERDICT)
        FOR_EACH_ITEM (cell, json_object_get(row, "problems"))
            json_object_del(cell, "subtasks");
    return row ? row : json_null();
}

bool get_contest(Request *request, GError **error)
{
    g_auto(Visit) visit = { 0 };
    if (!visit_begin(&visit, request, ACTION_WATCH, TRANSACTION_READ, error))
        return false;
    json_t *summary = contest_summary(request, &visit.ledger, visit.listing);
    json_object_set_new(summary, "row", own_row(&visit, request));
    return visit_reply(&visit, request, MHD_HTTP_OK, summary, error);
}

static json_t *make_head(const Visit *visit)
{
    const Ledger *ledger = &visit->ledger;
    json_t *head = json_pack("{so?}", "state",
                             sight_show(ledger->contest, "state", ledger->state, SIGHT_PUBLIC));
    ledger_stamp(ledger, head, "", ledger->now_ms);
    return head;
}

static GBytes *make_rows(Visit *visit, Request *request, BoardView view, GError **error)
{
    view.group_id = request_argument(request, "group_id");
    g_autoptr(json_t) group =
        view.group_id ? visit_find(visit, "groups", view.group_id, MHD_HTTP_BAD_REQUEST, error)
                      : NULL;
    if (view.group_id && !group)
        return NULL;
    return is_early(visit) ? g_bytes_new_static("[]", 2)
                           : board_rows(visit_board(visit, request), view);
}

/* The rows are shared by all who ask, and are not copied. */
static bool reply_board(Visit *visit, Request *request, json_t *head, GBytes *rows, GError **error)
{
    g_autoptr(GBytes) held = rows;
    json_object_set_new(head, "rows", json_array());
    g_autofree char *text = document_line(head);
    text[strlen(text) - strlen("[]}")] = '\0';
    return rows && transaction_commit(&visit->transaction, error) &&
           reply_framed(request, text, rows, "}\n");
}

bool icpc_get_scoreboard(Request *request, GError **error)
{
    g_auto(Visit) visit = { 0 };
    int view = VIEW_PUBLIC;
    if (!begin(&visit, request, ACTION_SEE_RANKING, &view, error))
        return false;
    g_autoptr(json_t) head = make_head(&visit);
    return reply_board(&visit, request, head,
                       make_rows(&visit, request, (BoardView){ withholds(&visit, view) }, error),
                       error);
}

/* It freezes for the user when it did for the teams. */
static GBytes *make_virtual_rows(Visit *visit, Request *request, json_t *head, GError **error)
{
    const Ledger *ledger = &visit->ledger;
    int64_t started_ms = contests_virtual_start(ledger, request->viewer.user);
    if (!started_ms || !listing_is_over(visit->listing, ledger->now_ms))
        return refuse_null(error, MHD_HTTP_CONFLICT,
                           "you have not started this contest on your own clock");
    int64_t elapsed_ms = ledger->now_ms - started_ms;
    bool frozen =
        elapsed_ms < ledger->contest->duration_ms && contest_freezes(ledger->contest, elapsed_ms);
    g_autoptr(json_t) tries = contests_virtual_tries(ledger, request->viewer.user, started_ms);
    json_object_update_new(head, json_pack("{so sb sn}", "contest_time",
                                           duration_to_json(elapsed_ms), "frozen", frozen, "own"));
    return board_virtual_rows(visit_board(visit, request), elapsed_ms, frozen, request->user_name,
                              tries);
}

bool get_scoreboard(Request *request, GError **error)
{
    g_auto(Visit) visit = { 0 };
    int view = VIEW_PUBLIC;
    int64_t count = 0;
    if (!request_integer(request, "rows", 0, INT32_MAX, &count, error) ||
        !begin(&visit, request, ACTION_SEE_RANKING, &view, error))
        return false;
    bool frozen = withholds(&visit, view);
    g_autoptr(json_t) head = make_head(&visit);
    json_object_update_new(
        head,
        json_pack("{sb so so}", "frozen", frozen && ledger_reached(&visit.ledger, "frozen"),
                  "problems", is_early(&visit) ? json_array() : ledger_problems(&visit.ledger),
                  "own", own_row(&visit, request)));
    GBytes *rows =
        view == VIEW_VIRTUAL
            ? make_virtual_rows(&visit, request, head, error)
            : make_rows(&visit, request, (BoardView){ frozen, NULL, true, (size_t)count }, error);
    return reply_board(&visit, request, head, rows, error);
}

bool get_results(Request *request, GError **error)
{
    g_auto(Visit) visit = { 0 };
    int view = VIEW_PUBLIC, is_tsv = false;
    if (!request_choice(request, "format", NAMES("csv", "tsv"), &is_tsv, error) ||
        !begin(&visit, request, ACTION_SEE_RANKING, &view, error))
        return false;
    if (is_early(&visit))
        return refuse(error, MHD_HTTP_FORBIDDEN, "the contest has not started");
    g_autoptr(GBytes) file =
        (is_tsv ? results_tsv : results_csv)(visit_board(&visit, request), withholds(&visit, view));
    if (!transaction_commit(&visit.transaction, error) ||
        !reply_bytes(request, MHD_HTTP_OK,
                     is_tsv ? "text/tab-separated-values; charset=utf-8"
                            : "text/csv; charset=utf-8",
                     g_steal_pointer(&file)))
        return false;
    reply_header(request, MHD_HTTP_HEADER_CONTENT_DISPOSITION,
                 is_tsv ? "attachment; filename=results.tsv" : "attachment; filename=results.csv");
    return true;
}

bool icpc_get_awards(Request *request, GError **error)
{
    g_auto(Visit) visit = { 0 };
    int view = VIEW_PUBLIC;
    if (!begin(&visit, request, ACTION_WATCH, &view, error))
        return false;
    /* The feed has them only once they are final. */
    g_autoptr(json_t) awards =
        is_early(&visit) || (icpc_is_strict(request) && !ledger_reached(&visit.ledger, "finalized"))
            ? json_array()
            : awards_of(visit_board(&visit, request), withholds(&visit, view));
    FOR_EACH_ITEM (award, awards)
        if (request->item && document_says(award, "id", request->item))
            return visit_reply(&visit, request, MHD_HTTP_OK, json_incref(award), error);
    if (request->item)
        return refuse(error, MHD_HTTP_NOT_FOUND, "there is no award '%s'", request->item);
    return visit_reply(&visit, request, MHD_HTTP_OK, g_steal_pointer(&awards), error);
}
