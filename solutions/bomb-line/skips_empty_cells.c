/* Wrong: never bombs a cell that holds 0, though that can reach two others. */
#include <stdio.h>

static long long value[100003], bombs[100003];

int main(void)
{
    int cell_count;
    scanf("%d", &cell_count);
    for (int cell = 1; cell <= cell_count; cell++)
        scanf("%lld", &value[cell]);

    long long total = 0;
    for (int cell = 1; cell <= cell_count; cell++) {
        long long needed = value[cell] - bombs[cell - 1] - bombs[cell];
        if (needed > 0) {
            bombs[value[cell + 1] > 0 ? cell + 1 : cell] += needed;
            total += needed;
        }
    }
    printf("%lld\n", total);
    for (int cell = 1; cell <= cell_count; cell++)
        printf("%lld%c", bombs[cell], cell < cell_count ? ' ' : '\n');
}
