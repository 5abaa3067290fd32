#include "judge/engine/check/interaction.h"

#include "judge/base/spool.h"
#include "judge/engine/check/blame.h"
#include "judge/engine/run/outcome.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PARTY_COUNT = SIDE_JURY + 1, TICK_MS = 5, CLOSED_CHECK_MS = 100 };

typedef struct {
    Fd read, write;
} Pipe;

static void pipe_clear(Pipe *pipe)
{
    fd_close(&pipe->read);
    fd_close(&pipe->write);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pipe, pipe_clear)

typedef struct {
    Slot *slot;
    Pipe *from[PARTY_COUNT]; /* each side's stdout */
    RunResult *runs[PARTY_COUNT];
    bool spoke_unheard; /* something was written to a side that had ended */
} Dialogue;

/* The mode lets a program that runs as another user open /dev/stdin. */
static bool pipe_open(Pipe *pipe, GError **error)
{
    int ends[2] = { -1, -1 };
    int status = pipe2(ends, O_CLOEXEC);
    *pipe = (Pipe){ ends[0], ends[1] };
    return (status == 0 && fchmod(ends[0], 0666) == 0) ||
           fail_errno(error, ERROR_JUDGE, "cannot make a pipe for the interactor");
}

static bool both_run(const Dialogue *dialogue)
{
    return slot_is_running(dialogue->slot, SIDE_SOLUTION) &&
           slot_is_running(dialogue->slot, SIDE_JURY);
}

/* Collects sides that end, and discards what is written to one that has. */
static bool step(Dialogue *dialogue, int timeout_ms, GError **error)
{
    bool solution_runs = slot_is_running(dialogue->slot, SIDE_SOLUTION);
    Pipe *unheard = dialogue->from[solution_runs ? SIDE_SOLUTION : SIDE_JURY];
    struct pollfd events[] = {
        [SIDE_SOLUTION] = { slot_ended_fd(dialogue->slot, SIDE_SOLUTION), POLLIN, 0 },
        [SIDE_JURY] = { slot_ended_fd(dialogue->slot, SIDE_JURY), POLLIN, 0 },
        [PARTY_COUNT] = { both_run(dialogue) || unheard->write < 0 ? -1 : unheard->read, POLLIN,
                          0 },
    };
    if (!slot_poll(dialogue->slot, events, G_N_ELEMENTS(events), timeout_ms, error))
        return false;
    /* A program may have reopened the pipe and taken the data first, so this must not block. */
    char discarded[64 * KIB];
    if (events[PARTY_COUNT].revents &&
        (fcntl(unheard->read, F_SETFL, O_NONBLOCK) < 0 ||
         read(unheard->read, discarded, sizeof discarded) < 0) &&
        errno != EAGAIN)
        return fail_errno(error, ERROR_JUDGE, "cannot empty a pipe");
    dialogue->spoke_unheard |= events[PARTY_COUNT].revents != 0;
    for (Side side = 0; side <= SIDE_JURY; side++)
        if (events[side].revents && !slot_finish(dialogue->slot, side, dialogue->runs[side], error))
            return false;
    return true;
}

static bool await(Dialogue *dialogue, Side side, GError **error)
{
    while (slot_is_running(dialogue->slot, side))
        if (!step(dialogue, -1, error))
            return false;
    return true;
}

static bool tick(void *dialogue, GError **error)
{
    return step(dialogue, TICK_MS, error);
}

/* The solution ran out of wall time, and the interactor has not rejected it. That is the
 * solution's fault, unless the interactor is stuck: given the end of its input and all the
 * jury's time, it neither ends nor says anything. */
static bool blame_waiting(Dialogue *dialogue, Interaction *interaction, const Jury *interactor,
                          GError **error)
{
    fd_close(&dialogue->from[SIDE_SOLUTION]->write);
    int64_t deadline_us = g_get_monotonic_time() + interactor->command->limits.time_ms * 1000;
    while (slot_is_running(dialogue->slot, SIDE_JURY) && !dialogue->spoke_unheard &&
           g_get_monotonic_time() < deadline_us)
        if (!step(dialogue, TICK_MS, error))
            return false;
    interaction->decides =
        !dialogue->spoke_unheard && (slot_is_running(dialogue->slot, SIDE_JURY) ||
                                     dialogue->runs[SIDE_JURY]->stop != RUN_STOP_NONE);
    if (interaction->decides)
        interaction->assessment = blame_hung(interactor);
    return true;
}

/* The interactor has used up its time while the solution ran. A solution that never stops asking
 * can bring that about, and gets TLE. */
