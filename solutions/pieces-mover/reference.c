/*
 * Try every connected set of target cells, and every way to send the tokens there. Tokens are
 * alike, so one that stands in the way can take over the other's trip: each trip costs just its
 * Manhattan distance. Sets of cells are bit masks, row by row.
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SIDE = 5,
    CELLS = SIDE * SIDE,
    LEFT_COLUMN = 0x108421,
    RIGHT_COLUMN = LEFT_COLUMN << (SIDE - 1),
    IMPOSSIBLE = 1000,
};

static int token_cell[CELLS];
static int token_count;

static int min(int a, int b)
{
    return a < b ? a : b;
}

static int distance(int from, int to)
{
    return abs(from / SIDE - to / SIDE) + abs(from % SIDE - to % SIDE);
}

static bool is_connected(unsigned cells)
{
    unsigned reached = cells & -cells;
    for (int round = 1; round < token_count; round++) {
        unsigned sideways = (reached & ~RIGHT_COLUMN) << 1 | (reached & ~LEFT_COLUMN) >> 1;
        reached |= (sideways | reached << SIDE | reached >> SIDE) & cells;
    }
    return reached == cells;
}

static int cheapest_assignment(int token, unsigned free_targets)
{
    if (token == token_count)
        return 0;

    int best = IMPOSSIBLE;
    for (int cell = 0; cell < CELLS; cell++) {
        if (free_targets >> cell & 1) {
            int others = cheapest_assignment(token + 1, free_targets ^ 1u << cell);
            best = min(best, distance(token_cell[token], cell) + others);
        }
    }
    return best;
}

/* Completes `targets` in every way with `missing` more cells, none before `first_cell`. */
static int fewest_moves(unsigned targets, int missing, int first_cell)
{
    if (missing == 0)
        return is_connected(targets) ? cheapest_assignment(0, targets) : IMPOSSIBLE;

    int best = IMPOSSIBLE;
    for (int cell = first_cell; cell < CELLS; cell++)
        best = min(best, fewest_moves(targets | 1u << cell, missing - 1, cell + 1));
    return best;
}

int main(void)
{
    for (int cell = 0; cell < CELLS; cell++) {
        char mark;
        if (scanf(" %c", &mark) != 1)
            return 1;
        if (mark == '*')
            token_cell[token_count++] = cell;
    }
    printf("%d\n", fewest_moves(0, token_count, 0));
    return 0;
}
