/*
 * The right to keep one core busy, with the sandboxes to do it in. Only the thread that holds a
 * slot uses it, except for slot_interrupt(). Helpers start on first use and are replaced if
 * they die.
 */
#pragma once

#include "judge/base/error.h"
#include "judge/engine/model/problem.h"
#include "sandbox/sandbox.h"

#include <poll.h>

typedef struct Engine Engine;
typedef struct Slot Slot;

/* Each side has its own helper, so that programs that take turns keep their rooms, and a solution
 * and an interactor can run at once. Compilers use the solution's. */
typedef enum {
    SIDE_SOLUTION,
    SIDE_JURY,
    SIDE_GENERATOR,
    SIDE_VALIDATOR,
    SIDE_REFERENCE,
    SIDE_FIRST_COPY, /* of a solution that talks to a manager */
    SIDE_COUNT = SIDE_FIRST_COPY + PROBLEM_MAX_COPIES
} Side;

typedef struct {
    char *helper;
    const char *temp_folder;
    SandboxIsolation isolation;
    int cancel_fd;
} SlotSettings;

Slot *slot_new(Engine *engine, const SlotSettings *settings);
void slot_free(Slot *slot);
Engine *slot_engine(const Slot *slot);

/* The name of the sandbox's level, or NULL if there is none to be had. */
const char *slot_isolation(Slot *slot, GError **error);

/* After slot_isolation(); see sandbox_hides_file_sizes(). */
bool slot_hides_file_sizes(const Slot *slot);

/* For a run of `spec`; see sandbox_open_folder(). */
int slot_open_folder(Slot *slot, Side side, const RunSpec *spec, GError **error);

bool slot_run(Slot *slot, Side side, const RunSpec *spec, RunResult *result, GError **error);

/* slot_run() in steps. slot_abandon() kills whatever was started and not finished. */
bool slot_start(Slot *slot, Side side, const RunSpec *spec, GError **error);
bool slot_is_running(const Slot *slot, Side side);
int slot_ended_fd(const Slot *slot, Side side);
bool slot_stop(Slot *slot, Side side, GError **error);
bool slot_finish(Slot *slot, Side side, RunResult *result, GError **error);
void slot_abandon(Slot *slot);

/* poll() on at most SLOT_MAX_EVENTS, which fails with ERROR_CANCELLED if the engine is
 * cancelled or the slot interrupted. */
enum { SLOT_MAX_EVENTS = 1 + 3 * PROBLEM_MAX_COPIES };
bool slot_poll(Slot *slot, struct pollfd *events, size_t count, int timeout_ms, GError **error);

/* Once `fd` is readable, the calling thread's work is cancelled, on whichever slots it runs, while
 * the rest of the engine goes on. -1 ends that. */
void slot_set_thread_cancel(int fd);
int slot_thread_cancel(void);

/* Cancels the slot's runs until slot_resume(). */
void slot_interrupt(Slot *slot);
void slot_resume(Slot *slot);
