/* Listing, making and changing contests. */
#include "judge/base/fields.h"
#include "judge/base/list.h"
#include "judge/contest/bundle.h"
#include "judge/contest/times.h"
#include "judge/service/contest/password.h"
#include "judge/service/db/contests.h"
#include "judge/service/http/contests.h"
#include "judge/service/http/credentials.h"
#include "judge/service/http/handlers.h"
#include "judge/service/keeper/amend.h"
#include "judge/service/keeper/languages.h"
#include "judge/service/keeper/setup.h"

#include <malloc.h>

bool get_contests(Request *request, GError **error)
{
    Transaction *transaction = request_begin(request, TRANSACTION_READ);
    json_t *contests = json_array();
    FOR_EACH (const Listing *, listing, request->calendar->listings) {
        g_auto(Ledger) ledger = { 0 };
        if (request_may(request, ACTION_WATCH, (Target){ .contest = listing->id }) &&
            ledger_open(&ledger, transaction, listing->id))
            json_array_append_new(contests, contest_summary(request, &ledger, listing));
    }
    json_t *list =
        json_pack("{so so}", "now", document_time(database_now_ms()), "contests", contests);
    return reply_json(request, MHD_HTTP_OK, transaction_yield(&transaction, list, error));
}

static bool reply_summary(Visit *visit, Request *request, GError **error)
{
    return visit_reply(visit, request, MHD_HTTP_OK,
                       contest_summary(request, &visit->ledger, visit->listing), error);
}

/* The workspace is looked at again, since a problem may have just been put there. */
static bool check_problems(Request *request, const json_t *problems, const json_t *absent,
                           GError **error)
{
    FOR_EACH_ITEM (problem, problems) {
        const char *slug = json_is_string(problem) ? json_string_value(problem)
                           : *document_string_at(problem, "slug")
                               ? document_string_at(problem, "slug")
                               : document_string_at(problem, "id");
        bool excused = false;
        FOR_EACH_ITEM (each, absent)
            excused |= g_strcmp0(json_string_value(each), slug) == 0;
        g_autoptr(GError) unknown = NULL;
        if (excused || find_problem(request, slug, &(ProblemFacts){ 0 }, NULL))
            continue;
        catalog_reread(request->service->catalog, slug, false);
        if (!find_problem(request, slug, &(ProblemFacts){ 0 }, &unknown))
            return fail(error, ERROR_INPUT, "problems[%zu]: %s", problem_index, unknown->message);
    }
    return true;
}

static GStrv hash_passwords(const json_t *accounts, bool dry_run, GError **error)
{
    g_autofree const char **passwords = g_new0(const char *, json_array_size(accounts) + 1);
    FOR_EACH_ITEM (account, accounts)
        passwords[account_index] = dry_run ? "" : document_string_at(account, "password");
    return password_hash_all(passwords, error);
}

static void tell_of_accounts(const Request *request, const json_t *accounts, json_t *summary)
{
    json_t *users = json_array(), *notices = json_array();
    size_t replaced = 0;
    FOR_EACH_ITEM (account, accounts) {
        const char *token = document_string_at(account, "token");
        if (*token)
            json_array_append_new(
                users,
                credentials_show(request, document_string_at(account, "username"), token, ""));
        else
            replaced += *document_string_at(account, "password") != '\0';
    }
    if (replaced)
        json_array_append_new(
            notices, json_sprintf("%zu of its accounts were users already, and now have the "
                                  "package's passwords",
                                  replaced));
    json_object_update_new(summary, json_pack("{so so}", "users", users, "notices", notices));
}

