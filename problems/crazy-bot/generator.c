/*
 * generator STEPS EAST WEST SOUTH NORTH SEED
 *
 * Each direction gets at least the percentage given; what is left of 100 is shared out at random.
 * Even chances make the most walks matter, and a strong drift reaches the edge of a small array.
 */
#include "judge.h"

enum { MAX_STEPS = 14, DIRECTIONS = 4 };

int main(int argc, char **argv)
{
    if (argc != 7)
        judge_fault("usage: generator STEPS EAST WEST SOUTH NORTH SEED");
    long long steps = judge_argument_integer(argv[1], 1, MAX_STEPS);
    JudgeRandom source = judge_random_open(argv[6]);

    long long least[DIRECTIONS], extra[DIRECTIONS], left = 100;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        least[direction] = judge_argument_integer(argv[2 + direction], 0, left);
        left -= least[direction];
    }
    for (int i = 0; i < DIRECTIONS; i++) {
        extra[i] = i + 1 < DIRECTIONS ? judge_random_range(&source, 0, left) : left;
        left -= extra[i];
    }
    judge_random_shuffle(&source, extra, DIRECTIONS, sizeof extra[0]);

    printf("%lld", steps);
    for (int direction = 0; direction < DIRECTIONS; direction++)
        printf(" %lld", least[direction] + extra[direction]);
    printf("\n");
}
