/* Accepts any plan that clears the row with as few bombs as the answer's. */
#include <limits.h>

#include "judge.h"

enum { MAX_CELLS = 100000, MAX_VALUE = 1000000000 };

static int cell_count;
static long long value[MAX_CELLS + 1]; /* cells count from 1 */

static void read_row(JudgeTokens *input)
{
    cell_count = (int)judge_token_integer(input, 1, MAX_CELLS, "the number of cells");
    for (int cell = 1; cell <= cell_count; cell++)
        value[cell] = judge_token_integer(input, 0, MAX_VALUE, "the value of cell %d", cell);
    judge_token_end(input);
}

/* Returns the number of bombs, and only if the plan is well formed and clears the row. */
static long long read_plan(JudgeTokens *plan)
{
    static long long bombs[MAX_CELLS + 2]; /* with an empty cell at each end */

    long long stated = judge_token_integer(plan, 0, LLONG_MAX, "the number of bombs");
    long long dropped = 0;
    for (int cell = 1; cell <= cell_count; cell++) {
        bombs[cell] = judge_token_integer(plan, 0, LLONG_MAX, "the count for cell %d", cell);
        /* Checked before adding, so that no sum here or below can overflow. */
        if (bombs[cell] > stated - dropped)
            judge_token_fail(plan, "the plan drops more bombs than the stated %lld", stated);
        dropped += bombs[cell];
    }
    judge_token_end(plan);
    if (dropped != stated)
        judge_token_fail(plan, "the counts add up to %lld, not the stated %lld", dropped, stated);

    for (int cell = 1; cell <= cell_count; cell++) {
        long long damage = bombs[cell - 1] + bombs[cell] + bombs[cell + 1];
        if (damage < value[cell])
            judge_token_fail(plan, "cell %d holds %lld but loses only %lld", cell, value[cell],
                             damage);
    }
    return stated;
}

int main(int argc, char **argv)
{
    JudgeChecker files = judge_checker_open(argc, argv);
    read_row(&files.input);
    long long fewest = read_plan(&files.answer);
    long long used = read_plan(&files.output);

    if (used > fewest)
        judge_reject("the plan clears the row, but its total is %lld and the best is %lld", used,
                     fewest);
    if (used < fewest)
        judge_fault("the answer is not optimal: its total is %lld, the output's is %lld", fewest,
                    used);
    judge_accept("the plan clears the row with the best total, %lld", used);
}
