#include "judge.h"

int main(void)
{
    JudgeStrict input = judge_strict_open(stdin);
    long long rows = judge_strict_integer(&input, "rows", 1, 50);
    judge_strict_space(&input);
    long long cols = judge_strict_integer(&input, "cols", 1, 50);
    judge_strict_newline(&input);
    for (long long row = 0; row < rows; row++)
        judge_strict_integers(&input, "value", 0, 9, cols, NULL);
    judge_strict_end(&input);
}
