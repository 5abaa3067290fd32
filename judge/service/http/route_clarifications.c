/* Questions, answers and announcements, for our API and the Contest API alike. */
#include "judge/base/fields.h"
#include "judge/contest/objects.h"
#include "judge/contest/times.h"
#include "judge/service/contest/audience.h"
#include "judge/service/db/contests.h"
#include "judge/service/db/feed.h"
#include "judge/service/http/contests.h"
#include "judge/service/http/handlers.h"
#include "judge/service/keeper/amend.h"
#include "judge/service/keeper/people.h"

static const char *const STOCK_ANSWERS[] = {
    "Yes.", "No.", "No comment. Please read the statement.", "The question is not valid.", NULL,
};

static bool lists(const json_t *ids, const char *id)
{
    FOR_EACH_ITEM (each, ids)
        if (g_str_equal(json_string_value(each), id))
            return true;
    return false;
}

static void add_name(const Ledger *ledger, json_t *shown, const char *key, const char *id_key)
{
    g_autoptr(json_t) team = ledger_get(ledger, "teams", document_string_at(shown, id_key));
    if (team)
        json_object_set(shown, key, json_object_get(team, "name"));
}

/* Adds ours to the Contest API's form. */
static json_t *extend(const Ledger *ledger, json_t *shown, const json_t *open)
{
    const char *id = document_string_at(shown, "id");
    g_autoptr(json_t) whole = ledger_get(ledger, "clarifications", id);
    json_object_update_new(shown, document_pick(whole, NAMES("category")));
    add_name(ledger, shown, "from", "from_team_id");
    add_name(ledger, shown, "to", "to_team_id");
    if (json_object_get(shown, "from_team_id"))
        json_object_set_new(shown, "answered", json_boolean(!lists(open, id)));
    return shown;
}

static const char *category_of(const json_t *shown)
{
    const char *problem = document_string_at(shown, "problem_id");
    const char *category = document_string_at(shown, "category");
    return *problem ? problem : *category ? category : "general";
}

bool get_clarifications(Request *request, GError **error)
{
    bool only_open = false;
    const char *category = request_argument(request, "category");
    g_auto(Visit) visit = { 0 };
    if (!request_flag(request, "unanswered", &only_open, error) ||
        !visit_begin(&visit, request, ACTION_WATCH, TRANSACTION_READ, error))
        return false;
    g_autoptr(json_t) open = contests_open_questions(&visit.ledger);
    g_autoptr(json_t) all = feed_list(&visit.ledger, "clarifications", NULL, visit.seat);
    json_t *chosen = json_array();
    FOR_EACH_ITEM (shown, all) {
        extend(&visit.ledger, shown, open);
        if ((!only_open || json_is_false(json_object_get(shown, "answered"))) &&
            (!category || g_ascii_strcasecmp(category, category_of(shown)) == 0))
            json_array_append(chosen, shown);
    }
    return visit_reply(
        &visit, request, MHD_HTTP_OK,
        json_pack("{so so*}", "clarifications", chosen, "stock_answers",
                  visit.seat.kind >= SEAT_OBSERVER ? document_texts(STOCK_ANSWERS) : NULL),
        error);
}

static bool has(json_t *body, const char *key)
{
    return node_member((Node){ .value = body }, key).value != NULL;
}

/* A team writes only in its own name, now, and to the jury. The admin may pass on anything. */
static bool sign(const Request *request, Visit *visit, json_t *draft, GError **error)
{
    Ledger *ledger = &visit->ledger;
    bool is_team = visit->seat.kind == SEAT_TEAM;
    if (!is_team && visit->seat.kind < SEAT_JUDGE)
        return refuse(error, MHD_HTTP_FORBIDDEN, "only teams and judges write in this contest");
    for (const char *const *key = NAMES("id", "time", "contest_time"); *key; key++)
        if (visit->seat.kind < SEAT_ADMIN && has(draft, *key))
            return refuse(error, MHD_HTTP_FORBIDDEN, "only the admin may set \"%s\"", *key);
    if (has(draft, "from_team_id") && visit->seat.kind < SEAT_ADMIN &&
        !(is_team && document_says(draft, "from_team_id", visit->seat.team)))
        return refuse(error, MHD_HTTP_FORBIDDEN, "you cannot write in another team's name");
    if (is_team && has(draft, "to_team_id"))
        return refuse(error, MHD_HTTP_FORBIDDEN, "a team writes only to the jury");
    if (has(draft, "from_team_id") && has(draft, "to_team_id"))
        return fail(error, ERROR_INPUT, "give \"from_team_id\" or \"to_team_id\", not both");
    if (is_team) {
        if (contests_count_questions(ledger, visit->seat.team) >= MAX_QUESTIONS)
            return refuse(error, MHD_HTTP_FORBIDDEN, "a team may ask at most %d questions",
                          MAX_QUESTIONS);
        ledger_put(ledger, "teams", people_team(ledger, visit->seat.team, request->user_name));
        json_object_set_new(draft, "from_team_id", json_string(visit->seat.team));
    }
    int64_t at_ms = ledger->now_ms;
    if (!time_read(node_key((Node){ .value = draft }, "time"), &at_ms, error))
        return false;
    ledger_stamp(ledger, draft, "", at_ms);
    if (!has(draft, "id")) {
        g_autofree char *id = ledger_next_id(ledger, "clarifications");
        json_object_set_new(draft, "id", json_string(id));
    }
    return true;
}

