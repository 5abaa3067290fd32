/* A contest as the daemon is sent it, and the Contest API's times. */
#include "judge/contest/bundle.h"

#include "judge/base/fields.h"
#include "judge/contest/awards.h"
#include "judge/contest/results.h"
#include "judge/contest/times.h"
#include "tests/fuzz/parsers.h"
#include "tests/fuzz/targets.h"

/* The canonical form reads as itself, and can be ranked. */
static bool read_bundle(json_t *raw)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) bundle = bundle_read(raw, NULL, &error);
    if (!explained(bundle != NULL, error))
        return false;
    g_autoptr(json_t) again = bundle_read(bundle, NULL, &error);
    g_assert_no_error(error);
    g_assert(json_equal(bundle, again));
    g_autoptr(Board) board = board_of_bundle(bundle, &error);
    g_assert_no_error(error);
    for (int frozen = 0; frozen < 2; frozen++) {
        g_autoptr(GBytes) rows = board_rows(board, (BoardView){ .frozen = frozen });
        g_autoptr(json_t) parsed = document_parse(rows, "the rows", &error);
        g_assert_no_error(error);
        json_decref(awards_of(board, frozen));
        g_bytes_unref(results_csv(board, frozen));
        g_bytes_unref(results_tsv(board, frozen));
    }
    return true;
}

static bool survives_writing(bool (*read)(Node node, int64_t *ms, GError **error),
                             json_t *(*write)(int64_t ms), const char *text)
{
    g_autoptr(json_t) value = document_text(text);
    g_autoptr(GError) error = NULL;
    int64_t ms = 0, again = 0;
    bool accepted = read((Node){ .value = value }, &ms, &error);
    if (!explained(accepted, error))
        return false;
    g_autoptr(json_t) written = write(ms);
    g_assert(read((Node){ .value = written }, &again, NULL) && again == ms);
    return true;
}

static bool read_time(const char *text, G_GNUC_UNUSED size_t length)
{
    return survives_writing(time_read, document_time, text);
}

static bool read_duration(const char *text, G_GNUC_UNUSED size_t length)
{
    return survives_writing(duration_read, duration_to_json, text);
}

bool fuzz_bundle(const char *data, size_t length)
{
    static const Parser parsers[] = {
        { 'b', .json = read_bundle },
        { 't', read_time },
        { 'd', read_duration },
        { 0 },
    };
    return parsers_run(parsers, data, length);
}
