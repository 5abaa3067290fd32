/* Wrong: sends the tokens to the target cells in reading order, not in the cheapest way. */
#include <stdio.h>
#include <stdlib.h>

static int token[5], target[5], token_count, fewest = 1000;

static int distance(int from, int to)
{
    return abs(from / 5 - to / 5) + abs(from % 5 - to % 5);
}

static int targets_are_connected(void)
{
    int reached = 1;
    for (int round = 1; round < token_count; round++)
        for (int a = 0; a < token_count; a++)
            for (int b = 0; b < token_count; b++)
                reached |= (reached >> a & 1 && distance(target[a], target[b]) == 1) << b;
    return reached == (1 << token_count) - 1;
}

static void choose_targets(int chosen, int first_cell, int moves)
{
    if (chosen == token_count) {
        if (moves < fewest && targets_are_connected())
            fewest = moves;
        return;
    }
    for (int cell = first_cell; cell < 25; cell++) {
        target[chosen] = cell;
        choose_targets(chosen + 1, cell + 1, moves + distance(token[chosen], cell));
    }
}

int main(void)
{
    char mark;
    for (int cell = 0; cell < 25 && scanf(" %c", &mark) == 1; cell++)
        if (mark == '*')
            token[token_count++] = cell;
    choose_targets(0, 0, 0);
    printf("%d\n", fewest);
}
