/*
 * Accepts any plan that clears the grid with as few bombs as the answer's. On a grid of the open
 * group the answer is only a yardstick: a plan may beat it, and one with more bombs earns a share.
 */
#include <limits.h>

#include "judge.h"

enum { MAX_SIDE = 50, MAX_EXACT_SIDE = 8, MAX_VALUE = 9 };

/* Rows and columns count from 1, inside an empty border. */
typedef long long Grid[MAX_SIDE + 2][MAX_SIDE + 2];

static int rows, cols;
static Grid value;

static void read_grid(JudgeTokens *input)
{
    rows = (int)judge_token_integer(input, 1, MAX_SIDE, "the number of rows");
    cols = (int)judge_token_integer(input, 1, MAX_SIDE, "the number of columns");
    for (int row = 1; row <= rows; row++)
        for (int col = 1; col <= cols; col++)
            value[row][col] = judge_token_integer(input, 0, MAX_VALUE,
                                                  "the value in row %d, column %d", row, col);
    judge_token_end(input);
}

static long long damage_at(Grid bombs, int row, int col)
{
    long long damage = 0;
    for (int near = row - 1; near <= row + 1; near++)
        damage += bombs[near][col - 1] + bombs[near][col] + bombs[near][col + 1];
    return damage;
}

/* Returns the number of bombs, and only if the plan is well formed and clears the grid. */
static long long read_plan(JudgeTokens *plan)
{
    Grid bombs = { { 0 } };
    long long stated = judge_token_integer(plan, 0, LLONG_MAX, "the number of bombs");
    long long dropped = 0;
    for (int row = 1; row <= rows; row++) {
        for (int col = 1; col <= cols; col++) {
            bombs[row][col] = judge_token_integer(plan, 0, LLONG_MAX,
                                                  "the count for row %d, column %d", row, col);
            /* Checked before adding, so that no sum here or below can overflow. */
            if (bombs[row][col] > stated - dropped)
                judge_token_fail(plan, "the plan drops more bombs than the stated %lld", stated);
            dropped += bombs[row][col];
        }
    }
    judge_token_end(plan);
    if (dropped != stated)
        judge_token_fail(plan, "the counts add up to %lld, not the stated %lld", dropped, stated);

    for (int row = 1; row <= rows; row++) {
        for (int col = 1; col <= cols; col++) {
            long long damage = damage_at(bombs, row, col);
            if (damage < value[row][col])
                judge_token_fail(plan, "row %d, column %d holds %lld but loses only %lld", row, col,
                                 value[row][col], damage);
        }
    }
    return stated;
}

int main(int argc, char **argv)
{
    JudgeChecker files = judge_checker_open(argc, argv);
    read_grid(&files.input);
    long long fewest = read_plan(&files.answer);
    long long used = read_plan(&files.output);

    if (rows > MAX_EXACT_SIDE || cols > MAX_EXACT_SIDE) {
        if (used > fewest)
            judge_partial((double)fewest / (double)used,
                          "the plan's total is %lld and the reference's is %lld", used, fewest);
        judge_accept("the plan's total is %lld and the reference's is %lld", used, fewest);
    }
    if (used > fewest)
        judge_reject("the plan clears the grid, but its total is %lld and the best is %lld", used,
                     fewest);
    if (used < fewest)
        judge_fault("the answer is not optimal: its total is %lld, the output's is %lld", fewest,
                    used);
    judge_accept("the plan clears the grid with the best total, %lld", used);
}
