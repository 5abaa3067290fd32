#include "judge.h"

int main(void)
{
    JudgeStrict input = judge_strict_open(stdin);
    long long limit = judge_strict_integer(&input, "n", 1, 1000);
    judge_strict_space(&input);
    judge_strict_integer(&input, "secret", 1, limit);
    judge_strict_newline(&input);
    judge_strict_end(&input);
}
