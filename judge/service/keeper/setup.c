#include "judge/service/keeper/setup.h"

#include "judge/base/fields.h"
#include "judge/contest/awards.h"
#include "judge/contest/bundle.h"
#include "judge/contest/times.h"
#include "judge/net/refusal.h"
#include "judge/service/db/contests.h"
#include "judge/service/db/entries.h"
#include "judge/service/db/submissions.h"
#include "judge/service/keeper/amend.h"
#include "judge/service/keeper/languages.h"
#include "judge/service/keeper/people.h"

void setup_finalize(Ledger *ledger, Board *board, int64_t finalized_ms)
{
    g_autoptr(json_t) awards = awards_of(board, false);
    g_autoptr(json_t) frozen = awards_of(board, true);
    ledger_put_awards(ledger, awards, frozen);
    ledger_advance(ledger, finalized_ms);
}

/* When its last team is done. */
static int64_t last_end(const json_t *bundle)
{
    const json_t *contest = json_object_get(bundle, "contest");
    int64_t start_ms = time_at(contest, "start_time"), extra_ms = 0;
    FOR_EACH_ITEM (team, json_object_get(bundle, "teams"))
        extra_ms = MAX(extra_ms, duration_at(team, "extra_time"));
    return start_ms ? start_ms + duration_at(contest, "duration") + extra_ms : NEVER;
}

/* When a package says that something followed the end; 0 if it does not, or if it has since been
 * given a later start. */
static int64_t after_end(const json_t *bundle, const char *part, const char *key)
{
    int64_t start_ms = time_at(json_object_get(bundle, "contest"), "start_time");
    int64_t at_ms = time_at(json_object_get(bundle, part), key);
    return start_ms && at_ms >= start_ms ? MAX(at_ms, last_end(bundle)) : 0;
}

static Contest *read_settings(const json_t *bundle, GError **error)
{
    g_autoptr(json_t) settings = json_copy(json_object_get(bundle, "contest"));
    int64_t thaw_ms = after_end(bundle, "state", "thawed");
    thaw_ms = thaw_ms ? thaw_ms : after_end(bundle, "contest", "scoreboard_thaw_time");
    json_object_set_new(settings, "scoreboard_thaw_time",
                        thaw_ms ? document_time(thaw_ms) : json_null());
    return contest_read((Node){ .value = settings }, error);
}

/* Who may see an answer depends on its question, which a package may list after it. */
static void put_without_later_questions(Ledger *ledger, const json_t *clarifications)
{
    FOR_EACH_ITEM (clarification, clarifications) {
        json_t *first = json_copy(clarification);
        if (!ledger_has(ledger, "clarifications", document_string_at(first, "reply_to_id")))
            json_object_del(first, "reply_to_id");
        ledger_put(ledger, "clarifications", first);
    }
}

static void put_list(Ledger *ledger, const char *type, const json_t *list)
{
    if (g_str_equal(type, "clarifications"))
        put_without_later_questions(ledger, list);
    FOR_EACH_ITEM (object, list) {
        g_autoptr(GBytes) zip = document_bytes_at(object, "data");
        json_object_del(object, "data");
        if (zip) {
            entries_import_files(ledger, document_string_at(object, "id"), zip);
            json_object_set_new(object, "has_files", json_true());
        }
        if (g_str_equal(type, "problems"))
            contests_complete_problem(ledger->transaction, object);
        ledger_put(ledger, type, json_incref(object));
    }
}

bool setup_contest(Ledger *ledger, Transaction *transaction, json_t *bundle, char *const *hashes,
                   const GPtrArray *offered, GError **error)
{
    Contest *contest = read_settings(bundle, error);
    if (!contest)
        return false;
    if (!ledger_create(ledger, transaction, contest))
        return transaction_check(transaction, error) &&
               refuse(error, 409, "there is a contest '%s' already; choose another id",
                      contest->id);
    ledger_advance(ledger, 0);
    for (const char *const *type = BUNDLE_LISTS; *type; type++) {
        json_t *list = json_object_get(bundle, *type);
        if (!g_str_equal(*type, "accounts"))
            put_list(ledger, *type, list);
        else if (!people_enrol(ledger, list, hashes, error))
            return false;
    }
    if (!languages_settle(ledger, offered, error))
        return false;
    int64_t finalized_ms = after_end(bundle, "state", "finalized");
    if (!finalized_ms || finalized_ms > ledger->now_ms)
        return true;
    g_autoptr(Board) board = board_of_bundle(bundle, error);
    if (board)
        setup_finalize(ledger, board, finalized_ms);
    return board != NULL;
}

