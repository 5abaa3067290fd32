/*
 * With k usable letters of one kind, the other kind forms at most k + 1 runs. At most one kind is
 * cut short by that, so the two bounds can be met together.
 */
#include <stdio.h>

static long long letters_used(long long count, long long longest_run, long long separators)
{
    long long room = (separators + 1) * longest_run;
    return count < room ? count : room;
}

int main(void)
{
    long long count_a, count_b, max_a, max_b;
    if (scanf("%lld %lld %lld %lld", &count_a, &count_b, &max_a, &max_b) != 4)
        return 1;

    /* A banned letter cannot separate runs of the other. */
    if (max_a == 0)
        count_a = 0;
    if (max_b == 0)
        count_b = 0;

    printf("%lld\n", letters_used(count_a, max_a, count_b) + letters_used(count_b, max_b, count_a));
    return 0;
}
