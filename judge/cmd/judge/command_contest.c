/* judge contest: finds the action, and runs it as a command of its own. */
#include "judge/base/text.h"
#include "judge/cmd/judge/contest_actions.h"
#include "judge/cmd/judge/subcommands.h"
#include "judge/cmd/judge/terminal.h"

#define PREFIX "contest "

typedef struct {
    Subcommand usage;
    ActionView *view; /* or NULL */
    Action *run;      /* if NULL, the flags go as they are to `method` and `tail` */
    const RequestFlag *flags, *more_flags;
    const char *method, *tail;
    bool is_public;      /* it may need no account */
    const char *heading; /* in the help, before this row */
} Row;

// clang-format off
static const Row ROWS[] = {
    { { PREFIX "list", "", 0, 0, "List the contests" },
      contest_view_list, contest_list, .is_public = true, .heading = "For everybody" },
    { { PREFIX "show", "ID", 1, 1, "Show a contest's times, settings and problems" },
      contest_view_summary, .method = "GET", .tail = "", .is_public = true },
    { { PREFIX "scoreboard", "ID", 1, 1, "Show the ranking" },
      contest_view_scoreboard, contest_scoreboard, SCOREBOARD_FLAGS, .is_public = true },
    { { PREFIX "results", "ID", 1, 1, "Print the results as CSV" },
      NULL, contest_results, RESULTS_FLAGS, .is_public = true },
    { { PREFIX "questions", "ID", 1, 1, "List questions, answers and announcements" },
      contest_view_messages, contest_questions, QUESTIONS_FLAGS, .is_public = true },
    { { PREFIX "ask", "ID TEXT", 2, 2, "Ask the jury a question" },
      contest_view_message, contest_ask, ASK_FLAGS },
    { { PREFIX "virtual", "ID", 1, 1, "Take a past contest on your own clock" },
      contest_view_virtual, contest_virtual, VIRTUAL_FLAGS },

    { { PREFIX "create", "ID PROBLEM...", 2, G_MAXUINT, "Make a contest of the workspace's problems" },
      contest_view_created, contest_create, SETTING_FLAGS, .heading = "To set one up" },
    { { PREFIX "import", "PACKAGE", 1, 1, "Make one from a Contest Package or a Polygon contest" },
      contest_view_created, contest_import, IMPORT_FLAGS, SETTING_FLAGS },
    { { PREFIX "set", "ID", 1, 1, "Change settings; the value none removes one" },
      contest_view_summary, contest_set, SET_FLAGS, SETTING_FLAGS },
    { { PREFIX "add", "ID [NAME...]", 1, G_MAXUINT, "Add teams or judges, with links and passwords" },
      contest_view_added, contest_add, ADD_FLAGS },
    { { PREFIX "remove", "ID NAME", 2, 2, "Take a user out of the contest" },
      contest_view_removed, contest_remove },
    { { PREFIX "people", "ID", 1, 1, "List the teams and the jury" },
      contest_view_people, .method = "GET", .tail = "/people" },
    { { PREFIX "delete", "ID", 1, 1, "Delete a contest that nobody has submitted to" },
      contest_view_deleted, .method = "DELETE", .tail = "" },

    { { PREFIX "start", "ID [TIME]", 1, 2, "Start it now, or at a time" },
      contest_view_summary, contest_start, .heading = "While it runs" },
    { { PREFIX "extend", "ID LENGTH", 2, 2, "Make it longer for everybody" },
      contest_view_summary, contest_extend },
    { { PREFIX "freeze", "ID", 1, 1, "Freeze the scoreboard now" },
      contest_view_summary, .method = "POST", .tail = "/freeze" },
    { { PREFIX "answer", "ID QUESTION TEXT", 3, 3, "Answer a question" },
      contest_view_message, contest_answer, ANSWER_FLAGS },
    { { PREFIX "announce", "ID TEXT", 2, 2, "Write to everybody, or to one team" },
      contest_view_message, contest_announce, ANNOUNCE_FLAGS },
    { { PREFIX "team", "ID TEAM", 2, 2, "Hide or disqualify a team, or give it time or a penalty" },
      contest_view_team, contest_team, TEAM_FLAGS },
    { { PREFIX "submissions", "ID", 1, 1, "List the submissions that count, with their ENTRY" },
      contest_view_entries, contest_entries, ENTRY_FLAGS },
    { { PREFIX "ignore", "ID ENTRY", 2, 2, "Make a submission count for nothing" },
      contest_view_ruling, contest_ignore, IGNORE_FLAGS },
    { { PREFIX "override", "ID ENTRY VERDICT", 3, 3, "Set a verdict; none judges it again" },
      contest_view_ruling, contest_override, OVERRIDE_FLAGS },
    { { PREFIX "log", "ID", 1, 1, "Show what the jury has done" },
      contest_view_log, .method = "GET", .tail = "/log" },

    { { PREFIX "thaw", "ID", 1, 1, "Show everybody what the freeze has hidden" },
      contest_view_summary, .method = "POST", .tail = "/thaw", .heading = "After the end" },
    { { PREFIX "finalize", "ID", 1, 1, "Declare the results final, and give the awards" },
      contest_view_summary, .method = "POST", .tail = "/finalize" },
    { { PREFIX "export", "ID OUT", 2, 2, "Write it as a Contest Package: a folder or a zip" },
      contest_view_exported, contest_export, EXPORT_FLAGS },
};
// clang-format on

