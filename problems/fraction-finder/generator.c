/*
 * generator PLACE LOW HIGH SEED
 *
 * Picks an anti-diagonal from LOW to HIGH and prints its `first` cell, its `last` or `any`.
 * Off-by-one errors show only at the ends, which a uniform X would almost never hit.
 */
#include "judge.h"

enum { LAST_WHOLE_DIAGONAL = 4471 };

int main(int argc, char **argv)
{
    if (argc != 5)
        judge_fault("usage: generator first|last|any LOW HIGH SEED");
    const char *place = argv[1];
    long long low = judge_argument_integer(argv[2], 1, LAST_WHOLE_DIAGONAL);
    long long high = judge_argument_integer(argv[3], low, LAST_WHOLE_DIAGONAL);
    JudgeRandom source = judge_random_open(argv[4]);

    long long diagonal = judge_random_range(&source, low, high);
    long long last = diagonal * (diagonal + 1) / 2, first = last - diagonal + 1;
    if (strcmp(place, "first") == 0)
        printf("%lld\n", first);
    else if (strcmp(place, "last") == 0)
        printf("%lld\n", last);
    else if (strcmp(place, "any") == 0)
        printf("%lld\n", judge_random_range(&source, first, last));
    else
        judge_fault("unknown place %s", place);
}
