#include "judge/contest/board.h"

#include "judge/base/list.h"
#include "judge/contest/rank_list.h"
#include "judge/contest/row_text.h"

/* Clients choose the views, so what is kept of the partial ones has a limit. */
enum { MAX_CACHED_BYTES = MIB, MAX_CACHED_VIEWS = 64 };

static const char VIRTUAL_ID[] = "virtual";

/* The whole board or the frozen one. They share nothing that changes. */
typedef struct {
    RankList *ranks;
    GBytes *all_rows[2]; /* plain and extended; the rows' spans lie in these */
    bool is_current[2];
    GHashTable *texts; /* a partial view's key -> GBytes */
    size_t bytes;
} BoardSide;

struct Board {
    Scorebook *book;
    BoardSide sides[2];
};

Board *board_new(const Contest *contest)
{
    Board *board = g_new(Board, 1);
    board->book = scorebook_new(contest);
    for (int frozen = 0; frozen < 2; frozen++)
        board->sides[frozen] =
            (BoardSide){ .ranks = rank_list_new(board->book, SCOPE_NOW(frozen)),
                         .texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                        (GDestroyNotify)g_bytes_unref) };
    return board;
}

void board_free(Board *board)
{
    if (!board)
        return;
    for (int frozen = 0; frozen < 2; frozen++) {
        rank_list_free(board->sides[frozen].ranks);
        g_bytes_unref(board->sides[frozen].all_rows[false]);
        g_bytes_unref(board->sides[frozen].all_rows[true]);
        g_hash_table_unref(board->sides[frozen].texts);
    }
    scorebook_free(board->book);
    g_free(board);
}

void board_apply(Board *board, const char *type, const char *id, const json_t *data)
{
    scorebook_apply(board->book, type, id, data);
}

Board *board_of_bundle(const json_t *bundle, GError **error)
{
    g_autoptr(Contest) contest =
        contest_read((Node){ json_object_get(bundle, "contest"), "contest" }, error);
    if (!contest)
        return NULL;
    Board *board = board_new(contest);
    for (const char *const *type = NAMES("judgement-types", "problems", "groups", "organizations",
                                         "teams", "submissions", "judgements");
         *type; type++) {
        const json_t *objects = json_object_get(bundle, *type);
        FOR_EACH_ITEM (object, objects)
            board_apply(board, *type, document_string_at(object, "id"), object);
    }
    return board;
}

const Contest *board_contest(const Board *board)
{
    return board->book->contest;
}

static void forget_texts(BoardSide *side)
{
    g_hash_table_remove_all(side->texts);
    side->bytes = 0;
}

static BoardSide *current_side(Board *board, bool frozen)
{
    BoardSide *side = &board->sides[frozen];
    if (rank_list_update(side->ranks)) {
        forget_texts(side);
        side->is_current[false] = side->is_current[true] = false;
    }
    return side;
}

const RankList *board_rank_list(Board *board, bool frozen)
{
    return current_side(board, frozen)->ranks;
}

static bool is_partial(BoardView view)
{
    return view.group_id || view.max_rows;
}

/* Copies each unchanged row from `known`, where its span lies. Unless the view is partial, the
 * spans move to the new text. */
static GBytes *join_rows(const RankList *ranks, BoardView view, GBytes *known)
{
    size_t known_length = 0;
    const char *known_text = known ? g_bytes_get_data(known, &known_length) : "";
    g_autoptr(GString) text = g_string_sized_new(is_partial(view) ? 0 : known_length);
    g_string_append_c(text, '[');
    for (RankWalk walk = { ranks, view.group_id };
         (!view.max_rows || walk.count < view.max_rows) && rank_list_next(&walk);) {
        row_append_rank(g_string_append(text, walk.count > 1 ? "," : ""), walk.rank);
        TextSpan *span = &walk.row->texts[view.extended];
        size_t start = text->len;
        if (span->length)
            g_string_append_len(text, known_text + span->start, (gssize)span->length);
        else
            row_append(text, walk.row, view.extended ? ROW_EXTENDED : ROW_PLAIN, ranks->first);
        if (!is_partial(view))
            *span = (TextSpan){ start, text->len - start };
    }
    g_string_append_c(text, ']');
    /* A copy, because a GString may have as much again to spare. */
    return g_bytes_new_take(g_memdup2(text->str, text->len + 1), text->len);
}

