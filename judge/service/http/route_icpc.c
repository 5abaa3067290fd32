/* The ICPC Contest API, version 2023-06: what it reads, and the start and the thaw. */
#include "judge/base/fields.h"
#include "judge/base/list.h"
#include "judge/contest/objects.h"
#include "judge/contest/times.h"
#include "judge/service/contest/sight.h"
#include "judge/service/db/feed.h"
#include "judge/service/http/contests.h"
#include "judge/service/http/handlers.h"
#include "judge/service/http/list_file.h"
#include "judge/service/http/streams.h"
#include "judge/service/keeper/amend.h"

/* The specification's, within which a start may not be set or moved. */
enum { START_NOTICE_MS = 30000 };

const Manners ICPC_MANNERS = { .token_advice = "send your name and password by HTTP Basic",
                               .error_key = "message",
                               .ignores_final_slash = true,
                               .is_icpc = true };

static const char *const COLLECTIONS[] = {
    "judgement-types", "languages",   "problems",   "groups", "organizations",  "teams",
    "accounts",        "submissions", "judgements", "runs",   "clarifications", NULL,
};

bool icpc_get_version(Request *request, G_GNUC_UNUSED GError **error)
{
    return reply_json(request, MHD_HTTP_OK, object_of_api());
}

bool icpc_is_strict(const Request *request)
{
    bool strict = false;
    return request_flag(request, "strict", &strict, NULL) && strict;
}

static json_t *show_contest(const Request *request, const Contest *contest)
{
    json_t *shown = sight_show(contest, "contest", contest->document, SIGHT_PUBLIC);
    if (!icpc_is_strict(request))
        sight_extend_contest(shown, contest->document);
    return shown;
}

bool icpc_get_contests(Request *request, GError **error)
{
    Transaction *transaction = request_begin(request, TRANSACTION_READ);
    json_t *contests = json_array();
    FOR_EACH (const Listing *, listing, request->calendar->listings) {
        g_auto(Ledger) ledger = { 0 };
        if (request_may(request, ACTION_WATCH, (Target){ .contest = listing->id }) &&
            ledger_open(&ledger, transaction, listing->id))
            json_array_append_new(contests, show_contest(request, ledger.contest));
    }
    return reply_json(request, MHD_HTTP_OK, transaction_yield(&transaction, contests, error));
}

bool icpc_get_contest(Request *request, GError **error)
{
    g_auto(Visit) visit = { 0 };
    return visit_begin(&visit, request, ACTION_WATCH, TRANSACTION_READ, error) &&
           visit_reply(&visit, request, MHD_HTTP_OK, show_contest(request, visit.ledger.contest),
                       error);
}

bool icpc_get_state(Request *request, GError **error)
{
    g_auto(Visit) visit = { 0 };
    return visit_begin(&visit, request, ACTION_WATCH, TRANSACTION_READ, error) &&
           visit_reply(&visit, request, MHD_HTTP_OK,
                       sight_show(visit.ledger.contest, "state", visit.ledger.state, SIGHT_PUBLIC),
                       error);
}

static void add_endpoint(json_t *endpoints, const Request *request, const Visit *visit,
                         const char *type)
{
    SeatKind kind = visit->seat.kind;
    json_t *properties = sight_properties(visit->ledger.contest, type,
                                          kind >= SEAT_OBSERVER ? SIGHT_JURY
                                          : kind == SEAT_TEAM   ? SIGHT_TEAM
                                                                : SIGHT_PUBLIC);
    if (g_str_equal(type, "contest") && !icpc_is_strict(request))
        for (const char *const *name = NAMES("shortname", "scoreboard_thaw_time"); *name; name++)
            json_array_append_new(properties, json_string(*name));
    if (json_array_size(properties))
        json_array_append_new(endpoints,
                              json_pack("{ss sO}", "type", type, "properties", properties));
    json_decref(properties);
}