static bool blame_exhaustion(Dialogue *dialogue, Interaction *interaction, const Jury *interactor,
                             GError **error)
{
    int unread = 0;
    if (!blame_count_unread(dialogue->from[SIDE_SOLUTION]->read, &unread, error) ||
        !slot_stop(dialogue->slot, SIDE_SOLUTION, error) || !await(dialogue, SIDE_SOLUTION, error))
        return false;
    interaction->decides = true;
    if (blame_is_flood(&interaction->run, unread, dialogue->runs[SIDE_JURY]))
        interaction->assessment = blame_flooded(interactor);
    else
        interaction->assessment = (Assessment){
            .verdict = VERDICT_JE,
            .message = g_strdup_printf(
                "the interactor %s failed: it hung, or needs a higher \"jury_time_ms\"",
                interactor->spec->name),
        };
    return true;
}

/* Our end of one side's stdout keeps the other from seeing it end before its verdict is in.
 * Letting go for a moment shows whether it has closed its stdout and runs on. */
static bool pass_on_closing(Pipe *pipe, GError **error)
{
    if (pipe->write < 0)
        return true;
    fd_close(&pipe->write);
    struct pollfd event = { pipe->read, 0, 0 };
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", pipe->read);
    return poll(&event, 1, 0) > 0 || (pipe->write = open(path, O_WRONLY | O_CLOEXEC)) >= 0 ||
           fail_errno(error, ERROR_JUDGE, "cannot reopen a pipe");
}

static bool conclude(Dialogue *dialogue, Interaction *interaction, const Command *solution,
                     const Jury *interactor, const JuryCall *call, GError **error)
{
    while (both_run(dialogue))
        if (!step(dialogue, CLOSED_CHECK_MS, error) ||
            (both_run(dialogue) && !(pass_on_closing(dialogue->from[SIDE_JURY], error) &&
                                     pass_on_closing(dialogue->from[SIDE_SOLUTION], error))))
            return false;
    if (slot_is_running(dialogue->slot, SIDE_SOLUTION) &&
        dialogue->runs[SIDE_JURY]->stop == RUN_STOP_CPU)
        return blame_exhaustion(dialogue, interaction, interactor, error);
    bool solution_failed = !slot_is_running(dialogue->slot, SIDE_SOLUTION) &&
                           (interaction->run.signal || interaction->run.exit_code);
    if (solution_failed &&
        !blame_linger(dialogue->slot, dialogue->from[SIDE_SOLUTION]->read, tick, dialogue, error))
        return false;
    if (solution_failed && slot_is_running(dialogue->slot, SIDE_JURY))
        return interaction->run.stop != RUN_STOP_WALL ||
               blame_waiting(dialogue, interaction, interactor, error);

    bool saw_end =
        slot_is_running(dialogue->slot, SIDE_JURY) || dialogue->from[SIDE_SOLUTION]->write < 0;
    if (saw_end)
        fd_close(&dialogue->from[SIDE_SOLUTION]->write);
    if (!await(dialogue, SIDE_JURY, error) ||
        !jury_assess(interactor, call, dialogue->runs[SIDE_JURY], &interaction->assessment, error))
        return false;
    bool rejects = interaction->assessment.verdict != VERDICT_AC;
    if (rejects && !saw_end && !slot_stop(dialogue->slot, SIDE_SOLUTION, error))
        return false;
    fd_close(&dialogue->from[SIDE_JURY]->write);
    if (!await(dialogue, SIDE_SOLUTION, error))
        return false;
    interaction->decides =
        rejects && !(saw_end && outcome_verdict(solution, &interaction->run) != VERDICT_AC);
    return true;
}

bool interaction_run(Interaction *interaction, Slot *slot, const Command *solution, RunSpec spec,
                     const Jury *interactor, JuryFiles files, GError **error)
{
    g_auto(Pipe) from_solution = { -1, -1 };
    g_auto(Pipe) from_jury = { -1, -1 };
    g_auto(JuryCall) call = JURY_CALL_INIT;
    g_auto(Fd) team = spool_new(KIB, error);
    if (team < 0 || !pipe_open(&from_solution, error) || !pipe_open(&from_jury, error) ||
        !jury_prepare(interactor, slot, files, &call, error))
        return false;
    spec.input_fd = from_jury.read;
    spec.output_fd = from_solution.write;
    call.spec.input_fd = from_solution.read;
    call.spec.output_fd = from_jury.write;
    spec.team_fd = call.spec.team_fd = team;
    spec.role = SANDBOX_FOLLOWER;
    call.spec.role = SANDBOX_LEADER;
    call.spec.limits.wall_us += spec.limits.wall_us * BLAME_WALL_MARGIN;

    RunResult jury_run = { 0 };
    Dialogue dialogue = { slot, { &from_solution, &from_jury }, { &interaction->run, &jury_run } };
    bool concluded = slot_start(slot, SIDE_JURY, &call.spec, error) &&
                     slot_start(slot, SIDE_SOLUTION, &spec, error) &&
                     conclude(&dialogue, interaction, solution, interactor, &call, error);
    slot_abandon(slot);
    return concluded;
}