/* An answer is about what its question is about. */
static bool check_references(Visit *visit, json_t *message, bool again, GError **error)
{
    static const char *const references[][2] = {
        { "from_team_id", "teams" },
        { "to_team_id", "teams" },
        { "problem_id", "problems" },
        { "reply_to_id", "clarifications" },
    };
    g_autoptr(json_t) question = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(references); i++) {
        const char *id = document_string_at(message, references[i][0]);
        g_clear_pointer(&question, json_decref);
        if (*id &&
            !(question = visit_find(visit, references[i][1], id, MHD_HTTP_BAD_REQUEST, error)))
            return false;
    }
    if (question && !has(message, "problem_id") && !has(message, "category"))
        json_object_update_new(message, document_pick(question, NAMES("problem_id", "category")));
    if (again || !has(question, "from_team_id") || has(message, "from_team_id"))
        return true;
    g_autoptr(json_t) open = contests_open_questions(&visit->ledger);
    return lists(open, document_string_at(question, "id")) ||
           refuse(error, MHD_HTTP_CONFLICT,
                  "it has been answered already; to answer it again, add \"again\": true");
}

static json_t *store(Request *request, Visit *visit, json_t *body, bool again, GError **error)
{
    Ledger *ledger = &visit->ledger;
    g_autofree char *text = NULL;
    Node given = node_key((Node){ .value = body }, "text");
    if (!amend_check_open(ledger, error) || !node_require(given, error) ||
        !node_string(given, &text, error) || !sign(request, visit, body, error))
        return NULL;
    if (json_string_length(given.value) > MAX_MESSAGE_TEXT_BYTES)
        return refuse_null(error, MHD_HTTP_CONTENT_TOO_LARGE, "text: over the limit of %d KiB",
                           MAX_MESSAGE_TEXT_BYTES / KIB);
    if (!*g_strstrip(text))
        return fail_null(error, ERROR_INPUT, "text: write something");
    g_autoptr(json_t) message =
        object_read(ledger->contest, "clarifications", (Node){ .value = body }, 0, error);
    if (!message || !check_references(visit, message, again, error))
        return NULL;
    const char *id = document_string_at(message, "id");
    if (ledger_has(ledger, "clarifications", id))
        return refuse_null(error, MHD_HTTP_CONFLICT, "there is a clarification '%s' already", id);
    ledger_put(ledger, "clarifications", json_incref(message));
    events_add(visit->transaction, EVENT_CLARIFICATION,
               json_pack("{ss ss ss? sb}", "contest", ledger->contest->id, "id", id, "team_id",
                         audience_party(message), "question", has(message, "from_team_id")));
    return g_steal_pointer(&message);
}

/* Gives it in the Contest API's form. A key remembers the place in the feed that it made. */
static json_t *post(Request *request, Visit *visit, bool always_again, GError **error)
{
    g_autoptr(json_t) body =
        request_body(request,
                     NAMES("text", "problem_id", "category", "to_team_id", "reply_to_id", "again",
                           "id", "from_team_id", "time", "contest_time"),
                     error);
    bool again = always_again;
    if (!body || !node_boolean(node_key((Node){ .value = body }, "again"), &again, error) ||
        !visit_begin(visit, request, ACTION_TAKE_PART, TRANSACTION_DURABLE, error))
        return NULL;
    if (request->item)
        json_object_set_new(body, "id", document_text(request->item));
    int64_t position = request_recall(request, visit->transaction, error);
    g_autoptr(json_t) made = position == 0 ? store(request, visit, body, again, error) : NULL;
    if (position <= 0 && !made)
        return NULL;
    if (made)
        request_remember(request, visit->transaction,
                         position = feed_last(visit->transaction, request->subject));
    g_autoptr(GPtrArray) versions =
        feed_after(visit->transaction, request->subject, position - 1, 1);
    g_autoptr(json_t) shown =
        feed_list(&visit->ledger, "clarifications",
                  versions->len ? ((Version *)versions->pdata[0])->id : "", visit->seat);
    if (json_array_size(shown) || !transaction_check(visit->transaction, error))
        return json_incref(json_array_get(shown, 0));
    return refuse_null(error, MHD_HTTP_CONFLICT, "this Idempotency-Key is spent; use a new key");
}

bool post_clarification(Request *request, GError **error)
{
    g_auto(Visit) visit = { 0 };
    json_t *shown = post(request, &visit, false, error);
    g_autoptr(json_t) open = shown ? contests_open_questions(&visit.ledger) : NULL;
    return shown && visit_reply(&visit, request, MHD_HTTP_CREATED,
                                extend(&visit.ledger, shown, open), error);
}

bool icpc_post_clarification(Request *request, GError **error)
{
    g_auto(Visit) visit = { 0 };
    g_autoptr(json_t) shown = post(request, &visit, true, error);
    return shown && transaction_commit(&visit.transaction, error) &&
           icpc_reply_made(request, "clarifications", shown);
}
