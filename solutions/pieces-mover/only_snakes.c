/* Wrong: puts each token next to the one before, so it never forms a T or a plus. */
#include <stdio.h>
#include <stdlib.h>

static int token[5], token_count, fewest = 1000;

static int distance(int from, int to)
{
    return abs(from / 5 - to / 5) + abs(from % 5 - to % 5);
}

static void extend(int head, int moved, int taken, int moves)
{
    if (moved == (1 << token_count) - 1 && moves < fewest)
        fewest = moves;
    for (int cell = 0; cell < 25 && moves < fewest; cell++) {
        if (taken >> cell & 1 || (moved && distance(head, cell) != 1))
            continue;
        for (int next = 0; next < token_count; next++)
            if (!(moved >> next & 1))
                extend(cell, moved | 1 << next, taken | 1 << cell,
                       moves + distance(token[next], cell));
    }
}

int main(void)
{
    char mark;
    for (int cell = 0; cell < 25 && scanf(" %c", &mark) == 1; cell++)
        if (mark == '*')
            token[token_count++] = cell;
    extend(0, 0, 0, 0);
    printf("%d\n", fewest);
}
