/* judge scoreboard */
#include "judge/base/list.h"
#include "judge/base/text.h"
#include "judge/base/transfer.h"
#include "judge/cmd/judge/scoreboard_view.h"
#include "judge/cmd/judge/subcommands.h"
#include "judge/cmd/judge/terminal.h"
#include "judge/contest/results.h"
#include "judge/packages/contest/read.h"
#include "judge/packages/contest/scoreboard.h"

static const char *find_group(const json_t *bundle, const char *wanted, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const char *const *key = NAMES("id", "name"); *key; key++)
        FOR_EACH_ITEM (group, json_object_get(bundle, "groups")) {
            if (document_says(group, *key, wanted))
                return document_string_at(group, "id");
            g_strv_builder_add(builder, document_string_at(group, *key));
        }
    g_auto(GStrv) known = g_strv_builder_end(builder);
    g_autofree char *hint = *known ? text_suggest(wanted, (const char *const *)known)
                                   : g_strdup("the contest has none");
    return fail_null(error, ERROR_INPUT, "--group: unknown group '%s'; %s", wanted, hint);
}

/* Results go by the whole board, so the other teams are taken off it. */
static void keep_group(Board *board, const json_t *bundle, const char *group_id)
{
    FOR_EACH_ITEM (team, json_object_get(bundle, "teams")) {
        bool is_member = false;
        FOR_EACH_ITEM (id, json_object_get(team, "group_ids"))
            is_member |= g_str_equal(json_string_value(id), group_id);
        g_autoptr(json_t) hidden = json_copy(team);
        json_object_set_new(hidden, "hidden", json_true());
        if (!is_member)
            board_apply(board, "teams", document_string_at(team, "id"), hidden);
    }
}

static void print_board(const json_t *bundle, Board *board, BoardView view, bool json, bool csv)
{
    if (csv) {
        if (view.group_id)
            keep_group(board, bundle, view.group_id);
        g_autoptr(GBytes) text = results_csv(board, view.frozen);
        terminal_file(text);
        return;
    }
    view.extended = !json;
    g_autoptr(json_t) scoreboard = scoreboard_of_bundle(bundle, board, view);
    const Contest *contest = board_contest(board);
    if (json)
        terminal_json(json_incref(scoreboard));
    else
        scoreboard_view(json_object_get(bundle, "problems"), json_object_get(scoreboard, "rows"),
                        view.frozen && contest_freezes(contest, contest->duration_ms));
}

ExitCode command_scoreboard(Invocation *invocation, GError **error)
{
    gboolean frozen = false, csv = false;
    g_autofree char *group = NULL;
    const GOptionEntry entries[] = {
        OPTION_FLAG("frozen", &frozen, "Show what the public saw before the thaw"),
        OPTION_TEXT("group", &group, "GROUP", "Rank only the teams of this group"),
        OPTION_FLAG("csv", &csv, "Print the results for a spreadsheet"),
        G_OPTION_ENTRY_NULL,
    };
    if (!invocation_parse(invocation, entries, error))
        return EXIT_BAD_INPUT;
    if (csv && invocation->json) {
        error_set(error, ERROR_INPUT, 0, "give --csv or --json, not both");
        return EXIT_BAD_INPUT;
    }
    g_autoptr(ContestFiles) files =
        invocation_defer_signals(invocation, error)
            ? contest_files_read(invocation->arguments[0], NULL, transfer_call, error)
            : NULL;
    BoardView view = { .frozen = frozen };
    if (!files || (group && !(view.group_id = find_group(files->bundle, group, error))))
        return EXIT_BAD_INPUT;
    FOR_EACH (const char *, warning, files->gathering.warnings)
        terminal_complain("warning: %s%s", files->prefix, warning);
    g_autoptr(Board) board = board_of_bundle(files->bundle, error);
    if (board)
        print_board(files->bundle, board, view, invocation->json, csv);
    return EXIT_HOLDS;
}