static void adopt(Ledger *ledger, const json_t *stray, const Listing *listing,
                  const GPtrArray *offered)
{
    Transaction *transaction = ledger->transaction;
    int64_t id = document_integer_at(stray, "id");
    const char *name = document_string_at(stray, "language");
    const Language *known = language_named(offered, name, NULL);
    const Language gone = { (char *)name, (char *)name };
    g_autofree char *language_id = languages_admit(ledger, known ? known : &gone, NULL);
    g_autoptr(json_t) problems =
        ledger_find(ledger, "problems", "slug", document_string_at(stray, "problem"));
    Seat seat = listing_seat(listing, document_integer_at(stray, "user"));
    if (!language_id || seat.kind != SEAT_TEAM)
        return;
    ledger_put(ledger, "teams", people_team(ledger, seat.team, document_string_at(stray, "name")));
    entries_add(ledger, id,
                (Entry){ seat.team, document_string_at(json_array_get(problems, 0), "id"),
                         language_id, document_integer_at(stray, "at_ms") });
    g_autoptr(Report) report =
        document_flag_at(stray, "judged") ? submissions_report(transaction, id) : NULL;
    if (report)
        entries_follow(transaction, id, report, false);
}

/* The file wins over what was changed through the API only when the file itself has changed. */
static bool follow_file(Ledger *ledger, const json_t *bundle, GError **error)
{
    g_autoptr(json_t) settings = json_copy(ledger->contest->document);
    const json_t *file = json_object_get(bundle, "contest");
    json_object_update_new(settings, document_pick(file, NAMES("name", "duration")));
    if (!ledger_reached(ledger, "started"))
        json_object_update_new(settings, document_pick(file, NAMES("start_time")));
    int64_t freeze_ms =
        amend_fit_freeze(ledger, duration_at(file, "duration"), ledger->contest->freeze_ms);
    json_object_set_new(settings, "scoreboard_freeze_duration", duration_to_json(freeze_ms));
    Contest *contest = contest_read((Node){ .value = settings }, error);
    if (!contest)
        return false;
    ledger_set_contest(ledger, contest);
    g_autoptr(json_t) old = ledger_list(ledger, "problems");
    g_autoptr(json_t) kept = json_object();
    FOR_EACH_ITEM (problem, json_object_get(bundle, "problems"))
        json_object_set(kept, document_string_at(problem, "id"), problem);
    FOR_EACH_ITEM (problem, old)
        if (!json_object_get(kept, document_string_at(problem, "id")))
            entries_drop_problem(ledger, document_string_at(problem, "id"));
    put_list(ledger, "problems", json_object_get(bundle, "problems"));
    entries_review_lateness(ledger);
    ledger_advance(ledger, 0);
    return true;
}

bool setup_round(Database *database, json_t *bundle, const GPtrArray *offered, GError **error)
{
    g_autoptr(Transaction) transaction = transaction_begin(database, TRANSACTION_WRITE);
    g_auto(Ledger) ledger = { 0 };
    const char *id = bundle ? document_string_at(json_object_get(bundle, "contest"), "id") : NULL;
    g_autoptr(json_t) file = json_deep_copy(bundle);
    bool existed = id && ledger_open_now(&ledger, transaction, id);
    if (id && !existed && !setup_contest(&ledger, transaction, bundle, NULL, offered, error))
        return false;
    bool changed = contests_choose_round(transaction, id, file);
    if (id && !ledger_reached(&ledger, "finalized")) {
        if (existed && changed && !follow_file(&ledger, bundle, error))
            return false;
        g_autoptr(Listing) listing = ledger_listing(&ledger);
        g_autoptr(json_t) strays = entries_strays(&ledger, listing->problems);
        FOR_EACH_ITEM (stray, strays)
            adopt(&ledger, stray, listing, offered);
    }
    return transaction_commit(&transaction, error);
}
