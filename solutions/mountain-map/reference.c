/*
 * Inclusion-exclusion over the extra pits, so that each term only asks that certain cells be pits.
 * A term is counted by a DP over subsets of its pits: the smallest number on or around a set of
 * pits must lie on one of them. Sets of cells are bit masks, row by row.
 */
#include <stdio.h>
#include <stdlib.h>

enum { MAX_CELLS = 4 * 7, MAX_PITS = 8, MODULUS = 12345678 };

static int rows, cols, cell_count;
static unsigned block_around[MAX_CELLS];                     /* the cell and its neighbours */
static long long arrangements[MAX_CELLS + 1][MAX_CELLS + 1]; /* [n][k] is n! / (n - k)! */
static int pit_cell[MAX_PITS];

static void fill_tables(void)
{
    for (int a = 0; a < cell_count; a++)
        for (int b = 0; b < cell_count; b++)
            if (abs(a / cols - b / cols) <= 1 && abs(a % cols - b % cols) <= 1)
                block_around[a] |= 1u << b;

    for (int n = 0; n <= cell_count; n++) {
        arrangements[n][0] = 1;
        for (int k = 1; k <= n; k++)
            arrangements[n][k] = arrangements[n][k - 1] * (n - k + 1) % MODULUS;
    }
}

/* Counts the fillings that have the listed pits, and perhaps others. */
static long long fillings_with_at_least(int pit_count)
{
    /* For each subset of the pits: the cells on or around them, and the valid orders of those. */
    static unsigned region[1 << MAX_PITS];
    static int area[1 << MAX_PITS];
    static long long orders[1 << MAX_PITS] = { 1 };

    int all = (1 << pit_count) - 1;
    for (int subset = 1; subset <= all; subset++) {
        int first = __builtin_ctz(subset);
        region[subset] = region[subset ^ 1 << first] | block_around[pit_cell[first]];
        area[subset] = __builtin_popcount(region[subset]);

        long long sum = 0;
        for (int lowest = 0; lowest < pit_count; lowest++) {
            if (!(subset >> lowest & 1))
                continue;
            /* Cells that touch only the lowest pit may take any of the other numbers. */
            int rest = subset ^ 1 << lowest;
            int unconstrained = area[subset] - area[rest] - 1;
            sum += orders[rest] * arrangements[area[subset] - 1][unconstrained];
        }
        orders[subset] = sum % MODULUS;
    }
    return orders[all] * arrangements[cell_count][cell_count - area[all]] % MODULUS;
}

/* Counts the fillings that have the listed pits and none among `candidates`. */
static long long fillings_without(unsigned candidates, int pit_count)
{
    if (candidates == 0)
        return fillings_with_at_least(pit_count);

    int cell = __builtin_ctz(candidates);
    long long either_way = fillings_without(candidates ^ 1u << cell, pit_count);
    pit_cell[pit_count] = cell;
    long long as_pit = fillings_without(candidates & ~block_around[cell], pit_count + 1);
    return (either_way - as_pit + MODULUS) % MODULUS;
}

int main(void)
{
    if (scanf("%d %d", &rows, &cols) != 2)
        return 1;
    cell_count = rows * cols;
    fill_tables();

    unsigned candidates = (1u << cell_count) - 1;
    int pit_count = 0;
    for (int cell = 0; cell < cell_count; cell++) {
        char mark;
        if (scanf(" %c", &mark) != 1)
            return 1;
        if (mark != 'X')
            continue;
        if (!(candidates >> cell & 1)) { /* two marks touch */
            puts("0");
            return 0;
        }
        pit_cell[pit_count++] = cell;
        candidates &= ~block_around[cell];
    }
    printf("%lld\n", fillings_without(candidates, pit_count));
    return 0;
}
