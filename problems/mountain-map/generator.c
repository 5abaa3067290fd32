/*
 * generator ROWS COLS MARKS SEED
 *
 * Places up to MARKS marks, no two touching. Marks placed freely would nearly always touch, and
 * the answer would be 0.
 */
#include "judge.h"

enum { MAX_ROWS = 4, MAX_COLS = 7, MAX_CELLS = MAX_ROWS * MAX_COLS };

static int rows, cols;
static bool marked[MAX_CELLS];

static bool touches_a_mark(int cell)
{
    for (int other = 0; other < rows * cols; other++)
        if (marked[other] && abs(cell / cols - other / cols) <= 1 &&
            abs(cell % cols - other % cols) <= 1)
            return true;
    return false;
}

int main(int argc, char **argv)
{
    if (argc != 5)
        judge_fault("usage: generator ROWS COLS MARKS SEED");
    rows = (int)judge_argument_integer(argv[1], 1, MAX_ROWS);
    cols = (int)judge_argument_integer(argv[2], 1, MAX_COLS);
    long long marks_left = judge_argument_integer(argv[3], 0, MAX_CELLS);
    JudgeRandom source = judge_random_open(argv[4]);

    int cell_count = rows * cols, order[MAX_CELLS] = { 0 };
    for (int cell = 0; cell < cell_count; cell++)
        order[cell] = cell;
    judge_random_shuffle(&source, order, (size_t)cell_count, sizeof order[0]);
    for (int i = 0; i < cell_count && marks_left > 0; i++) {
        marked[order[i]] = !touches_a_mark(order[i]);
        marks_left -= marked[order[i]];
    }

    printf("%d %d\n", rows, cols);
    for (int cell = 0; cell < cell_count; cell++)
        printf("%c%s", marked[cell] ? 'X' : '.', cell % cols == cols - 1 ? "\n" : "");
}
