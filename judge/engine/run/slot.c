#include "judge/engine/run/slot.h"

#include "judge/base/file.h"

#include <sys/eventfd.h>
#include <unistd.h>

/* A cold start ends its helper's zygote, so each kind of warm start gets a helper of its own. */
enum { MAX_PARKED = 7 };

typedef struct {
    Sandbox *sandbox;
    char *identity; /* of its warm starts; NULL for cold ones */
} Parked;

struct Slot {
    Engine *engine;
    const SlotSettings *settings;
    Sandbox *sandboxes[SIDE_COUNT];
    char *identity;            /* that of the solution's side */
    Parked parked[MAX_PARKED]; /* that side's other helpers, the last used first */
    bool running[SIDE_COUNT];
    bool folder_open[SIDE_COUNT];
    /* An interruption only saves time, so a slot works on if this could not be made. */
    Fd interrupt;
};

static _Thread_local int thread_cancel = -1;

void slot_set_thread_cancel(int fd)
{
    thread_cancel = fd;
}

int slot_thread_cancel(void)
{
    return thread_cancel;
}

Slot *slot_new(Engine *engine, const SlotSettings *settings)
{
    Slot *slot = g_new0(Slot, 1);
    slot->engine = engine;
    slot->settings = settings;
    slot->interrupt = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    return slot;
}

static void parked_clear(Parked *parked)
{
    g_clear_pointer(&parked->sandbox, sandbox_close);
    g_clear_pointer(&parked->identity, g_free);
}

void slot_free(Slot *slot)
{
    for (Side side = 0; side < SIDE_COUNT; side++)
        sandbox_close(slot->sandboxes[side]);
    for (size_t i = 0; i < MAX_PARKED; i++)
        parked_clear(&slot->parked[i]);
    g_free(slot->identity);
    fd_close(&slot->interrupt);
    g_free(slot);
}

Engine *slot_engine(const Slot *slot)
{
    return slot->engine;
}

static bool fail_sandbox(Slot *slot, Side side, const SandboxError *cause, GError **error)
{
    g_clear_pointer(&slot->sandboxes[side], sandbox_close);
    slot->running[side] = slot->folder_open[side] = false;
    return fail(error, ERROR_JUDGE, "%s", cause->message);
}

/* An idle helper says nothing, so a readable socket means that it died. */
static bool has_died(const Sandbox *sandbox)
{
    struct pollfd ended = { sandbox_ended_fd(sandbox), POLLIN, 0 };
    return poll(&ended, 1, 0) > 0;
}

static Sandbox *ready_sandbox(Slot *slot, Side side, SandboxError *cause)
{
    Sandbox **sandbox = &slot->sandboxes[side];
    if (*sandbox && !slot->folder_open[side] && has_died(*sandbox))
        g_clear_pointer(sandbox, sandbox_close);
    if (!*sandbox)
        *sandbox = sandbox_open(slot->settings->helper, slot->settings->isolation,
                                slot->settings->temp_folder, cause);
    return *sandbox;
}

/* With no helper for it, the one unused for longest makes way. */
static void switch_helper(Slot *slot, const char *identity)
{
    Parked *found = slot->parked;
    while (found < slot->parked + MAX_PARKED - 1 && g_strcmp0(found->identity, identity) != 0)
        found++;
    if (g_strcmp0(found->identity, identity) != 0)
        parked_clear(found);
    Parked taken = *found;
    memmove(slot->parked + 1, slot->parked, (size_t)(found - slot->parked) * sizeof *found);
    slot->parked[0] = (Parked){ slot->sandboxes[SIDE_SOLUTION], slot->identity };
    slot->sandboxes[SIDE_SOLUTION] = taken.sandbox;
    slot->identity = g_strdup(identity);
    g_free(taken.identity);
}

static Sandbox *sandbox_for(Slot *slot, Side side, const RunSpec *spec, SandboxError *cause)
{
    const char *identity = spec->warm ? spec->warm->identity : NULL;
    if (side == SIDE_SOLUTION && !slot->folder_open[side] &&
        g_strcmp0(identity, slot->identity) != 0)
        switch_helper(slot, identity);
    return ready_sandbox(slot, side, cause);
}