static bool make_contest(Request *request, GError **error)
{
    bool dry_run = false;
    g_autoptr(json_t) raw = request_body(request, NULL, error);
    g_autoptr(json_t) absent = json_incref(json_object_get(raw, "absent"));
    g_autoptr(json_t) bundle =
        raw && request_flag(request, "dry_run", &dry_run, error) ? bundle_take(raw, error) : NULL;
    g_clear_pointer(&raw, json_decref);
    if (!bundle || !check_problems(request, json_object_get(bundle, "problems"), absent, error))
        return false;
    const json_t *accounts = json_object_get(bundle, "accounts");
    g_auto(GStrv) hashes = hash_passwords(accounts, dry_run, error);
    if (!hashes)
        return false;
    g_auto(Visit) visit = { request_begin(request, TRANSACTION_DURABLE) };
    if (!setup_contest(&visit.ledger, visit.transaction, bundle, hashes, request->service->offered,
                       error) ||
        !visit_log(&visit, request, "create", NULL, NULL, error) ||
        (!dry_run && !visit_commit_setup(&visit, request, error)))
        return false;
    g_autoptr(json_t) summary = contest_summary(request, &visit.ledger, visit.listing);
    tell_of_accounts(request, dry_run ? NULL : accounts, summary);
    return transaction_check(visit.transaction, error) &&
           reply_json(request, MHD_HTTP_CREATED, g_steal_pointer(&summary));
}

/* What a large contest has needed would otherwise stay with this thread. */
bool post_contest(Request *request, GError **error)
{
    bool made = make_contest(request, error);
    malloc_trim(0);
    return made;
}

/* An extension whose reply was lost must not be made twice. */
static bool change(Request *request, const char *act, json_t *changes, GError **error)
{
    json_t *problems = json_object_get(changes, "problems");
    g_auto(Visit) visit = { 0 };
    if (!visit_begin(&visit, request, problems ? ACTION_ADMINISTER : ACTION_ORGANISE,
                     TRANSACTION_DURABLE, error))
        return false;
    Ledger *ledger = &visit.ledger;
    int64_t earlier = request_recall(request, visit.transaction, error);
    if (earlier)
        return earlier > 0 && reply_summary(&visit, request, error);
    request_remember(request, visit.transaction, 1);
    return amend_settings(ledger, changes, error) &&
           (!problems || amend_problems(ledger, problems, error)) &&
           (!json_object_get(changes, "languages") ||
            languages_settle(ledger, request->service->offered, error)) &&
           visit_log(&visit, request, act, NULL, changes, error) &&
           visit_commit_setup(&visit, request, error) && reply_summary(&visit, request, error);
}

bool patch_contest(Request *request, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)CONTEST_KEYS);
    g_strv_builder_add_many(builder, "problems", "extend", "reason", NULL);
    g_auto(GStrv) keys = g_strv_builder_end(builder);
    g_autoptr(json_t) changes = request_body(request, (const char *const *)keys, error);
    const json_t *problems = json_object_get(changes, "problems");
    return changes &&
           (!request_may(request, ACTION_ADMINISTER, (Target){ 0 }) ||
            check_problems(request, problems, NULL, error)) &&
           change(request, "change", changes, error);
}

/* These two look at the clock first, and change nothing if it has been done. */
bool post_freeze(Request *request, GError **error)
{
    g_auto(Visit) visit = { 0 };
    if (!visit_begin(&visit, request, ACTION_ORGANISE, TRANSACTION_READ, error))
        return false;
    Timeline timeline = visit.listing->timeline;
    if (timeline_is_frozen(timeline, visit.ledger.now_ms))
        return reply_summary(&visit, request, error);
    if (timeline_phase(timeline, 0, visit.ledger.now_ms) != PHASE_RUNNING)
        return refuse(error, MHD_HTTP_CONFLICT, "only a running contest can be frozen");
    g_autoptr(json_t) changes = json_pack("{so}", "scoreboard_freeze_duration",
                                          duration_to_json(timeline.end_ms - visit.ledger.now_ms));
    visit_clear(&visit);
    return change(request, "freeze", changes, error);
}

bool post_thaw(Request *request, GError **error)
{
    g_auto(Visit) visit = { 0 };
    if (!visit_begin(&visit, request, ACTION_ORGANISE, TRANSACTION_READ, error))
        return false;
    if (listing_is_over(visit.listing, visit.ledger.now_ms))
        return reply_summary(&visit, request, error);
    g_autoptr(json_t) changes = json_pack("{ss}", "scoreboard_thaw_time", "now");
    visit_clear(&visit);
    return change(request, "thaw", changes, error);
}

