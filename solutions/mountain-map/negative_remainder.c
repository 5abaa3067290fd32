/* Wrong: subtracts modulo 12345678, and C's % leaves the result negative. */
#include <stdio.h>
#include <stdlib.h>

enum { MODULUS = 12345678 };

static int rows, cols, cell_count, pit[8];
static unsigned block[28]; /* a cell and its neighbours */

static long long fillings(int pit_count)
{
    int all = (1 << pit_count) - 1;
    long long ways[all + 1][cell_count + 1]; /* by the pits still empty, and the numbers written */
    for (int empty = 0; empty <= all; empty++) {
        unsigned waiting = 0;
        for (int i = 0; i < pit_count; i++)
            waiting |= empty >> i & 1 ? block[pit[i]] : 0;
        int open = cell_count - __builtin_popcount(waiting);
        ways[empty][cell_count] = empty == 0;
        for (int written = cell_count - 1; written >= 0; written--) {
            long long sum = open > written ? (open - written) * ways[empty][written + 1] : 0;
            for (int rest = empty; rest; rest &= rest - 1)
                sum += ways[empty ^ (rest & -rest)][written + 1];
            ways[empty][written] = sum % MODULUS;
        }
    }
    return ways[all][0];
}

static long long exactly(int pit_count, unsigned blocked, int first)
{
    long long total = fillings(pit_count);
    for (int cell = first; cell < cell_count; cell++) {
        if (!(blocked >> cell & 1)) {
            pit[pit_count] = cell;
            total -= exactly(pit_count + 1, blocked | block[cell], cell + 1);
        }
    }
    return total % MODULUS;
}

int main(void)
{
    scanf("%d %d", &rows, &cols);
    cell_count = rows * cols;
    for (int a = 0; a < cell_count; a++)
        for (int b = 0; b < cell_count; b++)
            block[a] |= (abs(a / cols - b / cols) <= 1 && abs(a % cols - b % cols) <= 1) << b;

    int pit_count = 0;
    unsigned blocked = 0;
    char mark;
    for (int cell = 0; cell < cell_count && scanf(" %c", &mark) == 1; cell++) {
        if (mark != 'X')
            continue;
        if (blocked >> cell & 1)
            return puts("0") < 0;
        pit[pit_count++] = cell;
        blocked |= block[cell];
    }
    printf("%lld\n", exactly(pit_count, blocked, 0));
}
