/* Wrong: (separators + 1) * longest_run needs 40 bits. */
#include <stdio.h>

static unsigned letters_used(unsigned count, unsigned longest_run, unsigned separators)
{
    unsigned room = (separators + 1) * longest_run;
    return count < room ? count : room;
}

int main(void)
{
    unsigned count_a, count_b, max_a, max_b;
    scanf("%u %u %u %u", &count_a, &count_b, &max_a, &max_b);
    printf("%u\n", letters_used(count_a, max_a, max_b ? count_b : 0) +
                       letters_used(count_b, max_b, max_a ? count_a : 0));
}
