#include "judge.h"

int main(void)
{
    JudgeStrict input = judge_strict_open(stdin);
    int rows = (int)judge_strict_integer(&input, "rows", 1, 4);
    judge_strict_space(&input);
    int cols = (int)judge_strict_integer(&input, "cols", 1, 7);
    judge_strict_newline(&input);
    for (int row = 0; row < rows; row++)
        judge_strict_row(&input, "the map", ".X", cols, NULL);
    judge_strict_end(&input);
}
