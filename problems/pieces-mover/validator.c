#include "judge.h"

enum { SIDE = 5, MAX_TOKENS = 5 };

int main(void)
{
    JudgeStrict input = judge_strict_open(stdin);
    int token_count = 0;
    for (int row = 0; row < SIDE; row++) {
        char cells[SIDE + 1];
        judge_strict_row(&input, "the board", ".*", SIDE, cells);
        for (int col = 0; col < SIDE; col++)
            token_count += cells[col] == '*';
    }
    judge_strict_bound(&input, "tokens", token_count, 1, MAX_TOKENS);
    judge_strict_end(&input);
}
