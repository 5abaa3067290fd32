#include "judge/cmd/judge/invocation.h"

#include "judge/base/interrupt.h"
#include "judge/base/list.h"
#include "judge/base/transfer.h"
#include "judge/cmd/judge/terminal.h"
#include "judge/engine/build/precompiled.h"
#include "judge/packages/convert/convert.h"

#include <signal.h>
#include <sys/signalfd.h>

bool option_integer(const char *name, const char *text, int64_t min, int64_t max, int64_t *out,
                    GError **error)
{
    return !text || g_ascii_string_to_signed(text, 10, min, max, out, NULL) ||
           fail(error, ERROR_INPUT,
                "%s: expected an integer from %" G_GINT64_FORMAT " to %" G_GINT64_FORMAT
                ", found '%s'",
                name, min, max, text);
}

bool option_number(const char *name, const char *text, double min, double max, double *out,
                   GError **error)
{
    if (!text)
        return true;
    char *end = NULL;
    *out = g_ascii_strtod(text, &end);
    return (end != text && !*end && *out >= min && *out <= max) ||
           fail(error, ERROR_INPUT, "%s: expected a number from %g to %g, found '%s'", name, min,
                max, text);
}

char *invocation_take_word(Invocation *invocation)
{
    char **at = invocation->arguments;
    while (*at && **at == '-')
        at += 1 + (at[1] && g_strv_contains(NAMES("-C", "--workspace", "-j", "--jobs"), *at));
    char *word = *at;
    for (; *at; at++)
        at[0] = at[1];
    return word;
}

static bool read_options(Invocation *invocation, const GOptionEntry *entries, char **jobs,
                         GError **error)
{
    const Subcommand *subcommand = invocation->subcommand;
    g_auto(GStrv) words = option_words("judge", invocation->arguments);
    g_clear_pointer(&invocation->arguments, g_strfreev);
    const GOptionEntry common[] = {
        OPTION_FLAG("json", &invocation->json, "Print one JSON document and nothing else"),
        { "jobs", 'j', 0, G_OPTION_ARG_FILENAME, jobs,
          "Run N programs at once (default: one for each core)", "N" },
        { "workspace", 'C', 0, G_OPTION_ARG_FILENAME, &invocation->chosen_workspace,
          "Use the workspace in DIR", "DIR" },
        { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &invocation->arguments, NULL,
          subcommand->operands },
        G_OPTION_ENTRY_NULL,
    };
    g_autofree char *program = g_strconcat("judge ", subcommand->name, NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, subcommand->summary);
    if (entries)
        g_option_context_add_main_entries(context, entries, NULL);
    g_option_context_add_main_entries(context, common, NULL);
    g_autoptr(GError) refusal = NULL;
    return g_option_context_parse_strv(context, &words, &refusal) ||
           fail(error, ERROR_INPUT, "%s; see `%s --help`", refusal->message, program);
}

bool invocation_parse(Invocation *invocation, const GOptionEntry *entries, GError **error)
{
    const Subcommand *subcommand = invocation->subcommand;
    g_autofree char *jobs_text = NULL;
    int64_t jobs = 0;
    if (!read_options(invocation, entries, &jobs_text, error) ||
        !option_integer("-j", jobs_text, 1, ENGINE_MAX_JOBS, &jobs, error))
        return false;
    invocation->jobs = (unsigned)jobs;
    terminal_init(invocation->json);
    if (!invocation->arguments)
        invocation->arguments = g_new0(char *, 1);
    guint count = g_strv_length(invocation->arguments);
    if (count < subcommand->min_operands || count > subcommand->max_operands)
        return fail(error, ERROR_INPUT, "too %s operands; usage: judge %s %s",
                    count < subcommand->min_operands ? "few" : "many", subcommand->name,
                    subcommand->operands);
    invocation->workspace = invocation->makes_workspace
                                ? workspace_find_writable(invocation->chosen_workspace)
                                : workspace_find(invocation->chosen_workspace, error);
    return invocation->workspace != NULL;
}

/* The signal is never read: it stays pending, cancels all work, and ends the process as soon as
 * it is unblocked. */
bool invocation_defer_signals(Invocation *invocation, GError **error)
{
    sigset_t signals = interrupt_signals();
    return invocation->signals >= 0 ||
           (sigprocmask(SIG_BLOCK, &signals, NULL) == 0 &&
            (invocation->signals = signalfd(-1, &signals, SFD_CLOEXEC)) >= 0) ||
           fail_errno(error, ERROR_JUDGE, "cannot watch for signals");
}

Engine *invocation_engine(Invocation *invocation, GError **error)
{
    if (invocation->engine || !invocation_defer_signals(invocation, error))
        return invocation->engine;
    invocation->engine =
        engine_new(invocation->workspace->root, invocation->jobs, invocation->signals, error);
    return invocation->engine;
}

Problem *invocation_problem(Invocation *invocation, const char *name, GError **error)
{
    if (!invocation_engine(invocation, error))
        return NULL;
    Converter converter = { invocation->engine, transfer_call, invocation->workspace->root,
                            invocation->shows_warnings, invocation->reads_statements };
    Problem *problem = convert_applies(invocation->workspace, name)
                           ? convert_package(&converter, name, error)
                           : workspace_load(invocation->workspace, name, error);
    if (!problem)
        return NULL;
    engine_hide_problem(invocation->engine, problem);
    FOR_EACH (const char *, warning, problem->warnings)
        if (!invocation->shows_warnings)
            terminal_complain("%s: warning: %s", name, warning);
    return problem;
}

GPtrArray *invocation_problem_names(Invocation *invocation, GError **error)
{
    if (invocation->arguments[0]) {
        GPtrArray *names = g_ptr_array_new();
        for (char **name = invocation->arguments; *name; name++)
            g_ptr_array_add(names, *name);
        return names;
    }
    g_autoptr(GPtrArray) slugs = workspace_slugs(invocation->workspace, error);
    if (slugs && slugs->len == 0)
        return fail_null(error, ERROR_INPUT, "there are no problems in %s/problems",
                         invocation->workspace->root);
    return g_steal_pointer(&slugs);
}

void invocation_end(Invocation *invocation)
{
    if (invocation->engine)
        precompiled_build_missed(invocation->engine);
    engine_free(invocation->engine);
    workspace_free(invocation->workspace);
    g_strfreev(invocation->arguments);
    g_free(invocation->chosen_workspace);
    fd_close(&invocation->signals);
    sigset_t signals = interrupt_signals();
    sigprocmask(SIG_UNBLOCK, &signals, NULL);
}

ExitCode exit_code_of_verdict(Verdict verdict)
{
    return verdict == VERDICT_AC   ? EXIT_HOLDS
           : verdict == VERDICT_JE ? EXIT_JUDGE_ERROR
                                   : EXIT_FAILS;
}

ExitCode exit_code_of_error(const GError *error)
{
    return error_kind(error) == ERROR_INPUT ? EXIT_BAD_INPUT : EXIT_JUDGE_ERROR;
}
