/* From the facts of a run to a verdict and its reason. The only place that ranks failures. */
#pragma once

#include "judge/run/command.h"

/* AC here means only that the run kept its limits and exited with 0. */
Verdict outcome_verdict(const Command *command, const RunResult *run);

/* One line on why the verdict is not AC; NULL if it is. */
char *outcome_reason(const Command *command, const RunResult *run);

/* Whether the end of stderr holds any of the NULL-terminated `signs`. */
bool outcome_shows(const RunResult *run, const char *const *signs);

/* The end of stderr as valid UTF-8: whole lines, at most `max_lines`. May be empty. */
char *outcome_stderr(const RunResult *run, unsigned max_lines);

/* outcome_reason(), followed by the end of stderr on the same line. */
char *outcome_describe(const Command *command, const RunResult *run);