const char *slot_isolation(Slot *slot, GError **error)
{
    SandboxError cause;
    Sandbox *sandbox = ready_sandbox(slot, SIDE_SOLUTION, &cause);
    if (!sandbox)
        return fail_null(error, ERROR_JUDGE, "%s", cause.message);
    return sandbox_isolation_name(sandbox_isolation(sandbox));
}

bool slot_hides_file_sizes(const Slot *slot)
{
    return sandbox_hides_file_sizes(slot->sandboxes[SIDE_SOLUTION]);
}

int slot_open_folder(Slot *slot, Side side, const RunSpec *spec, GError **error)
{
    SandboxError cause;
    Sandbox *sandbox = sandbox_for(slot, side, spec, &cause);
    int folder = sandbox ? sandbox_open_folder(sandbox, &spec->view, &cause) : -1;
    slot->folder_open[side] = folder >= 0 || fail_sandbox(slot, side, &cause, error);
    return folder;
}

bool slot_start(Slot *slot, Side side, const RunSpec *spec, GError **error)
{
    SandboxError cause;
    Sandbox *sandbox = sandbox_for(slot, side, spec, &cause);
    slot->folder_open[side] = false;
    slot->running[side] = true;
    return (sandbox && sandbox_start(sandbox, spec, &cause)) ||
           fail_sandbox(slot, side, &cause, error);
}

bool slot_is_running(const Slot *slot, Side side)
{
    return slot->running[side];
}

int slot_ended_fd(const Slot *slot, Side side)
{
    return slot->running[side] ? sandbox_ended_fd(slot->sandboxes[side]) : -1;
}

bool slot_stop(Slot *slot, Side side, GError **error)
{
    SandboxError cause;
    return !slot->running[side] || sandbox_stop(slot->sandboxes[side], &cause) ||
           fail_sandbox(slot, side, &cause, error);
}

bool slot_finish(Slot *slot, Side side, RunResult *result, GError **error)
{
    SandboxError cause;
    slot->running[side] = false;
    return sandbox_finish(slot->sandboxes[side], result, &cause) ||
           fail_sandbox(slot, side, &cause, error);
}

void slot_abandon(Slot *slot)
{
    RunResult ignored;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        if (slot->running[side] && slot_stop(slot, side, NULL))
            slot_finish(slot, side, &ignored, NULL);
        /* A folder that was filled and not used must not pass to the next run. */
        if (slot->folder_open[side])
            g_clear_pointer(&slot->sandboxes[side], sandbox_close);
        slot->folder_open[side] = false;
    }
}

bool slot_poll(Slot *slot, struct pollfd *events, size_t count, int timeout_ms, GError **error)
{
    struct pollfd all[3 + SLOT_MAX_EVENTS] = {
        { slot->settings->cancel_fd, POLLIN, 0 },
        { slot->interrupt, POLLIN, 0 },
        { thread_cancel, POLLIN, 0 },
    };
    memcpy(all + 3, events, count * sizeof *events);
    if (TEMP_FAILURE_RETRY(poll(all, 3 + count, timeout_ms)) < 0)
        return fail_errno(error, ERROR_JUDGE, "cannot wait for a program");
    memcpy(events, all + 3, count * sizeof *events);
    return !(all[0].revents || all[1].revents || all[2].revents) ||
           fail(error, ERROR_CANCELLED, "interrupted");
}

bool slot_run(Slot *slot, Side side, const RunSpec *spec, RunResult *result, GError **error)
{
    if (!slot_start(slot, side, spec, error))
        return false;
    struct pollfd ended = { slot_ended_fd(slot, side), POLLIN, 0 };
    if (slot_poll(slot, &ended, 1, -1, error))
        return slot_finish(slot, side, result, error);
    slot_abandon(slot);
    return false;
}

void slot_interrupt(Slot *slot)
{
    (void)eventfd_write(slot->interrupt, 1);
}

void slot_resume(Slot *slot)
{
    eventfd_t ignored;
    (void)eventfd_read(slot->interrupt, &ignored);
}
