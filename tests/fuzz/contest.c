/* A contest's files. What is accepted is also exported, and must come back with the same ranking.
 */
#include "judge/packages/contest/read.h"
#include "judge/packages/contest/write.h"
#include "tests/fuzz/parsers.h"
#include "tests/fuzz/targets.h"

#include "judge/contest/board.h"

static GBytes *ranking_of(const json_t *bundle, bool frozen)
{
    g_autoptr(Board) board = board_of_bundle(bundle, NULL);
    g_assert(board);
    return board_rows(board, (BoardView){ .frozen = frozen, .extended = true });
}

static void check_return(const ContestFiles *files, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ContestFiles) again = contest_files_read(path, NULL, NULL, &error);
    g_assert_no_error(error);
    for (int frozen = 0; frozen < 2; frozen++) {
        g_autoptr(GBytes) before = ranking_of(files->bundle, frozen);
        g_autoptr(GBytes) after = ranking_of(again->bundle, frozen);
        g_assert(g_bytes_equal(before, after));
    }
}

bool fuzz_contest(const char *data, size_t length)
{
    g_auto(Staging) stage = staging_new(g_get_tmp_dir(), NULL);
    if (!stage)
        return false;
    g_autofree char *root = g_build_filename(stage, "a/b", NULL);
    put_files(root, "README", data, length);
    g_autoptr(GError) error = NULL;
    g_autoptr(ContestFiles) files = contest_files_read(root, NULL, NULL, &error);
    if (!explained(files != NULL, error))
        return false;
    g_autofree char *out = g_build_filename(stage, "out", NULL);
    g_autoptr(ContestExport) export = contest_export_begin(files->bundle, out, &error);
    if (export)
        contest_export_finish(export, NULL, &error);
    g_assert_no_error(error);
    check_return(files, out);
    return true;
}
