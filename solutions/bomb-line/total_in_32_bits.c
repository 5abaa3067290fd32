/* Wrong: every value fits 32 bits, but the total does not. */
#include <stdio.h>

static int bombs[100002];

int main(void)
{
    int cell_count, value;
    unsigned total = 0;
    scanf("%d", &cell_count);
    for (int cell = 1; cell <= cell_count; cell++) {
        scanf("%d", &value);
        int needed = value - bombs[cell - 1] - bombs[cell];
        if (needed > 0) {
            bombs[cell < cell_count ? cell + 1 : cell] += needed;
            total += needed;
        }
    }
    printf("%u\n", total);
    for (int cell = 1; cell <= cell_count; cell++)
        printf("%d%c", bombs[cell], cell < cell_count ? ' ' : '\n');
}
