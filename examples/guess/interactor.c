/* Talks to the solution on stdin and stdout. Its verdict is the test's. */
#include "judge.h"

enum { MAX_LIMIT = 1000, MAX_GUESSES = 10 };

int main(int argc, char **argv)
{
    JudgeInteractor files = judge_interactor_open(argc, argv);
    long long limit = judge_token_integer(&files.input, 1, MAX_LIMIT, "n");
    long long secret = judge_token_integer(&files.input, 1, limit, "the secret");

    printf("%lld\n", limit);
    for (int turn = 1; turn <= MAX_GUESSES; turn++) {
        long long guess = judge_token_integer(&files.output, 1, limit, "guess %d", turn);
        if (guess == secret) {
            puts("correct");
            judge_token_end(&files.output);
            judge_accept("guess %d is correct", turn);
        }
        puts(secret > guess ? "higher" : "lower");
    }
    judge_reject("%d guesses did not find %lld", MAX_GUESSES, secret);
}
