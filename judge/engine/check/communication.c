#include "judge/engine/check/communication.h"

#include "judge/base/spool.h"
#include "judge/engine/check/blame.h"
#include "judge/engine/check/copy.h"
#include "judge/engine/run/outcome.h"

#include <unistd.h>

enum { TICK_MS = 20 };

typedef struct {
    Slot *slot;
    const Command *solution;
    const Jury *manager;
    JuryCall call;
    RunResult manager_run;
    Copy *copies;
    size_t count;
    const Copy *failed; /* the first that failed by itself */
    int64_t tended_us;
} Session;

#define FOR_EACH_COPY(copy, session)                                                               \
    for (Copy * (copy) = (session)->copies; (copy) < (session)->copies + (session)->count; (copy)++)

static void session_clear(Session *session)
{
    slot_abandon(session->slot);
    jury_call_clear(&session->call);
    FOR_EACH_COPY (copy, session)
        copy_clear(copy);
    g_free(session->copies);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Session, session_clear)

static void release(Copy *copy)
{
    channel_release(&copy->from);
    channel_release(&copy->to);
}

static bool collect(Session *session, Copy *copy, GError **error)
{
    if (!slot_finish(session->slot, copy->side, &copy->run, error))
        return false;
    if (copy->run.stop == RUN_STOP_REQUESTED)
        return true;
    if (outcome_verdict(session->solution, &copy->run) == VERDICT_AC)
        release(copy);
    else if (!session->failed)
        session->failed = copy;
    return true;
}

static bool tend(Session *session, GError **error)
{
    int64_t now_us = g_get_monotonic_time();
    if (now_us < session->tended_us + TICK_MS * G_TIME_SPAN_MILLISECOND)
        return true;
    session->tended_us = now_us;
    FOR_EACH_COPY (copy, session) {
        bool one_sided = !slot_is_running(session->slot, copy->side) ||
                         !slot_is_running(session->slot, SIDE_JURY);
        if (!channel_tend(&copy->from, one_sided, error) ||
            !channel_tend(&copy->to, one_sided, error))
            return false;
    }
    return true;
}

/* Waits for a tick at most. Collects programs that end, and discards what nobody will read. */
static bool step(Session *session, GError **error)
{
    struct pollfd events[SLOT_MAX_EVENTS] = { { slot_ended_fd(session->slot, SIDE_JURY), POLLIN,
                                                0 } };
    struct pollfd *event = events + 1;
    FOR_EACH_COPY (copy, session) {
        *event++ = (struct pollfd){ slot_ended_fd(session->slot, copy->side), POLLIN, 0 };
        *event++ = (struct pollfd){ copy->from.unheard ? copy->from.read : -1, POLLIN, 0 };
        *event++ = (struct pollfd){ copy->to.unheard ? copy->to.read : -1, POLLIN, 0 };
    }
    if (!slot_poll(session->slot, events, (size_t)(event - events), TICK_MS, error) ||
        (events[0].revents && !slot_finish(session->slot, SIDE_JURY, &session->manager_run, error)))
        return false;
    event = events + 1;
    FOR_EACH_COPY (copy, session) {
        if ((event[0].revents && !collect(session, copy, error)) ||
            (event[1].revents && !channel_discard(&copy->from, error)) ||
            (event[2].revents && !channel_discard(&copy->to, error)))
            return false;
        event += 3;
    }
    return tend(session, error);
}

static bool await_copies(Session *session, GError **error)
{
    FOR_EACH_COPY (copy, session)
        while (slot_is_running(session->slot, copy->side))
            if (!step(session, error))
                return false;
    return true;
}

static bool stop_copies(Session *session, GError **error)
{
    FOR_EACH_COPY (copy, session)
        if (!slot_stop(session->slot, copy->side, error))
            return false;
    return await_copies(session, error);
}

static bool tick(void *session, GError **error)
{
    return step(session, error);
}

/* A copy ran out of wall time. That is its own fault, unless the manager is stuck: given the end of
 * every channel and all the jury's time, it does not end. */
static bool blame_waiting(Session *session, Interaction *outcome, GError **error)
{
    FOR_EACH_COPY (copy, session)
        release(copy);
    int64_t deadline_us = g_get_monotonic_time() + session->manager->command->limits.time_ms * 1000;
    while (slot_is_running(session->slot, SIDE_JURY) && g_get_monotonic_time() < deadline_us)
        if (!step(session, error))
            return false;
    outcome->decides =
        slot_is_running(session->slot, SIDE_JURY) || session->manager_run.stop != RUN_STOP_NONE;
    if (outcome->decides)
        outcome->assessment = blame_hung(session->manager);
    return true;
}