static GBytes *all_rows(BoardSide *side, bool extended)
{
    if (!side->is_current[extended]) {
        g_autoptr(GBytes) known = side->all_rows[extended];
        side->all_rows[extended] =
            join_rows(side->ranks, (BoardView){ .extended = extended }, known);
        side->is_current[extended] = true;
    }
    return side->all_rows[extended];
}

GBytes *board_rows(Board *board, BoardView view)
{
    BoardSide *side = current_side(board, view.frozen);
    GBytes *all = all_rows(side, view.extended);
    if (!is_partial(view))
        return g_bytes_ref(all);
    g_autofree char *key =
        g_strdup_printf("%d %zu %s%s", view.extended, view.max_rows, view.group_id ? "in " : "",
                        view.group_id ? view.group_id : "");
    GBytes *text = g_hash_table_lookup(side->texts, key);
    if (!text) {
        if (side->bytes > MAX_CACHED_BYTES || g_hash_table_size(side->texts) == MAX_CACHED_VIEWS)
            forget_texts(side);
        text = join_rows(side->ranks, view, all);
        side->bytes += g_bytes_get_size(text);
        g_hash_table_insert(side->texts, g_steal_pointer(&key), text);
    }
    return g_bytes_ref(text);
}

json_t *board_row_of(Board *board, const char *team_id, bool frozen)
{
    const Team *team = g_hash_table_lookup(board->book->teams_by_id, team_id);
    if (!team || !team->document)
        return NULL;
    const RankList *ranks = board_rank_list(board, frozen);
    g_autofree TeamRow *own = team_row_new(board->book, team, SCOPE_NOW(false));
    g_autoptr(GString) text = g_string_new(team->shown ? "" : "{");
    FOR_EACH (const TeamRow *, row, ranks->rows)
        if (row->team == team)
            row_append_rank(text, row->rank);
    row_append(text, own, ROW_OWN, ranks->first);
    return json_loads(text->str, 0, NULL);
}

/* The virtual team has a book of its own, so that nothing of it stays behind. */
static Scorebook *virtual_book(const Scorebook *real, const char *name, const json_t *tries)
{
    Scorebook *book = scorebook_new_like(real);
    book->last_number = real->last_number;
    g_autoptr(json_t) team = json_pack("{so}", "name", document_text(name));
    scorebook_apply(book, "teams", VIRTUAL_ID, team);
    FOR_EACH_ITEM (try, tries) {
        g_autofree char *id = g_strdup_printf("%zu", try_index);
        g_autoptr(json_t) both = json_deep_copy(try);
        json_object_set_new(both, "team_id", json_string(VIRTUAL_ID));
        json_object_set_new(both, "submission_id", json_string(id));
        scorebook_apply(book, "submissions", id, both);
        scorebook_apply(book, "judgements", id, both);
    }
    return book;
}

GBytes *board_virtual_rows(Board *board, int64_t elapsed_ms, bool frozen, const char *name,
                           const json_t *tries)
{
    g_autoptr(Scorebook) guest = virtual_book(board->book, name, tries);
    g_autofree TeamRow *row =
        team_row_new(guest, guest->teams->pdata[0], (RowScope){ false, elapsed_ms });
    g_autoptr(RankList) ranks = rank_list_new(board->book, (RowScope){ frozen, elapsed_ms });
    rank_list_update(ranks);
    rank_list_add_guest(ranks, row);
    return join_rows(ranks, (BoardView){ .extended = true }, NULL);
}

size_t board_pending(Board *board, const char **example_id)
{
    size_t count = 0;
    const BookEntry *earliest = NULL;
    FOR_EACH (const Team *, team, board->book->teams) {
        FOR_EACH (const BookEntry *, entry, team->submissions) {
            if (!team->document || !entry->problem->document ||
                !scorebook_try(board->book, entry, false).pending)
                continue;
            count++;
            if (!earliest || entry_came_after(earliest, entry))
                earliest = entry;
        }
    }
    if (example_id)
        *example_id = earliest ? earliest->id : NULL;
    return count;
}
