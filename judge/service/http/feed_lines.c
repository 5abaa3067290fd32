#include "judge/service/http/feed_lines.h"

#include "judge/base/fields.h"
#include "judge/service/contest/sight.h"

enum { PAGE_VERSIONS = 256 };

struct FeedPage {
    Ledger ledger;
    int64_t last;
    GPtrArray *versions; /* those after `start` */
    int64_t start;
};

/* A token is a position. A judgement's runs come before it, as POSITION.1, POSITION.2 and so on. */
bool feed_place_read(FeedPlace *place, const char *token, int64_t last)
{
    g_auto(GStrv) parts = g_strsplit(token, ".", 2);
    int64_t lines = 0;
    if (!g_ascii_string_to_signed(parts[0], 10, 1, last, &place->position, NULL) ||
        (parts[1] && !g_ascii_string_to_signed(parts[1], 10, 1, INT32_MAX, &lines, NULL)))
        return false;
    place->position -= lines > 0;
    place->lines = (size_t)lines;
    return true;
}

FeedPage *feed_page_new(Transaction *transaction, const char *contest)
{
    FeedPage *page = g_new0(FeedPage, 1);
    if (ledger_open(&page->ledger, transaction, contest))
        page->last = feed_last(transaction, contest);
    return page;
}

void feed_page_free(void *data)
{
    g_autofree FeedPage *page = data;
    ledger_clear(&page->ledger);
    g_clear_pointer(&page->versions, g_ptr_array_unref);
}

/* Types and ids need no escaping. A `part` of 0 is a version's last line. */
static void add_line(GString *text, const char *type, const char *id, const char *data,
                     int64_t position, size_t part)
{
    char token[48];
    g_snprintf(token, sizeof token, "%" G_GINT64_FORMAT "%s%.0zu", position, part ? "." : "", part);
    for (const char *const *piece =
             NAMES("{\"type\":\"", type, *id ? "\",\"id\":\"" : "\",\"id\":null", id,
                   *id ? "\"" : "", ",\"data\":", data, ",\"token\":\"", token, "\"}\n");
         *piece; piece++)
        g_string_append(text, *piece);
}

static void add_object(GPtrArray *lines, const Version *version, const char *type, const char *id,
                       const json_t *shown, bool is_last)
{
    g_autofree char *data = shown ? document_line(shown) : g_strdup("null");
    GString *line = g_string_new(NULL);
    add_line(line, type, id, data, version->position, is_last ? 0 : lines->len + 1);
    g_ptr_array_add(lines, g_string_free(line, false));
}

/* A run may refer only to a judgement that has been sent, so that comes first, unfinished. */
static void add_runs(GPtrArray *lines, const Version *version, json_t *whole, json_t *shown)
{
    json_object_del(whole, "valid");
    g_autoptr(json_t) runs = sight_runs(whole);
    g_autoptr(json_t) begun =
        document_pick(shown, NAMES("id", "submission_id", "start_time", "start_contest_time"));
    if (shown && json_array_size(runs))
        add_object(lines, version, version->type, version->id, begun, false);
    FOR_EACH_ITEM (run, runs)
        add_object(lines, version, "runs", document_string_at(run, "id"), shown ? run : NULL,
                   false);
}

static GStrv make_jury_lines(const Contest *contest, const Version *version)
{
    GPtrArray *lines = g_ptr_array_new();
    g_autoptr(json_t) whole =
        version->data ? json_loads(version->data, JSON_ALLOW_NUL, NULL) : NULL;
    g_autoptr(json_t) shown = sight_show(contest, version->type, whole, SIGHT_JURY);
    if (!version->is_repeat && (shown || !version->is_first)) {
        add_runs(lines, version, whole, shown);
        add_object(lines, version, version->type, version->id, shown, true);
    }
    g_ptr_array_add(lines, NULL);
    return (GStrv)g_ptr_array_free(lines, false);
}

static void add_extended_contest(GString *text, const Version *version)
{
    g_autoptr(json_t) whole = json_loads(version->data, JSON_ALLOW_NUL, NULL);
    g_autoptr(json_t) shown = json_loads(version->public, JSON_ALLOW_NUL, NULL);
    sight_extend_contest(shown, whole);
    g_autofree char *data = document_line(shown);
    add_line(text, version->type, version->id, data, version->position, 0);
}

static Version *version_after(FeedPage *page, int64_t position)
{
    if (position >= page->last)
        return NULL;
    if (!page->versions || position < page->start ||
        position - page->start >= page->versions->len) {
        g_clear_pointer(&page->versions, g_ptr_array_unref);
        page->versions =
            feed_after(page->ledger.transaction, page->ledger.contest->id, position, PAGE_VERSIONS);
        page->start = position;
    }
    return page->versions->len ? page->versions->pdata[position - page->start] : NULL;
}

bool feed_page_next(FeedPage *page, FeedPlace *place, GString *text)
{
    Version *version = version_after(page, place->position);
    if (!version) {
        /* Tools that download a feed wait for its end. */
        place->follows &= !ledger_reached(&page->ledger, "end_of_updates");
        return false;
    }
    const char *shown = version_shown(version, place->seat);
    if (!place->strict && g_str_equal(version->type, "contest")) {
        add_extended_contest(text, version);
    } else if (place->strict && g_str_equal(version->type, "accounts")) {
        /* The specification's check takes them for a mistake. */
    } else if (place->seat.kind >= SEAT_OBSERVER) {
        if (!version->lines)
            version->lines = make_jury_lines(page->ledger.contest, version);
        for (size_t i = 0; version->lines[i]; i++)
            if (i >= place->lines)
                g_string_append(text, version->lines[i]);
    } else if (shown) {
        add_line(text, version->type, version->id, shown, version->position, 0);
    }
    place->position = version->position;
    place->lines = 0;
    return true;
}
