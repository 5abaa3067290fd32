/* generator SHAPE CELLS MAX_VALUE SEED */
#include "judge.h"

static JudgeRandom source;
static long long cell_count, max_value;

static long long value_at(const char *shape, long long cell)
{
    long long any = judge_random_range(&source, 0, max_value);
    if (strcmp(shape, "random") == 0)
        return any;
    if (strcmp(shape, "sparse") == 0) /* gaps of every short length */
        return judge_random_chance(&source, 50) ? any : 0;
    if (strcmp(shape, "comb") == 0) /* every best spot holds 0 */
        return cell % 2 == 0 ? any : 0;
    if (strcmp(shape, "apart") == 0) /* no bomb serves two cells, so the total is greatest */
        return cell % 3 == 0 ? max_value - any / 1000 : 0;
    if (strcmp(shape, "plateau") == 0) /* neighbours differ only in digits that a float loses */
        return max_value - any % 8;
    if (strcmp(shape, "rising") == 0) /* every cell needs more than it has already lost */
        return max_value * (cell + 1) / cell_count;
    if (strcmp(shape, "falling") == 0) /* most cells have lost more than they held */
        return max_value * (cell_count - cell) / cell_count;
    judge_fault("unknown shape %s", shape);
}

int main(int argc, char **argv)
{
    if (argc != 5)
        judge_fault("usage: generator SHAPE CELLS MAX_VALUE SEED");
    cell_count = judge_argument_integer(argv[2], 1, 100000);
    max_value = judge_argument_integer(argv[3], 0, 1000000000);
    source = judge_random_open(argv[4]);

    printf("%lld\n", cell_count);
    for (long long cell = 0; cell < cell_count; cell++)
        printf("%lld%c", value_at(argv[1], cell), cell + 1 < cell_count ? ' ' : '\n');
}
