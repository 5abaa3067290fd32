#include "judge/check/interaction.h"

#include "judge/run/outcome.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    TICK_MS = 5,
    /* After a solution fails: how long the interactor may think about the last that it read, how
     * long it may take to read it, and how long to end once its input has. */
    THINKING_US = 150000,
    READING_US = 2000000,
    ENDING_US = 1000000,
    /* The interactor's wall clock must outlast the solution's, however far that stretches. */
    WALL_MARGIN = 12,
};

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
    Pipe *from[SIDE_COUNT]; /* each side's stdout */
    RunResult *runs[SIDE_COUNT];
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

static bool is_running(const Dialogue *dialogue, Side side)
{
    return slot_ended_fd(dialogue->slot, side) >= 0;
}

/* Collects sides that end, and discards what is written to one that has. */
static bool step(Dialogue *dialogue, int timeout_ms, GError **error)
{
    bool solution_runs = is_running(dialogue, SIDE_SOLUTION);
    Pipe *unheard = dialogue->from[solution_runs ? SIDE_SOLUTION : SIDE_JURY];
    bool both_run = solution_runs && is_running(dialogue, SIDE_JURY);
    struct pollfd events[] = {
        [SIDE_SOLUTION] = { slot_ended_fd(dialogue->slot, SIDE_SOLUTION), POLLIN, 0 },
        [SIDE_JURY] = { slot_ended_fd(dialogue->slot, SIDE_JURY), POLLIN, 0 },
        [SIDE_COUNT] = { both_run ? -1 : unheard->read, POLLIN, 0 },
    };
    if (!slot_poll(dialogue->slot, events, G_N_ELEMENTS(events), timeout_ms, error))
        return false;
    /* A program may have reopened the pipe and taken the data first, so this must not block. */
    char discarded[64 * KIB];
    if (events[SIDE_COUNT].revents &&
        (fcntl(unheard->read, F_SETFL, O_NONBLOCK) < 0 ||
         read(unheard->read, discarded, sizeof discarded) < 0) &&
        errno != EAGAIN)
        return fail_errno(error, ERROR_JUDGE, "cannot empty a pipe");
    for (Side side = 0; side < SIDE_COUNT; side++)
        if (events[side].revents && !slot_finish(dialogue->slot, side, dialogue->runs[side], error))
            return false;
    return true;
}

static bool await(Dialogue *dialogue, Side side, GError **error)
{
    while (is_running(dialogue, side))
        if (!step(dialogue, -1, error))
            return false;
    return true;
}

/* Lets the interactor run on for `idle_us` after it has read all there is, or until it ends. */
static bool linger(Dialogue *dialogue, int64_t idle_us, GError **error)
{
    int64_t started_us = g_get_monotonic_time();
    int64_t unread_at_us = started_us;
    for (int64_t now_us = started_us;
         is_running(dialogue, SIDE_JURY) && now_us < unread_at_us + idle_us;) {
        int unread = 0;
        if (ioctl(dialogue->from[SIDE_SOLUTION]->read, FIONREAD, &unread) < 0)
            return fail_errno(error, ERROR_JUDGE, "cannot examine a pipe");
        if (!step(dialogue, TICK_MS, error))
            return false;
        now_us = g_get_monotonic_time();
        if (unread > 0 && now_us < started_us + READING_US)
            unread_at_us = now_us;
    }
    return true;
}

/* The solution ran out of wall time, and the interactor has not rejected it. That is a deadlock
 * and the solution's fault, unless the interactor was computing all along and still is. */
static bool blame_waiting(Dialogue *dialogue, Interaction *interaction, const Jury *interactor,
                          GError **error)
{
    fd_close(&dialogue->from[SIDE_SOLUTION]->write);
    int64_t released_us = g_get_monotonic_time();
    if (!linger(dialogue, ENDING_US, error) || !slot_stop(dialogue->slot, SIDE_JURY, error) ||
        !await(dialogue, SIDE_JURY, error))
        return false;
    const RunResult *run = dialogue->runs[SIDE_JURY];
    int64_t alone_us = g_get_monotonic_time() - released_us;
    double busy_share = (double)run->cpu_us / (double)run->wall_us;
    double alone_share = (double)alone_us / (double)run->wall_us;
    interaction->decides = run->stop == RUN_STOP_REQUESTED && busy_share > alone_share + 0.1;
    if (interaction->decides)
        interaction->assessment = (Assessment){
            .verdict = VERDICT_JE,
            .message = g_strdup_printf("the interactor %s failed: it kept computing while the "
                                       "solution waited",
                                       interactor->spec->name),
        };
    return true;
}

static bool conclude(Dialogue *dialogue, Interaction *interaction, const Command *solution,
                     const Jury *interactor, const Hearing *hearing, GError **error)
{
    while (is_running(dialogue, SIDE_SOLUTION) && is_running(dialogue, SIDE_JURY))
        if (!step(dialogue, -1, error))
            return false;
    bool solution_failed = !is_running(dialogue, SIDE_SOLUTION) &&
                           (interaction->run.signal || interaction->run.exit_code);
    if (solution_failed && !linger(dialogue, THINKING_US, error))
        return false;
    if (solution_failed && is_running(dialogue, SIDE_JURY))
        return interaction->run.stop != RUN_STOP_WALL ||
               blame_waiting(dialogue, interaction, interactor, error);

    bool saw_end = is_running(dialogue, SIDE_JURY);
    if (saw_end)
        fd_close(&dialogue->from[SIDE_SOLUTION]->write);
    if (!await(dialogue, SIDE_JURY, error) ||
        !jury_assess(interactor, hearing, dialogue->runs[SIDE_JURY], &interaction->assessment,
                     error))
        return false;
    interaction->decides = interaction->assessment.verdict != VERDICT_AC &&
                           !(saw_end && outcome_verdict(solution, &interaction->run) != VERDICT_AC);
    if (interaction->decides && !slot_stop(dialogue->slot, SIDE_SOLUTION, error))
        return false;
    fd_close(&dialogue->from[SIDE_JURY]->write);
    return await(dialogue, SIDE_SOLUTION, error);
}

bool interaction_run(Interaction *interaction, Slot *slot, const Command *solution, RunSpec spec,
                     const Jury *interactor, JuryFiles files, GError **error)
{
    g_auto(Pipe) from_solution = { -1, -1 };
    g_auto(Pipe) from_jury = { -1, -1 };
    g_auto(Hearing) hearing = HEARING_INIT;
    if (!pipe_open(&from_solution, error) || !pipe_open(&from_jury, error) ||
        !jury_prepare(interactor, slot, files, &hearing, error))
        return false;
    spec.input_fd = from_jury.read;
    spec.output_fd = from_solution.write;
    hearing.spec.input_fd = from_solution.read;
    hearing.spec.output_fd = from_jury.write;
    hearing.spec.limits.wall_us += spec.limits.wall_us * WALL_MARGIN;

    RunResult jury_run;
    Dialogue dialogue = { slot, { &from_solution, &from_jury }, { &interaction->run, &jury_run } };
    bool concluded = slot_start(slot, SIDE_JURY, &hearing.spec, error) &&
                     slot_start(slot, SIDE_SOLUTION, &spec, error) &&
                     conclude(&dialogue, interaction, solution, interactor, &hearing, error);
    slot_abandon(slot);
    return concluded;
}
