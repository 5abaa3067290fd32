/* Too slow: steps until the cycle begins, which can take 1.5e18 steps. */
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    long long first, second, position;
    scanf("%lld %lld %*d", &first, &second);
    while (scanf("%lld", &position) == 1) {
        long long current = first, next = second;
        while (current == 0 ? position %= 3 : position) {
            long long gap = llabs(current - next);
            current = next;
            next = gap;
            position--;
        }
        printf("%lld\n", current);
    }
}
