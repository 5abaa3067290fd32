/* One run of the `judge` program: its common options, and what it opens on demand. */
#pragma once

#include "judge/base/option.h"
#include "judge/engine/run/engine.h"
#include "judge/engine/workspace/workspace.h"

typedef enum {
    EXIT_HOLDS = 0,
    EXIT_FAILS = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_JUDGE_ERROR = 3,
} ExitCode;

typedef struct Invocation Invocation;

typedef struct {
    const char *name;
    const char *operands;
    guint min_operands, max_operands;
    const char *summary;
    /* If it sets `error`, the error's kind decides the exit code. */
    ExitCode (*run)(Invocation *invocation, GError **error);
    const char *heading; /* in the help, before this one; or NULL */
} Subcommand;

struct Invocation {
    const Subcommand *subcommand;
    GStrv arguments; /* without the subcommand's name; after parsing, the operands */
    char *chosen_workspace;
    gboolean json;
    unsigned jobs;
    bool makes_workspace;  /* set before parsing: where there is none, start one */
    bool shows_warnings;   /* the command itself shows all that a package's conversion warns of */
    bool reads_statements; /* so those of a package must be converted */
    Workspace *workspace;
    Engine *engine;
    Fd signals;
};

/* Takes out the first argument that is neither an option nor the value of a common one; or NULL. */
char *invocation_take_word(Invocation *invocation);

/* Parses the common options and `entries`, which may be NULL, and finds the workspace. Declare
 * text options as G_OPTION_ARG_FILENAME, which takes any bytes in any locale. */
bool invocation_parse(Invocation *invocation, const GOptionEntry *entries, GError **error);

/* From here on, Ctrl-C cancels work, and takes effect in invocation_end(). So it is once the
 * engine is open. */
bool invocation_defer_signals(Invocation *invocation, GError **error);
Engine *invocation_engine(Invocation *invocation, GError **error);

/* Opens the engine too, and hides the problem's files from the programs that it will run. */
Problem *invocation_problem(Invocation *invocation, const char *name, GError **error);

/* The operands, or without any, every slug of the workspace. */
GPtrArray *invocation_problem_names(Invocation *invocation, GError **error);

void invocation_end(Invocation *invocation);

ExitCode exit_code_of_verdict(Verdict verdict);
ExitCode exit_code_of_error(const GError *error);

/* Option values. NULL text leaves `*out` alone. */
bool option_integer(const char *name, const char *text, int64_t min, int64_t max, int64_t *out,
                    GError **error);
bool option_number(const char *name, const char *text, double min, double max, double *out,
                   GError **error);

#define OPTION_DEBUG(target)                                                                       \
    OPTION_FLAG("debug", target, "Build with sanitizers and -DLOCAL, and name the crashing line")
