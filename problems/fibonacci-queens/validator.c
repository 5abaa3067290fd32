#include "judge.h"

int main(void)
{
    JudgeStrict input = judge_strict_open(stdin);
    long long tile_count = judge_strict_integer(&input, "n", 1, 30);
    judge_strict_space(&input);
    judge_strict_integer(&input, "x", 1, tile_count);
    judge_strict_newline(&input);
    judge_strict_end(&input);
}
