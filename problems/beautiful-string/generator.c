/*
 * generator SHAPE A|B LIMIT SEED
 *
 * Prints numbers up to LIMIT, with the named letter as the plentiful one. Uniform numbers would
 * nearly always let every tile be used.
 */
#include "judge.h"

typedef struct {
    long long count, longest_run;
} Letter;

static JudgeRandom source;

static Letter draw_letter(long long low, long long high)
{
    Letter letter;
    letter.count = judge_random_range(&source, low, high);
    letter.longest_run = judge_random_range(&source, low, high);
    return letter;
}

/* Gives `plenty` as many tiles as `scarce` can separate, plus `surplus`. */
static void fill_runs(Letter *plenty, Letter *scarce, long long limit, int surplus)
{
    if (limit < 3)
        judge_fault("the limit is too low for two runs and a surplus");
    plenty->longest_run = judge_random_range(&source, 1, limit / 1000 + 1);
    scarce->count = judge_random_range(&source, 1, (limit - 1) / plenty->longest_run - 1);
    plenty->count = (scarce->count + 1) * plenty->longest_run + surplus;
}

int main(int argc, char **argv)
{
    if (argc != 5)
        judge_fault("usage: generator SHAPE A|B LIMIT SEED");
    const char *shape = argv[1];
    long long limit = judge_argument_integer(argv[3], 1, 1000000);
    source = judge_random_open(argv[4]);

    Letter plenty = draw_letter(0, limit);
    Letter scarce = draw_letter(0, limit);
    if (strcmp(shape, "one-short") == 0) {
        fill_runs(&plenty, &scarce, limit, -1);
    } else if (strcmp(shape, "one-over") == 0) {
        fill_runs(&plenty, &scarce, limit, 1);
    } else if (strcmp(shape, "far-over") == 0) {
        fill_runs(&plenty, &scarce, limit / 2, 0);
        plenty.count = limit;
    } else if (strcmp(shape, "alone") == 0) {
        scarce.longest_run = 0;
        plenty.count = limit;
    } else if (strcmp(shape, "wraps") == 0) { /* the room for `plenty` is small in 32 bits */
        plenty.count = limit;
        plenty.longest_run = (judge_random_range(&source, 1, limit >> 16) << 16) + 1;
        scarce.count = (judge_random_range(&source, 1, limit >> 16) << 16) - 1;
    } else if (strcmp(shape, "random") != 0) {
        judge_fault("unknown shape %s", shape);
    }

    bool swapped = strcmp(argv[2], "B") == 0;
    Letter a = swapped ? scarce : plenty, b = swapped ? plenty : scarce;
    printf("%lld %lld %lld %lld\n", a.count, b.count, a.longest_run, b.longest_run);
}
