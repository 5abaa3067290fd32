#include "judge/service/http/intake.h"

#include "judge/base/list.h"
#include "judge/base/text.h"
#include "judge/contest/times.h"
#include "judge/engine/model/submitted_outputs.h"
#include "judge/service/db/entries.h"
#include "judge/service/http/handlers.h"
#include "judge/service/keeper/amend.h"
#include "judge/service/keeper/languages.h"
#include "judge/service/keeper/people.h"

bool intake_languages(Request *request, const char *slug, GStrv *taken, GError **error)
{
    Transaction *transaction = request_begin(request, TRANSACTION_READ);
    *taken = problems_languages(transaction, slug);
    return transaction_commit(&transaction, error);
}

bool intake_takes_outputs(char *const *taken)
{
    return taken && g_strcmp0(taken[0], OUTPUTS_LANGUAGE) == 0;
}

bool check_offered(const Request *request, const Language *language, GError **error)
{
    if (!g_ptr_array_find((GPtrArray *)request->service->offered, language, NULL))
        return fail(error, ERROR_INPUT,
                    "%s may start processes, so it is off unless judged is started with "
                    "--allow-languages %s",
                    language->title, language->name);
    return true;
}

bool intake_check_program(Request *request, const Intake *intake, char *const *taken,
                          GError **error)
{
    if (!check_offered(request, intake->language, error) ||
        !language_check_taken(intake->language, taken, intake->problem, error))
        return false;
    g_autoptr(Source) source = source_from_bytes(intake->language, "source", intake->source, error);
    return source != NULL;
}

bool check_room_in_queue(const Request *request, Transaction *transaction, GError **error)
{
    return request_may(request, ACTION_ADMINISTER, (Target){ 0 }) ||
           jobs_count_own(transaction, request->viewer.user) < MAX_WAITING_JOBS ||
           refuse(error, MHD_HTTP_TOO_MANY_REQUESTS,
                  "you have %d submissions waiting; send more once some have been judged",
                  MAX_WAITING_JOBS);
}

/* How strongly a contest draws a user's submission to a problem. One that has ended for them takes
 * it as late for as long as its result would be a secret. */
typedef enum { CLAIM_NONE, CLAIM_LATE, CLAIM_RUNNING } Claim;

static Claim claim_of(const Request *request, const Listing *listing, const char *slug,
                      int64_t now_ms)
{
    Seat seat = access_seat(request->viewer, listing);
    Phase phase = timeline_phase(listing->timeline, listing_extra_ms(listing, seat.team), now_ms);
    if (seat.kind != SEAT_TEAM || phase == PHASE_BEFORE || listing_is_over(listing, now_ms) ||
        !listing_holds(listing, slug))
        return CLAIM_NONE;
    return phase == PHASE_RUNNING ? CLAIM_RUNNING : CLAIM_LATE;
}

/* While a contest runs for a team, it has no tries at its problems that cost nothing. */
static bool choose_contest(const Request *request, const Intake *intake, const char **id,
                           GError **error)
{
    int64_t now_ms = database_now_ms();
    const Listing *best = NULL, *rival = NULL;
    Claim strongest = CLAIM_NONE;
    FOR_EACH (const Listing *, listing, request->calendar->listings) {
        Claim claim = claim_of(request, listing, intake->problem, now_ms);
        if (claim == CLAIM_NONE || claim < strongest)
            continue;
        rival = claim == strongest && claim == CLAIM_RUNNING ? best : NULL;
        best = listing;
        strongest = claim;
    }
    const Listing *named = calendar_find(request->calendar, intake->contest);
    if (intake->contest &&
        (!named || !request_may(request, ACTION_WATCH, (Target){ .contest = named->id })))
        return refuse(error, MHD_HTTP_NOT_FOUND, "there is no contest '%s'", intake->contest);
    if (strongest == CLAIM_RUNNING && !intake->team &&
        (intake->is_practice ||
         (named && claim_of(request, named, intake->problem, now_ms) != CLAIM_RUNNING)))
        return refuse(error, MHD_HTTP_FORBIDDEN,
                      "%s is a problem of %s, which is running; submit it there", intake->problem,
                      best->id);
    if (!named && rival && !rival->is_round && !best->is_round)
        return fail(error, ERROR_INPUT, "%s is in both %s and %s; name the contest",
                    intake->problem, rival->id, best->id);
    best = named ? named : intake->is_practice ? NULL : rival && rival->is_round ? rival : best;
    *id = best ? best->id : NULL;
    return true;
}

