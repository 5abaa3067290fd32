/* judge: finds the subcommand, runs it, and turns its error into a message and an exit code. */
#include "config.h"
#include "judge/base/process.h"
#include "judge/base/text.h"
#include "judge/cmd/judge/subcommands.h"
#include "judge/cmd/judge/terminal.h"

#include <locale.h>

static const Subcommand SUBCOMMANDS[] = {
    { "list", "", 0, 0, "List the problems", command_list, "To solve problems" },
    { "show", "PROBLEM", 1, 1, "Show a problem's statement, limits and samples", command_show },
    { "run", "PROBLEM FILE", 2, 2, "Grade one solution", command_run },
    { "try", "FILE [INPUT]", 1, 2, "Run a program on a file or stdin, with no problem",
      command_try },
    { "stress", "[PROBLEM] FILE", 1, 2, "Find and shrink an input on which FILE fails",
      command_stress },
    { "receive", "", 0, 0, "Take problems from Competitive Companion", command_receive },
    { "compare", "ANSWER OUTPUT", 2, 2, "Compare two files with a built-in comparator",
      command_compare },
    { "doctor", "", 0, 0, "Explain this machine's sandbox and languages", command_doctor },
    { "submit", "PROBLEM FILE", 2, 2, "Send a solution to the daemon", command_submit,
      "To send solutions to a daemon" },
    { "status", "ID", 1, 1, "Show a submission to the daemon", command_status },
    { "challenge", "ID INPUT", 2, 2, "Send an input against an accepted submission",
      command_challenge },
    { "leaderboard", "PROBLEM", 1, 1, "Show each user's best entry", command_leaderboard },
    { "standings", "", 0, 0, "Show the ranking over all problems", command_standings },
    { "new", "SLUG", 1, 1, "Make a small working problem to start from", command_new_problem,
      "To set problems" },
    { "verify", "[PROBLEM...]", 0, G_MAXUINT, "Check problems and their listed solutions",
      command_verify },
    { "regen", "[PROBLEM...]", 0, G_MAXUINT, "Regenerate stale test cases", command_regen },
    { "bench", "[PROBLEM [FILE...]]", 0, G_MAXUINT, "Measure run time against the limit",
      command_bench },
    { "import", "SOURCE", 1, 1, "Convert a package into the workspace", command_import },
    { "export", "PROBLEM OUT", 2, 2, "Write a problem as a Kattis package", command_export },
    { "contest", "ACTION ...", 0, G_MAXUINT, "Set up, run and follow contests", command_contest,
      "To coach" },
    { "scoreboard", "PACKAGE", 1, 1, "Rank a contest from its files, with no daemon",
      command_scoreboard },
    { "user", "ACTION [NAME...]", 1, G_MAXUINT, "Add, reset, revoke or list the daemon's users",
      command_user },
    { "rejudge", "PROBLEM", 1, 1, "Judge a problem's submissions again", command_rejudge },
    { "collect", "[PROBLEM...]", 0, G_MAXUINT, "Copy the tests of challenges into the workspace",
      command_collect },
    { "batch", "JOBS", 1, 1, "Grade many solutions that come with their tests", command_batch,
      "To grade in bulk" },
};

static void print_help(void)
{
    terminal_print(STYLE_PLAIN, "Usage: judge [-C DIR] COMMAND [OPTION...] [OPERAND...]\n\n"
                                "Compiles solutions, runs them in a sandbox and gives verdicts.\n");
    for (size_t i = 0; i < G_N_ELEMENTS(SUBCOMMANDS); i++) {
        if (SUBCOMMANDS[i].heading)
            terminal_print(STYLE_PLAIN, "\n%s:\n", SUBCOMMANDS[i].heading);
        terminal_print(STYLE_PLAIN, "  %-11s %-20s %s\n", SUBCOMMANDS[i].name,
                       SUBCOMMANDS[i].operands, SUBCOMMANDS[i].summary);
    }
    terminal_print(STYLE_PLAIN,
                   "\nEach command takes --json, -j N and --help. PROBLEM is a slug or a package.\n"
                   "Exit codes: 0 accepted or all holds, 1 another verdict or a failed check,\n"
                   "2 wrong usage or bad input, 3 judge error.\n");
}

static ExitCode dispatch(Invocation *invocation, char **argv, GError **error)
{
    const char *const *words = (const char *const *)argv + 1;
    invocation->arguments = g_strdupv(argv + 1);
    g_autofree char *name = invocation_take_word(invocation);
    const char *names[G_N_ELEMENTS(SUBCOMMANDS) + 1] = { NULL };
    for (size_t i = 0; i < G_N_ELEMENTS(SUBCOMMANDS); i++) {
        names[i] = SUBCOMMANDS[i].name;
        if (g_strcmp0(name, names[i]) != 0)
            continue;
        invocation->subcommand = &SUBCOMMANDS[i];
        return SUBCOMMANDS[i].run(invocation, error);
    }
    if (name && !g_str_equal(name, "help")) {
        g_autofree char *hint = text_suggest(name, names);
        error_set(error, ERROR_INPUT, 0, "unknown command '%s'; %s", name, hint);
    } else if (g_strv_contains(words, "--version")) {
        terminal_print(STYLE_PLAIN, "judge %s\n", VERSION);
    } else if (name || g_strv_contains(words, "--help") || g_strv_contains(words, "-h")) {
        print_help();
    } else {
        error_set(error, ERROR_INPUT, 0, "no command given; `judge --help` lists them");
    }
    return EXIT_HOLDS;
}

static void print_notice(G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level,
                         const char *message, G_GNUC_UNUSED void *data)
{
    g_autofree char *text = text_printable(message, strlen(message), "");
    g_printerr("judge: %s\n", text);
}

int main(int argc, char **argv)
{
    if (argc < 1)
        return EXIT_BAD_INPUT;
    process_lift_limits();
    setlocale(LC_CTYPE, "C.UTF-8");
    g_log_set_handler(NULL, G_LOG_LEVEL_MESSAGE, print_notice, NULL);
    Invocation invocation = { .signals = -1 };
    g_autoptr(GError) error = NULL;
    ExitCode code = dispatch(&invocation, argv, &error);
    if (error)
        code = exit_code_of_error(error);
    if (error && error_kind(error) != ERROR_CANCELLED) {
        terminal_complain("%s", error->message);
        if (invocation.json)
            terminal_json(json_pack("{s{ss so}}", "error", "code",
                                    code == EXIT_BAD_INPUT ? "bad_input" : "judge_error", "message",
                                    document_text(error->message)));
    }
    if (!terminal_flush()) {
        terminal_complain("cannot write to stdout: %s", g_strerror(errno));
        code = EXIT_JUDGE_ERROR;
    }
    invocation_end(&invocation);
    return (int)code;
}
