/*
 * Runs a solution against an interactor.
 *
 * Which of the two ends first is a race, so the verdict goes by cause instead. The judge holds
 * every pipe open: nobody gets SIGPIPE, and the interactor sees the end of its input only when
 * the judge lets it. A rejection before that is about what the solution wrote, and decides.
 * Anything that the interactor does after the solution has failed does not.
 */
#pragma once

#include "judge/engine/check/jury.h"

typedef struct {
    RunResult run;         /* the solution's */
    Assessment assessment; /* the interactor's */
    bool decides;          /* the assessment stands, however the solution ended */
} Interaction;

/* `spec` is a copy of the command's. The caller clears the assessment. */
bool interaction_run(Interaction *interaction, Slot *slot, const Command *solution, RunSpec spec,
                     const Jury *interactor, JuryFiles files, GError **error);
