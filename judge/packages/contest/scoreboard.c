#include "judge/packages/contest/scoreboard.h"

#include "judge/base/fields.h"
#include "judge/contest/times.h"

/* What the files leave out follows from the clock. */
static json_t *state_of(const json_t *given, const Contest *contest, bool frozen)
{
    int64_t end_ms = contest->start_ms + contest->duration_ms;
    const struct {
        const char *key;
        int64_t ms;
        bool is_shown;
    } steps[] = {
        { "started", contest->start_ms, true },
        { "frozen", contest->freeze_ms ? end_ms - contest->freeze_ms : 0, true },
        { "ended", end_ms, true },
        { "thawed", 0, !frozen },
        { "finalized", 0, true },
        { "end_of_updates", 0, !frozen },
    };
    bool by_clock = contest->start_ms && !json_object_size(given);
    json_t *state = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        int64_t ms = by_clock && steps[i].ms <= g_get_real_time() / 1000
                         ? steps[i].ms
                         : time_at(given, steps[i].key);
        json_object_set_new(state, steps[i].key,
                            ms && steps[i].is_shown ? document_time(ms) : json_null());
    }
    return state;
}

json_t *scoreboard_of_bundle(const json_t *bundle, Board *board, BoardView view)
{
    const Contest *contest = board_contest(board);
    json_t *state = state_of(json_object_get(bundle, "state"), contest, view.frozen);
    int64_t start_ms = contest->start_ms ? contest->start_ms : g_get_real_time() / 1000;
    int64_t since_ms = 0;
    if (contest->start_ms && json_is_string(json_object_get(state, "ended")))
        since_ms = contest->duration_ms;
    FOR_EACH_ITEM (submission, json_object_get(bundle, "submissions"))
        since_ms = MAX(since_ms, duration_at(submission, "contest_time"));
    g_autoptr(GBytes) rows = board_rows(board, view);
    return json_pack("{so so so so}", "time", document_time(start_ms + since_ms), "contest_time",
                     duration_to_json(since_ms), "state", state, "rows",
                     json_loadb(g_bytes_get_data(rows, NULL), g_bytes_get_size(rows), 0, NULL));
}
