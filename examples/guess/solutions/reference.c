/* Binary search: ten guesses tell 1,023 numbers apart. */
#include <stdio.h>
#include <string.h>

int main(void)
{
    int low = 1, high;
    if (scanf("%d", &high) != 1)
        return 1;

    for (;;) {
        int guess = (low + high) / 2;
        printf("%d\n", guess);
        fflush(stdout);

        char reply[16];
        if (scanf("%15s", reply) != 1 || strcmp(reply, "correct") == 0)
            return 0;
        if (strcmp(reply, "higher") == 0)
            low = guess + 1;
        else
            high = guess - 1;
    }
}