static bool check_finished(Visit *visit, Board *board, GError **error)
{
    const char *example = NULL;
    size_t pending = board_pending(board, &example);
    g_autoptr(json_t) open = contests_open_questions(&visit->ledger);
    if (listing_phase(visit->listing, visit->ledger.now_ms) != PHASE_ENDED)
        return refuse(error, MHD_HTTP_CONFLICT, "the contest has not ended for every team");
    if (pending)
        return refuse(error, MHD_HTTP_CONFLICT,
                      "submissions with no verdict or with JE: %zu, such as %s; wait for them, or "
                      "rejudge, override or ignore them",
                      pending, example);
    return json_array_size(open) == 0 ||
           refuse(error, MHD_HTTP_CONFLICT, "questions with no answer: %zu, such as %s",
                  json_array_size(open), json_string_value(json_array_get(open, 0)));
}

/* The board follows only what has been committed, so the state is advanced after it is read. */
bool post_finalize(Request *request, GError **error)
{
    g_auto(Visit) visit = { 0 };
    if (!visit_begin(&visit, request, ACTION_ORGANISE, TRANSACTION_READ, error))
        return false;
    visit_board(&visit, request);
    visit_clear(&visit);
    visit.transaction = request_begin(request, TRANSACTION_DURABLE);
    if (!ledger_open(&visit.ledger, visit.transaction, request->subject))
        return refuse(error, MHD_HTTP_NOT_FOUND, "there is no contest '%s'", request->subject);
    if (ledger_reached(&visit.ledger, "finalized"))
        return reply_summary(&visit, request, error);
    Board *board = visit_board(&visit, request);
    if (!check_finished(&visit, board, error))
        return false;
    if (contests_are_being_judged(&visit.ledger))
        return refuse(error, MHD_HTTP_CONFLICT, "a rejudge has not finished; wait for it");
    ledger_advance(&visit.ledger, 0);
    setup_finalize(&visit.ledger, board, visit.ledger.now_ms);
    return visit_log(&visit, request, "finalize", NULL, NULL, error) &&
           visit_commit_setup(&visit, request, error) && reply_summary(&visit, request, error);
}

bool delete_contest(Request *request, GError **error)
{
    g_auto(Visit) visit = { 0 };
    if (!visit_begin(&visit, request, ACTION_ADMINISTER, TRANSACTION_DURABLE, error))
        return false;
    if (visit.listing->is_round)
        return refuse(error, MHD_HTTP_CONFLICT,
                      "to drop the round, restart judged without --round");
    if (!contests_delete(&visit.ledger))
        return transaction_check(visit.transaction, error) &&
               refuse(error, MHD_HTTP_CONFLICT, "people have submitted to it, so it must stay");
    return visit_commit_setup(&visit, request, error) &&
           reply_json(request, MHD_HTTP_OK,
                      json_pack("{ss sb}", "id", request->subject, "deleted", true));
}

static bool set_virtual_start(Request *request, bool starts, GError **error)
{
    g_auto(Visit) visit = { 0 };
    if (!visit_begin(&visit, request, ACTION_TAKE_PART, TRANSACTION_DURABLE, error))
        return false;
    const Ledger *ledger = &visit.ledger;
    if (!listing_is_over(visit.listing, ledger->now_ms))
        return refuse(error, MHD_HTTP_CONFLICT,
                      "you can take a contest on your own clock once it has ended and thawed");
    int64_t started_ms = contests_virtual_start(ledger, request->viewer.user);
    if (!starts || started_ms + ledger->contest->duration_ms <= ledger->now_ms)
        contests_set_virtual_start(ledger, request->viewer.user, starts ? ledger->now_ms : 0);
    return reply_summary(&visit, request, error);
}

bool post_virtual(Request *request, GError **error)
{
    return set_virtual_start(request, true, error);
}

bool delete_virtual(Request *request, GError **error)
{
    return set_virtual_start(request, false, error);
}
