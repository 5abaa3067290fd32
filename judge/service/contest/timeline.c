#include "judge/service/contest/timeline.h"

#include "judge/base/fields.h"

const char *const PHASE_NAMES[] = { "before", "running", "ended", NULL };

Timeline timeline_of(const Contest *contest)
{
    Timeline timeline = { NEVER, NEVER, NEVER, NEVER };
    if (!contest->start_ms)
        return timeline;
    timeline.start_ms = contest->start_ms;
    timeline.end_ms = contest->start_ms + contest->duration_ms;
    if (!contest->shows_scoreboard)
        timeline.freeze_ms = timeline.start_ms;
    else if (contest->freeze_ms)
        timeline.freeze_ms = timeline.end_ms - contest->freeze_ms;
    if (contest->thaw_ms && timeline.freeze_ms != NEVER)
        timeline.thaw_ms = MAX(contest->thaw_ms, timeline.end_ms);
    return timeline;
}

Phase timeline_phase(Timeline timeline, int64_t extra_ms, int64_t now_ms)
{
    return now_ms < timeline.start_ms            ? PHASE_BEFORE
           : now_ms < timeline.end_ms + extra_ms ? PHASE_RUNNING
                                                 : PHASE_ENDED;
}

bool timeline_is_frozen(Timeline timeline, int64_t now_ms)
{
    return timeline.freeze_ms <= now_ms && now_ms < timeline.thaw_ms;
}

int64_t timeline_next(Timeline timeline, int64_t after_ms)
{
    const int64_t times[] = { timeline.start_ms, timeline.freeze_ms, timeline.end_ms,
                              timeline.thaw_ms };
    int64_t next_ms = NEVER;
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++)
        if (times[i] > after_ms)
            next_ms = MIN(next_ms, times[i]);
    return next_ms;
}

json_t *timeline_state(Timeline timeline, int64_t finalized_ms, int64_t now_ms)
{
    int64_t final_ms = finalized_ms ? finalized_ms : NEVER;
    const struct {
        const char *key;
        int64_t ms;
    } steps[] = {
        { "started", timeline.start_ms },
        { "frozen", timeline.freeze_ms },
        { "ended", timeline.end_ms },
        { "thawed", timeline.thaw_ms },
        { "finalized", final_ms },
        { "end_of_updates", MAX(final_ms, timeline.freeze_ms == NEVER ? 0 : timeline.thaw_ms) },
    };
    json_t *state = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        if (steps[i].ms <= now_ms)
            json_object_set_new(state, steps[i].key, document_time(steps[i].ms));
    return state;
}