bool icpc_get_access(Request *request, GError **error)
{
    g_auto(Visit) visit = { 0 };
    if (!visit_begin(&visit, request, ACTION_WATCH, TRANSACTION_READ, error))
        return false;
    json_t *endpoints = json_array();
    for (const char *const *type = OBJECT_TYPES; *type; type++)
        add_endpoint(endpoints, request, &visit, *type);
    add_endpoint(endpoints, request, &visit, "runs");
    if (request_may(request, ACTION_SEE_RANKING, (Target){ .contest = request->subject }))
        add_endpoint(endpoints, request, &visit, "scoreboard");
    SeatKind kind = visit.seat.kind;
    json_t *capabilities =
        kind == SEAT_ADMIN
            ? document_texts(NAMES("contest_start", "contest_thaw", "admin_submit", "admin_clar"))
        : kind == SEAT_TEAM ? document_texts(NAMES("team_submit", "team_clar"))
                            : json_array();
    return visit_reply(&visit, request, MHD_HTTP_OK,
                       json_pack("{so so}", "capabilities", capabilities, "endpoints", endpoints),
                       error);
}

/* The admin, judges and the users of an open contest have no stored account. */
bool icpc_get_account(Request *request, GError **error)
{
    g_auto(Visit) visit = { 0 };
    if (!visit_begin(&visit, request, ACTION_WATCH, TRANSACTION_READ, error))
        return false;
    g_autoptr(json_t) accounts = ledger_list(&visit.ledger, "accounts");
    FOR_EACH_ITEM (account, accounts)
        if (document_integer_at(account, "user") == request->viewer.user)
            return visit_reply(&visit, request, MHD_HTTP_OK,
                               sight_show(visit.ledger.contest, "accounts", account, SIGHT_TEAM),
                               error);
    if (visit.seat.kind == SEAT_NONE)
        return refuse(error, MHD_HTTP_NOT_FOUND, "you have no account in this contest");
    return visit_reply(&visit, request, MHD_HTTP_OK,
                       json_pack("{so ss ss ss*}", "id",
                                 json_sprintf("user-%" G_GINT64_FORMAT, request->viewer.user),
                                 "username", request->user_name, "type",
                                 SEAT_NAMES[visit.seat.kind], "team_id",
                                 *visit.seat.team ? visit.seat.team : NULL),
                       error);
}

typedef struct {
    ListFile file;
    json_t *wanted; /* the arguments that name an id */
} Selection;

static enum MHD_Result note_filter(void *wanted, G_GNUC_UNUSED enum MHD_ValueKind kind,
                                   const char *key, const char *value)
{
    if (g_str_has_suffix(key, "_id") || g_str_equal(key, "id"))
        json_object_set_new(wanted, key, document_text(value ? value : ""));
    return MHD_YES;
}

/* Only what the viewer is shown can select an object. An empty value stands for null. */
static void select_object(void *data, const char *text)
{
    Selection *selection = data;
    g_autoptr(json_t) object =
        json_object_size(selection->wanted) ? json_loads(text, JSON_ALLOW_NUL, NULL) : NULL;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (selection->wanted, key, value)
        if (!g_str_equal(document_string_at(object, key), json_string_value(value)))
            return;
    list_file_add(&selection->file, text);
}

static bool begin_collection(Visit *visit, Request *request, GError **error)
{
    return visit_begin(visit, request, ACTION_WATCH, TRANSACTION_READ, error) &&
           (g_strv_contains(COLLECTIONS, request->item) ||
            refuse(error, MHD_HTTP_NOT_FOUND, "there is no endpoint '%s'", request->item));
}

bool icpc_get_collection(Request *request, GError **error)
{
    g_auto(Visit) visit = { 0 };
    g_autoptr(json_t) wanted = json_object();
    Selection selection = { .wanted = wanted };
    if (!begin_collection(&visit, request, error) || !list_file_open(&selection.file, error))
        return false;
    MHD_get_connection_values(request->connection, MHD_GET_ARGUMENT_KIND, note_filter, wanted);
    list_file_write(&selection.file, "[");
    feed_objects(&visit.ledger, request->item, NULL, visit.seat, select_object, &selection);
    list_file_write(&selection.file, "]\n");
    g_auto(ListFile) file = selection.file;
    return transaction_commit(&visit.transaction, error) && list_file_reply(&file, request, error);
}

bool icpc_get_object(Request *request, GError **error)
{
    g_auto(Visit) visit = { 0 };
    if (!begin_collection(&visit, request, error))
        return false;
    g_autoptr(json_t) found = feed_list(&visit.ledger, request->item, request->part, visit.seat);
    return transaction_commit(&visit.transaction, error) &&
           (reply_json(request, MHD_HTTP_OK, json_incref(json_array_get(found, 0))) ||
            refuse(error, MHD_HTTP_NOT_FOUND, "'%s' is not among the %s", request->part,
                   request->item));
}

