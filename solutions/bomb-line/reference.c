/*
 * Go left to right. Everything before the current cell is clear, so what it still needs is best
 * dropped as far right as still reaches it.
 */
#include <stdio.h>

enum { MAX_CELLS = 100000 };

static long long bombs[MAX_CELLS + 1]; /* cells count from 1, so the first has a left neighbour */

int main(void)
{
    int cell_count;
    if (scanf("%d", &cell_count) != 1)
        return 1;

    long long total = 0;
    for (int cell = 1; cell <= cell_count; cell++) {
        long long value;
        if (scanf("%lld", &value) != 1)
            return 1;
        long long needed = value - bombs[cell - 1] - bombs[cell];
        if (needed > 0) {
            bombs[cell < cell_count ? cell + 1 : cell] += needed;
            total += needed;
        }
    }

    printf("%lld\n", total);
    for (int cell = 1; cell <= cell_count; cell++)
        printf("%lld%c", bombs[cell], cell < cell_count ? ' ' : '\n');
    return 0;
}
