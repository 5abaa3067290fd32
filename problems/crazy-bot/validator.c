#include "judge.h"

int main(void)
{
    JudgeStrict input = judge_strict_open(stdin);
    judge_strict_integer(&input, "n", 1, 14);

    const char *const directions[] = { "east", "west", "south", "north" };
    long long total = 0;
    for (int direction = 0; direction < 4; direction++) {
        judge_strict_space(&input);
        total += judge_strict_integer(&input, directions[direction], 0, 100);
    }
    judge_strict_require(&input, total == 100, "the percentages add up to %lld, not 100", total);
    judge_strict_newline(&input);
    judge_strict_end(&input);
}
