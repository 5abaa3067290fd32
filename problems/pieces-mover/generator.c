/* generator SHAPE TOKENS SEED */
#include "judge.h"

enum { SIDE = 5, CELLS = SIDE * SIDE, MAX_TOKENS = 5 };

static int token_cell[MAX_TOKENS];

static bool touches(int cell, int first_token, int end_token)
{
    for (int token = first_token; token < end_token; token++)
        if (abs(cell / SIDE - token_cell[token] / SIDE) +
                abs(cell % SIDE - token_cell[token] % SIDE) ==
            1)
            return true;
    return false;
}

/* Whether token number `token` may stand on `cell`, given those before it. */
static bool suits(const char *shape, int token, int cell)
{
    if (strcmp(shape, "random") == 0)
        return true;
    if (strcmp(shape, "rim") == 0) /* long trips, and many ways to pair tokens with targets */
        return cell / SIDE % (SIDE - 1) == 0 || cell % SIDE % (SIDE - 1) == 0;
    if (strcmp(shape, "chequered") == 0) /* tokens touch at corners only */
        return cell % 2 == 1;
    if (strcmp(shape, "two-groups") == 0) /* every token has a neighbour, yet they are apart */
        return token < 2 ? token == 0 || touches(cell, 0, 1)
                         : !touches(cell, 0, 2) && (token == 2 || touches(cell, 2, token));
    judge_fault("unknown shape %s", shape);
}

int main(int argc, char **argv)
{
    if (argc != 4)
        judge_fault("usage: generator SHAPE TOKENS SEED");
    int token_count = (int)judge_argument_integer(argv[2], 1, MAX_TOKENS);
    JudgeRandom source = judge_random_open(argv[3]);

    bool taken[CELLS] = { false };
    for (int token = 0; token < token_count; token++) {
        int choices[CELLS], choice_count = 0;
        for (int cell = 0; cell < CELLS; cell++)
            if (!taken[cell] && suits(argv[1], token, cell))
                choices[choice_count++] = cell;
        if (choice_count == 0) /* a group is walled into a corner */
            break;
        judge_random_shuffle(&source, choices, (size_t)choice_count, sizeof choices[0]);
        token_cell[token] = choices[0];
        taken[choices[0]] = true;
    }
    for (int cell = 0; cell < CELLS; cell++)
        printf("%c%s", taken[cell] ? '*' : '.', cell % SIDE == SIDE - 1 ? "\n" : "");
}
