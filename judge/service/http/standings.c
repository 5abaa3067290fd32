#include "judge/service/http/standings.h"

#include "judge/base/fields.h"
#include "judge/base/list.h"
#include "judge/service/contest/round.h"
#include "judge/service/db/events.h"
#include "judge/service/db/problems.h"
#include "judge/service/db/rankings.h"

struct Standings {
    Service *service;
    GStrv problems;
    Scoreboard *board;
    int64_t last_event;
    Calendar *calendar; /* that the board was made for */
    int64_t expires_ms; /* when a contest's problems come in */
    Phase phase;        /* that the text tells of */
    GBytes *text;
};

Standings *standings_new(Service *service)
{
    return g_memdup2(&(Standings){ service }, sizeof(Standings));
}

static void forget(Standings *standings)
{
    g_clear_pointer(&standings->problems, g_strfreev);
    g_clear_pointer(&standings->board, scoreboard_free);
    g_clear_pointer(&standings->text, g_bytes_unref);
    g_clear_pointer(&standings->calendar, calendar_unref);
}

void standings_free(Standings *standings)
{
    forget(standings);
    g_free(standings);
}

/* Without a round, every problem counts that anybody may see. */
static GStrv list_problems(Standings *standings, const Calendar *calendar, Transaction *transaction)
{
    const Listing *round = calendar_round(calendar);
    int64_t now_ms = database_now_ms();
    standings->expires_ms = NEVER;
    if (round)
        return g_strdupv(round->problems);
    FOR_EACH (const Listing *, listing, calendar->listings)
        if (listing->timeline.end_ms != NEVER && listing_phase(listing, now_ms) != PHASE_ENDED)
            standings->expires_ms =
                MIN(standings->expires_ms, listing->timeline.end_ms + listing->longest_extra_ms);
    g_auto(GStrv) all = problems_slugs(transaction);
    g_autoptr(GStrvBuilder) open = g_strv_builder_new();
    for (char **slug = all; *slug; slug++)
        if (access_allows((Viewer){ ROLE_USER }, ACTION_SEE_PROBLEM, (Target){ calendar, *slug },
                          now_ms))
            g_strv_builder_add(open, *slug);
    return g_strv_builder_end(open);
}

static void catch_up(Standings *standings, Calendar *calendar, Transaction *transaction)
{
    const Listing *round = calendar_round(calendar);
    int64_t last_event = events_last_id(transaction), since = standings->last_event;
    bool is_lost = calendar != standings->calendar || last_event - since >= EVENTS_KEPT;
    g_auto(GStrv) problems = NULL;
    if (is_lost || database_now_ms() >= standings->expires_ms ||
        events_any_after(transaction, since, EVENT_PROBLEM))
        problems = list_problems(standings, calendar, transaction);
    if (problems &&
        (is_lost || !g_strv_equal((const char **)problems, (const char **)standings->problems))) {
        forget(standings);
        standings->calendar = calendar_ref(calendar);
        standings->board = scoreboard_new(&RULE_CLASSIC, NULL, problems);
        standings->problems = g_steal_pointer(&problems);
        since = -1;
    }
    if (since != last_event &&
        rankings_update(transaction, standings->board, since, round ? &round->timeline : NULL))
        g_clear_pointer(&standings->text, g_bytes_unref);
    standings->last_event = last_event;
}

static GBytes *render_row(const ScoreRow *row, bool timed)
{
    json_t *cells = json_object();
    FOR_EACH (const ScoreEntry *, entry, row->entries) {
        const Cell *cell = &entry->cell;
        json_object_set_new(
            cells, entry->problem,
            json_pack("{so so sb si si}", "score", document_number(cell->score), "minutes",
                      timed && cell->last_gain ? json_integer(cell->minutes) : json_null(),
                      "solved", cell->solved, "rejected", cell->rejected, "pending",
                      cell->pending));
    }
    g_autoptr(json_t) document =
        json_pack("{so so sI so}", "user", document_text(row->user), "score",
                  document_number(row->total.score), "penalty_minutes",
                  (json_int_t)row->total.penalty_minutes, "problems", cells);
    char *text = document_line(document);
    return g_bytes_new_take(text, strlen(text));
}

/* Ranks move all the time, so each is spliced in after the opening brace of its row. */
static GBytes *render(const Standings *standings, int64_t now_ms)
{
    const Listing *round = calendar_round(standings->calendar);
    g_autoptr(json_t) head =
        json_pack("{so so s[]}", "round", round_to_json(round, now_ms), "problems",
                  document_texts((const char *const *)standings->problems), "entries");
    g_autofree char *line = document_line(head);
    GString *text = g_string_new_len(line, (gssize)(strlen(line) - strlen("]}")));
    const GPtrArray *rows = scoreboard_rank(standings->board);
    FOR_EACH (ScoreRow *, row, rows) {
        if (!row->rendered)
            row->rendered = render_row(row, round != NULL);
        char opening[48];
        g_snprintf(opening, sizeof opening, "%s{\"rank\":%zu,", row_index ? "," : "", row->rank);
        size_t length = 0;
        const char *members = g_bytes_get_data(row->rendered, &length);
        g_string_append_len(g_string_append(text, opening), members + 1, (gssize)length - 1);
    }
    return g_string_free_to_bytes(g_string_append(text, "]}\n"));
}

GBytes *standings_text(Standings *standings, GError **error)
{
    Service *service = standings->service;
    Transaction *transaction = transaction_begin(service->database, TRANSACTION_READ);
    g_autoptr(Calendar) calendar = keeper_calendar(service->keeper);
    const Listing *round = calendar_round(calendar);
    catch_up(standings, calendar, transaction);
    if (!transaction_commit(&transaction, error)) {
        forget(standings);
        return NULL;
    }
    int64_t now_ms = database_now_ms();
    Phase phase = round ? timeline_phase(round->timeline, 0, now_ms) : PHASE_ENDED;
    if (!standings->text || phase != standings->phase) {
        g_bytes_unref(standings->text);
        standings->text = render(standings, now_ms);
        standings->phase = phase;
        service->counters.standings_builds++;
    }
    return g_bytes_ref(standings->text);
}
