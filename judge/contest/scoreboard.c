#include "judge/contest/scoreboard.h"

#include "judge/base/list.h"

struct Scoreboard {
    const ContestRule *rule;
    const Contest *contest;
    GHashTable *problems; /* a set of slugs */
    GHashTable *by_user;  /* name -> ScoreRow */
    GPtrArray *rows;
};

static void free_entry(void *entry)
{
    g_array_unref(((ScoreEntry *)entry)->tries);
    g_free(entry);
}

static void free_row(void *data)
{
    g_autofree ScoreRow *row = data;
    g_ptr_array_unref(row->entries);
    g_bytes_unref(row->rendered);
    g_free(row->user);
}

Scoreboard *scoreboard_new(const ContestRule *rule, const Contest *contest, char *const *problems)
{
    Scoreboard *board = g_new(Scoreboard, 1);
    *board =
        (Scoreboard){ rule, contest, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                      g_hash_table_new(g_str_hash, g_str_equal),
                      g_ptr_array_new_with_free_func(free_row) };
    for (; *problems; problems++)
        g_hash_table_add(board->problems, g_strdup(*problems));
    return board;
}

void scoreboard_free(Scoreboard *board)
{
    g_hash_table_unref(board->problems);
    g_hash_table_unref(board->by_user);
    g_ptr_array_unref(board->rows);
    g_free(board);
}

static ScoreRow *row_of(Scoreboard *board, const char *user)
{
    ScoreRow *row = g_hash_table_lookup(board->by_user, user);
    if (!row) {
        row = g_new(ScoreRow, 1);
        *row = (ScoreRow){ g_strdup(user), g_ptr_array_new_with_free_func(free_entry) };
        g_hash_table_insert(board->by_user, row->user, row);
        g_ptr_array_add(board->rows, row);
    }
    return row;
}

/* `problem` is the board's own copy of the slug. */
static ScoreEntry *entry_of(ScoreRow *row, const char *problem)
{
    FOR_EACH (ScoreEntry *, entry, row->entries)
        if (entry->problem == problem)
            return entry;
    ScoreEntry *entry = g_new(ScoreEntry, 1);
    *entry = (ScoreEntry){ problem, g_array_new(false, false, sizeof(Try)) };
    g_ptr_array_add(row->entries, entry);
    return entry;
}

bool scoreboard_record(Scoreboard *board, const char *user, const char *problem, Try try)
{
    if (!(problem = g_hash_table_lookup(board->problems, problem)))
        return false;
    ScoreRow *row = row_of(board, user);
    ScoreEntry *entry = entry_of(row, problem);
    GArray *tries = entry->tries;
    guint place = tries->len;
    while (place && g_array_index(tries, Try, place - 1).id >= try.id)
        place--;
    if (place < tries->len && g_array_index(tries, Try, place).id == try.id)
        g_array_index(tries, Try, place) = try;
    else
        g_array_insert_val(tries, place, try);
    entry->outdated = row->outdated = true;
    return true;
}

static void add_up(const Scoreboard *board, ScoreRow *row)
{
    row->total = (Cell){ 0 };
    FOR_EACH (ScoreEntry *, entry, row->entries) {
        if (entry->outdated)
            entry->cell = board->rule->cell(board->contest, (const Try *)entry->tries->data,
                                            entry->tries->len);
        entry->outdated = false;
        cell_add(&row->total, &entry->cell);
    }
    row->total.score = score_without_noise(row->total.score);
    row->outdated = false;
    g_clear_pointer(&row->rendered, g_bytes_unref);
}

/* Of those who share a rank, whoever got there first is listed first. */
static int compare_rows(const void *left, const void *right, void *rule)
{
    const ScoreRow *a = *(ScoreRow *const *)left;
    const ScoreRow *b = *(ScoreRow *const *)right;
    int order = ((const ContestRule *)rule)->compare(&a->total, &b->total);
    if (!order)
        order = COMPARE(a->total.last_gain, b->total.last_gain);
    return order ? order : strcmp(a->user, b->user);
}

const GPtrArray *scoreboard_rank(Scoreboard *board)
{
    FOR_EACH (ScoreRow *, row, board->rows)
        if (row->outdated)
            add_up(board, row);
    g_ptr_array_sort_with_data(board->rows, compare_rows, (void *)board->rule);
    const ScoreRow *above = NULL;
    FOR_EACH (ScoreRow *, row, board->rows) {
        bool ties = above && board->rule->compare(&above->total, &row->total) == 0;
        row->rank = ties ? above->rank : row_index + 1;
        above = row;
    }
    return board->rows;
}
