/*
 * generator SHAPE TOWNS STRONG WEAK SEED
 *
 * Lays out SHAPE with strengths drawn from the digits of STRONG, and all other roads from the
 * digits of WEAK. A uniformly random matrix would be useless: its answer is far below the
 * tolerance, so a solution that prints 0 would pass.
 */
#include "judge.h"

enum { MAX_TOWNS = 16 };

static JudgeRandom source;
static int town_count;

static char draw_strength(const char *digits)
{
    return digits[judge_random_range(&source, 0, (long long)strlen(digits) - 1)];
}

/* The earlier town to which `town` has a strong road. */
static int parent_of(const char *shape, int town)
{
    if (strcmp(shape, "tree") == 0 || strcmp(shape, "islands") == 0)
        return (int)judge_random_range(&source, 0, town - 1);
    if (strcmp(shape, "path") == 0 || strcmp(shape, "ring") == 0)
        return town - 1;
    if (strcmp(shape, "star") == 0)
        return 0;
    judge_fault("unknown shape %s", shape);
}

int main(int argc, char **argv)
{
    if (argc != 6)
        judge_fault("usage: generator SHAPE TOWNS STRONG WEAK SEED");
    const char *shape = argv[1], *strong = argv[3], *weak = argv[4];
    town_count = (int)judge_argument_integer(argv[2], 1, MAX_TOWNS);
    if (town_count < 2) /* `judge stress` starts at size 1 */
        town_count = 2;
    source = judge_random_open(argv[5]);

    char road[MAX_TOWNS][MAX_TOWNS] = { { 0 } };
    int island[MAX_TOWNS] = { 0 }, order[MAX_TOWNS] = { 0 };
    for (int town = 1; town < town_count; town++) {
        int parent = parent_of(shape, town);
        bool cut_off = strcmp(shape, "islands") == 0 && town == 1;
        island[town] = cut_off ? 1 : island[parent];
        for (int other = 0; other < town; other++) {
            bool closes_ring = strcmp(shape, "ring") == 0 && town == town_count - 1 && other == 0;
            if (island[town] == island[other])
                road[town][other] = road[other][town] =
                    draw_strength(other == parent || closes_ring ? strong : weak);
        }
        order[town] = town;
    }

    judge_random_shuffle(&source, order, (size_t)town_count, sizeof order[0]);
    printf("%d\n", town_count);
    for (int row = 0; row < town_count; row++) {
        for (int col = 0; col < town_count; col++)
            putchar(road[order[row]][order[col]] ? road[order[row]][order[col]] : '0');
        putchar('\n');
    }
}