static void print_help(void)
{
    terminal_print(STYLE_PLAIN, "Usage: judge contest ACTION [OPTION...] [OPERAND...]\n\n"
                                "Set up, run and follow the contests of a running daemon\n");
    for (const Row *row = ROWS; row < ROWS + G_N_ELEMENTS(ROWS); row++) {
        if (row->heading)
            terminal_print(STYLE_PLAIN, "\n%s:\n", row->heading);
        terminal_print(STYLE_PLAIN, "  %-11s %-16s %s\n", row->usage.name + strlen(PREFIX),
                       row->usage.operands, row->usage.summary);
    }
    terminal_print(STYLE_PLAIN, "\nEach action takes --json and --help.\n");
}

static void run(const Row *row, Invocation *invocation, GError **error)
{
    invocation->subcommand = &row->usage;
    g_autoptr(json_t) body = request_flags_parse(invocation, row->flags, row->more_flags, error);
    if (!body)
        return;
    const char *const *words = (const char *const *)invocation->arguments;
    Call call = {
        invocation, { .may_be_anonymous = row->is_public }, *words, words + !!*words, body
    };
    g_autoptr(json_t) reply = NULL;
    if (client_find(&call.client, invocation, NULL, error))
        reply = row->run ? row->run(&call, error)
                         : call_send(&call, row->method, row->tail, NULL, body, error);
    client_clear(&call.client);
    if (reply && row->view)
        row->view(reply);
    if (reply && invocation->json)
        terminal_json(json_incref(reply));
}

ExitCode command_contest(Invocation *invocation, GError **error)
{
    g_autofree char *word = invocation_take_word(invocation);
    const char *const *rest = (const char *const *)invocation->arguments;
    const char *names[G_N_ELEMENTS(ROWS) + 1] = { NULL };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        names[i] = ROWS[i].usage.name + strlen(PREFIX);
        if (g_strcmp0(word, names[i]) == 0) {
            run(&ROWS[i], invocation, error);
            return EXIT_HOLDS;
        }
    }
    invocation->json = g_strv_contains(rest, "--json");
    if (word && !g_str_equal(word, "help")) {
        g_autofree char *hint = text_suggest(word, names);
        error_set(error, ERROR_INPUT, 0, "unknown action '%s'; %s", word, hint);
    } else if (word || g_strv_contains(rest, "--help") || g_strv_contains(rest, "-h")) {
        print_help();
    } else {
        error_set(error, ERROR_INPUT, 0, "no action given; `judge contest --help` lists them");
    }
    return EXIT_HOLDS;
}