bool icpc_get_feed(Request *request, GError **error)
{
    g_auto(Visit) visit = { 0 };
    if (!visit_begin(&visit, request, ACTION_WATCH, TRANSACTION_READ, error))
        return false;
    FeedPlace place = { .seat = visit.seat, .strict = icpc_is_strict(request), .follows = true };
    const char *token = request_argument(request, "since_token");
    if (request_argument(request, "since_id") ||
        (token && !feed_place_read(&place, token, feed_last(visit.transaction, request->subject))))
        return fail(error, ERROR_INPUT,
                    "since_token must be the token of an event of this contest");
    if (!request_flag(request, "stream", &place.follows, error) ||
        !transaction_commit(&visit.transaction, error) ||
        !streams_open(
            request->service->streams, request,
            (Subscription){ .last_seen = -1, .contest = request->subject, .place = place }, error))
        return false;
    reply_header(request, MHD_HTTP_HEADER_CONTENT_TYPE, "application/x-ndjson");
    return true;
}

static bool check_start(const Ledger *ledger, int64_t start_ms, GError **error)
{
    int64_t earliest_ms = ledger->now_ms + START_NOTICE_MS;
    if (timeline_of(ledger->contest).start_ms < earliest_ms)
        return refuse(error, MHD_HTTP_FORBIDDEN, "the contest has started, or starts within 30 s");
    return !start_ms || start_ms >= earliest_ms ||
           refuse(error, MHD_HTTP_FORBIDDEN, "the start must be at least 30 s away");
}

bool icpc_patch_contest(Request *request, GError **error)
{
    g_autoptr(json_t) body = request_body(
        request, NAMES("id", "start_time", "countdown_pause_time", "scoreboard_thaw_time"), error);
    Node root = { .value = body };
    bool starts = json_object_get(body, "start_time") != NULL;
    int64_t at_ms = 0;
    g_auto(Visit) visit = { 0 };
    if (!body || !visit_begin(&visit, request, ACTION_ORGANISE, TRANSACTION_DURABLE, error) ||
        !time_read(node_key(root, starts ? "start_time" : "scoreboard_thaw_time"), &at_ms, error))
        return false;
    if (!document_says(body, "id", request->subject) ||
        (starts ? json_object_get(body, "scoreboard_thaw_time") != NULL : !at_ms))
        return fail(
            error, ERROR_INPUT,
            "give the contest's \"id\", and one of \"start_time\" and \"scoreboard_thaw_time\"");
    if (at_ms && node_member(root, "countdown_pause_time").value)
        return fail(error, ERROR_INPUT, "countdown_pause_time goes only with a null start_time");
    Ledger *ledger = &visit.ledger;
    if (starts && !check_start(ledger, at_ms, error))
        return false;
    if (!starts && ledger_reached(ledger, "thawed"))
        return refuse(error, MHD_HTTP_FORBIDDEN, "the scoreboard has already been thawed");
    if (!amend_settings(ledger, body, error) ||
        !visit_log(&visit, request, starts ? "change" : "thaw", NULL, body, error) ||
        !visit_commit_setup(&visit, request, error)) {
        if (refusal_status(*error) == MHD_HTTP_CONFLICT)
            (*error)->code = MHD_HTTP_FORBIDDEN;
        return false;
    }
    if (!starts && ledger->contest->thaw_ms == at_ms)
        return reply_bytes(request, MHD_HTTP_NO_CONTENT, "application/json", g_bytes_new(NULL, 0));
    return reply_json(request, MHD_HTTP_OK, show_contest(request, ledger->contest));
}

bool icpc_reply_made(Request *request, const char *type, json_t *shown)
{
    g_autofree char *location = g_strdup_printf("/api/contests/%s/%s/%s", request->subject, type,
                                                document_string_at(shown, "id"));
    if (!reply_json(request, MHD_HTTP_CREATED, json_incref(shown)))
        return false;
    reply_header(request, MHD_HTTP_HEADER_LOCATION, location);
    return true;
}

/* DOMjudge's submit client prints a link to here. */
bool get_team_submission(Request *request, G_GNUC_UNUSED GError **error)
{
    g_autofree char *location =
        g_strdup_printf("../../#/submissions/%" G_GINT64_FORMAT, request_subject_id(request));
    reply_bytes(request, MHD_HTTP_FOUND, "text/plain", g_bytes_new(NULL, 0));
    reply_header(request, MHD_HTTP_HEADER_LOCATION, location);
    return true;
}
