#include "judge.h"

static const long long LIMIT = 1000000000000000000;

int main(void)
{
    JudgeStrict input = judge_strict_open(stdin);
    judge_strict_integer(&input, "first", 0, LIMIT);
    judge_strict_space(&input);
    judge_strict_integer(&input, "second", 0, LIMIT);
    judge_strict_newline(&input);
    long long position_count = judge_strict_integer(&input, "k", 1, 50);
    judge_strict_newline(&input);
    judge_strict_integers(&input, "position", 0, LIMIT, position_count, NULL);
    judge_strict_end(&input);
}
