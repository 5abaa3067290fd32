#include "judge.h"

int main(void)
{
    JudgeStrict input = judge_strict_open(stdin);
    judge_strict_integer(&input, "X", 1, 10000000);
    judge_strict_newline(&input);
    judge_strict_end(&input);
}