static bool check_limits(const Ledger *ledger, const char *team, const char *slug, GError **error)
{
    const Contest *contest = ledger->contest;
    if (!contest->max_submissions && !contest->max_per_problem && !contest->interval_ms)
        return true;
    EntryCounts counts = entries_count(ledger, team, slug);
    int64_t wait_ms = counts.last_ms + contest->interval_ms - ledger->now_ms;
    if (contest->max_submissions && counts.total >= contest->max_submissions)
        return refuse(error, MHD_HTTP_FORBIDDEN, "you have used all %d submissions of this contest",
                      (int)contest->max_submissions);
    if (contest->max_per_problem && counts.on_problem >= contest->max_per_problem)
        return refuse(error, MHD_HTTP_FORBIDDEN, "you have used all %d submissions to %s",
                      (int)contest->max_per_problem, slug);
    return !contest->interval_ms || wait_ms <= 0 ||
           refuse(error, MHD_HTTP_TOO_MANY_REQUESTS, "wait another %d s before you submit again",
                  (int)((wait_ms + 999) / 1000));
}

static json_t *find_team(const Request *request, Ledger *ledger, const Intake *intake,
                         GError **error)
{
    Seat seat = access_seat(request->viewer, calendar_find(request->calendar, ledger->contest->id));
    if (!intake->team && seat.kind != SEAT_TEAM)
        return refuse_null(error, MHD_HTTP_FORBIDDEN, "you are not a team in %s",
                           ledger->contest->name);
    g_autoptr(json_t) team = intake->team ? ledger_get(ledger, "teams", intake->team)
                                          : people_team(ledger, seat.team, request->user_name);
    if (!team)
        return fail_null(error, ERROR_INPUT, "team_id: there is no team '%s'", intake->team);
    if (document_flag_at(team, "disqualified"))
        return refuse_null(error, MHD_HTTP_FORBIDDEN, "%s has been disqualified",
                           document_string_at(team, "name"));
    ledger_put(ledger, "teams", json_incref(team));
    return g_steal_pointer(&team);
}

static bool enter(const Request *request, Ledger *ledger, int64_t id, const Intake *intake,
                  GError **error)
{
    if (!ledger_reached(ledger, "started"))
        return refuse(error, MHD_HTTP_FORBIDDEN, "%s has not started", ledger->contest->name);
    g_autoptr(json_t) team =
        amend_check_open(ledger, error) ? find_team(request, ledger, intake, error) : NULL;
    if (!team)
        return false;
    g_autoptr(json_t) problems = ledger_find(ledger, "problems", "slug", intake->problem);
    if (json_array_size(problems) == 0)
        return fail(error, ERROR_INPUT, "%s is not a problem of %s", intake->problem,
                    ledger->contest->name);
    if (intake->id && ledger_has(ledger, "submissions", intake->id))
        return refuse(error, MHD_HTTP_CONFLICT, "there is a submission '%s' already", intake->id);
    g_autofree char *language_id = intake->language_id
                                       ? g_strdup(intake->language_id)
                                       : languages_admit(ledger, intake->language, error);
    int64_t at_ms = intake->at_ms ? intake->at_ms : ledger->now_ms;
    Entry entry = { document_string_at(team, "id"),
                    document_string_at(json_array_get(problems, 0), "id"),
                    language_id,
                    at_ms,
                    timeline_phase(timeline_of(ledger->contest), duration_at(team, "extra_time"),
                                   at_ms) == PHASE_ENDED,
                    intake->id,
                    intake->entry_point };
    if (!language_id ||
        (!entry.late && !intake->team && !check_limits(ledger, entry.team, intake->problem, error)))
        return false;
    entries_add(ledger, id, entry);
    return true;
}

/* It appears only in messages, and is never a path on any machine. */
static char *shown_name(const char *filename)
{
    g_autofree char *name = g_path_get_basename(filename);
    return text_shortened(name, strlen(name), NAME_MAX);
}

int64_t intake_store(Request *request, Transaction *transaction, void *data, GError **error)
{
    const Intake *intake = data;
    const char *contest = NULL;
    g_auto(Ledger) ledger = { 0 };
    if (!check_room_in_queue(request, transaction, error) ||
        !choose_contest(request, intake, &contest, error))
        return 0;
    bool enters = contest && ledger_open_now(&ledger, transaction, contest) &&
                  (intake->contest || !ledger_reached(&ledger, "finalized"));
    if (!enters && !request_may(request, ACTION_PRACTISE, (Target){ .problem = intake->problem }))
        return refuse(error, MHD_HTTP_FORBIDDEN, "%s opens for practice when its contest ends",
                      intake->problem);
    int64_t id = submissions_add(transaction, request->viewer.user, intake->problem,
                                 intake->language->name, intake->source);
    g_autofree char *filename =
        intake->filename && *intake->filename ? shown_name(intake->filename) : NULL;
    if (filename)
        submissions_set_filename(transaction, id, filename);
    if (!transaction_check(transaction, error) ||
        (enters && !enter(request, &ledger, id, intake, error)))
        return 0;
    if (!enters && ledger.contest) {
        Seat seat = access_seat(request->viewer, calendar_find(request->calendar, contest));
        entries_withhold(&ledger, id, seat.team);
    }
    submissions_announce(transaction, id);
    return id;
}
