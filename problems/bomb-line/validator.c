#include "judge.h"

int main(void)
{
    JudgeStrict input = judge_strict_open(stdin);
    long long cell_count = judge_strict_integer(&input, "n", 1, 100000);
    judge_strict_newline(&input);
    judge_strict_integers(&input, "value", 0, 1000000000, cell_count, NULL);
    judge_strict_end(&input);
}
