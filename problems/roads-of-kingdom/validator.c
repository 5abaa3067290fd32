#include "judge.h"

enum { MAX_TOWNS = 16 };

int main(void)
{
    JudgeStrict input = judge_strict_open(stdin);
    int town_count = (int)judge_strict_integer(&input, "n", 2, MAX_TOWNS);
    judge_strict_newline(&input);

    char roads[MAX_TOWNS][MAX_TOWNS + 1];
    for (int town = 0; town < town_count; town++) {
        judge_strict_row(&input, "the matrix", "012345678", town_count, roads[town]);
        judge_strict_require(&input, roads[town][town] == '0', "town %d has a road to itself",
                             town + 1);
        for (int other = 0; other < town; other++) {
            judge_strict_require(&input, roads[town][other] == roads[other][town],
                                 "the road between towns %d and %d has two strengths", other + 1,
                                 town + 1);
            judge_strict_bound(&input, "strength", roads[town][other] - '0', 0, 8);
        }
    }
    judge_strict_end(&input);
}
