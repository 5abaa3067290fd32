#include "judge.h"

int main(void)
{
    JudgeStrict input = judge_strict_open(stdin);
    const char *const names[] = { "countA", "countB", "maxA", "maxB" };
    for (int i = 0; i < 4; i++) {
        if (i > 0)
            judge_strict_space(&input);
        judge_strict_integer(&input, names[i], 0, 1000000);
    }
    judge_strict_newline(&input);
    judge_strict_end(&input);
}