/* A copy that never stops asking can use up the manager's time, and gets TLE. */
static bool blame_flood(const Session *session, Assessment *assessment, GError **error)
{
    FOR_EACH_COPY (copy, session) {
        int unread = 0;
        if (!blame_count_unread(copy->from.read, &unread, error))
            return false;
        if (copy->run.stop == RUN_STOP_REQUESTED &&
            blame_is_flood(&copy->run, unread, &session->manager_run)) {
            assessment_clear(assessment);
            *assessment = blame_flooded(session->manager);
        }
    }
    return true;
}

/* The manager has ended. If it saw the end of a copy's channel, a rejection may be about no more
 * than that, so that copy runs on, and its failure comes first. */
static bool hear_manager(Session *session, Interaction *outcome, GError **error)
{
    if (!jury_assess(session->manager, &session->call, &session->manager_run, &outcome->assessment,
                     error))
        return false;
    bool rejects = outcome->assessment.verdict != VERDICT_AC;
    bool was_seen_ending[PROBLEM_MAX_COPIES] = { false };
    FOR_EACH_COPY (copy, session) {
        if ((was_seen_ending[copy - session->copies] = copy->from.write < 0) || !rejects)
            release(copy);
        else if (!slot_stop(session->slot, copy->side, error))
            return false;
    }
    if (!await_copies(session, error))
        return false;
    outcome->decides =
        rejects && !(session->failed && was_seen_ending[session->failed - session->copies]);
    return session->manager_run.stop != RUN_STOP_CPU ||
           blame_flood(session, &outcome->assessment, error);
}

static bool conclude(Session *session, Interaction *outcome, GError **error)
{
    while (slot_is_running(session->slot, SIDE_JURY) && !session->failed)
        if (!step(session, error))
            return false;
    const Copy *failed = session->failed;
    if (failed && !blame_linger(session->slot, failed->from.read, tick, session, error))
        return false;
    if (!failed || !slot_is_running(session->slot, SIDE_JURY))
        return hear_manager(session, outcome, error);
    if (!stop_copies(session, error))
        return false;
    return failed->run.stop != RUN_STOP_WALL || blame_waiting(session, outcome, error);
}

static void add_up(const Session *session, const Copies *settings, RunResult *run)
{
    *run = (session->failed ? session->failed : session->copies)->run;
    run->cpu_us = 0;
    FOR_EACH_COPY (copy, session) {
        const RunResult *own = &copy->run;
        run->cpu_us =
            settings->timed_apart ? MAX(run->cpu_us, own->cpu_us) : run->cpu_us + own->cpu_us;
        run->wall_us = MAX(run->wall_us, own->wall_us);
        run->memory_bytes = MAX(run->memory_bytes, own->memory_bytes);
        run->disturbed |= own->disturbed;
    }
}

static bool start(Session *session, RunSpec spec, const Copies *settings, JuryFiles files,
                  GError **error)
{
    RunSpec *leader = &session->call.spec;
    g_auto(Fd) team = spool_new(KIB, error);
    g_auto(Fd) input = team < 0 ? -1 : spool_reopen(files.input, error);
    if (input < 0 || !jury_prepare(session->manager, session->slot, files, &session->call, error))
        return false;
    /* A copy also waits while the others work. */
    spec.limits.wall_us *= settings->timed_apart ? settings->count : MIN(settings->count, 2);
    spec.role = SANDBOX_FOLLOWER;
    spec.team_fd = leader->team_fd = team;
    leader->role = SANDBOX_LEADER;
    leader->input_fd = input;
    leader->limits.wall_us += spec.limits.wall_us * BLAME_WALL_MARGIN;
    leader->limits.open_files += 2 * (int32_t)settings->count;
    if (session->manager->defers)
        leader->output_fd = files.output;

    g_auto(Fd) folder = slot_open_folder(session->slot, SIDE_JURY, leader, error);
    if (folder < 0)
        return false;
    if (symlinkat(JURY_INPUT_PATH, folder, "input.txt") < 0)
        return fail_errno(error, ERROR_JUDGE, "cannot hand input.txt to the manager");
    FOR_EACH_COPY (copy, session)
        if (!copy_start(copy, session->slot, spec, settings, folder, error))
            return false;
    return slot_start(session->slot, SIDE_JURY, leader, error);
}

bool communication_run(Interaction *outcome, Slot *slot, const Command *solution, RunSpec spec,
                       const Copies *settings, const Jury *manager, JuryFiles files, GError **error)
{
    g_auto(Session) session = { slot,
                                solution,
                                manager,
                                JURY_CALL_INIT,
                                .copies = g_new(Copy, (size_t)settings->count),
                                .count = (size_t)settings->count };
    for (size_t i = 0; i < session.count; i++)
        session.copies[i] = (Copy){ (Side)(SIDE_FIRST_COPY + i), CHANNEL_INIT, CHANNEL_INIT };
    if (!start(&session, spec, settings, files, error) || !conclude(&session, outcome, error))
        return false;
    add_up(&session, settings, &outcome->run);
    return true;
}
