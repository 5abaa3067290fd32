#include "judge/contest/rank_list.h"

#include "judge/base/list.h"

RankList *rank_list_new(const Scorebook *book, RowScope scope)
{
    RankList *ranks = g_new(RankList, 1);
    *ranks = (RankList){ book, scope, g_ptr_array_new(), g_ptr_array_new_with_free_func(g_free) };
    return ranks;
}

void rank_list_free(RankList *ranks)
{
    g_ptr_array_unref(ranks->rows);
    g_ptr_array_unref(ranks->by_team);
    g_free((void *)ranks->first);
    g_free(ranks);
}

static int compare_totals(const TeamRow *a, const TeamRow *b)
{
    return a->book->contest->rule->compare(&a->total, &b->total);
}

static int compare_rows(const void *left, const void *right)
{
    const TeamRow *a = *(TeamRow *const *)left;
    const TeamRow *b = *(TeamRow *const *)right;
    int order = compare_totals(a, b);
    if (!order)
        order = strcmp(a->team->sort_key, b->team->sort_key);
    return order ? order : strcmp(a->team->id, b->team->id);
}

bool rank_list_next(RankWalk *walk)
{
    const GPtrArray *rows = walk->ranks->rows;
    while (walk->next < rows->len) {
        TeamRow *row = rows->pdata[walk->next++];
        if (walk->group_id && !team_is_in_group(row->team, walk->group_id))
            continue;
        walk->count++;
        if (!walk->row || compare_totals(walk->row, row))
            walk->rank = walk->count;
        walk->row = row;
        return true;
    }
    return false;
}

/* Nobody is first while an earlier submission may yet be accepted. */
static const Team *first_to_solve(const RankList *ranks, guint column)
{
    const BookEntry *solving = NULL;
    const BookEntry *waiting = NULL;
    FOR_EACH (const TeamRow *, row, ranks->rows) {
        const RowCell *own = &row->cells[column];
        if (own->solving && (!solving || entry_came_after(solving, own->solving)))
            solving = own->solving;
        if (own->waiting && (!waiting || entry_came_after(waiting, own->waiting)))
            waiting = own->waiting;
    }
    return solving && !(waiting && entry_came_after(solving, waiting)) ? solving->team : NULL;
}

static void put_in_order(RankList *ranks)
{
    g_ptr_array_sort(ranks->rows, compare_rows);
    for (RankWalk walk = { ranks }; rank_list_next(&walk);)
        walk.row->rank = walk.rank;
    for (guint column = 0; column < ranks->book->problems->len; column++) {
        const Team *before = ranks->first[column];
        const Team *now = ranks->first[column] = first_to_solve(ranks, column);
        if (now == before)
            continue;
        FOR_EACH (TeamRow *, row, ranks->rows)
            if (row->team == before || row->team == now)
                row->texts[true].length = 0;
    }
}

bool rank_list_update(RankList *ranks)
{
    const Scorebook *book = ranks->book;
    bool frozen = ranks->scope.frozen;
    if (ranks->changes == book->changes[frozen])
        return false;
    if (ranks->setup_changes != book->setup_changes) {
        g_ptr_array_set_size(ranks->by_team, 0);
        g_free((void *)ranks->first);
        ranks->first = g_new0(const Team *, book->problems->len);
    }
    ranks->changes = book->changes[frozen];
    ranks->setup_changes = book->setup_changes;
    g_ptr_array_set_size(ranks->by_team, (int)book->teams->len);
    g_ptr_array_set_size(ranks->rows, 0);
    FOR_EACH (const Team *, team, book->teams) {
        TeamRow *row = ranks->by_team->pdata[team_index];
        if (!row || row->changes != team->changes[frozen]) {
            g_free(row);
            row = team->shown ? team_row_new(book, team, ranks->scope) : NULL;
            ranks->by_team->pdata[team_index] = row;
        }
        if (row)
            g_ptr_array_add(ranks->rows, row);
    }
    put_in_order(ranks);
    return true;
}

void rank_list_add_guest(RankList *ranks, TeamRow *row)
{
    g_ptr_array_add(ranks->rows, row);
    put_in_order(ranks);
}
