/*
 * While a >= b >= 2d, where d = a - b, three steps turn the pair (a, b) into (a - 2d, b - 2d).
 * Taking all such triples at once is the division of Euclid's algorithm, so a position is reached
 * in a logarithmic number of rounds.
 */
#include <stdio.h>
#include <stdlib.h>

static long long triples_to_skip(long long current, long long next, long long steps_left)
{
    if (current < next)
        return 0;

    long long wanted = steps_left / 3;
    if (current == next) /* a, a, 0 repeats for ever */
        return wanted;
    long long possible = next / (2 * (current - next));
    return possible < wanted ? possible : wanted;
}

static long long term_at(long long current, long long next, long long position)
{
    while (position > 0) {
        long long gap = llabs(current - next);
        long long triples = triples_to_skip(current, next, position);
        if (triples > 0) {
            current -= 2 * gap * triples;
            next -= 2 * gap * triples;
            position -= 3 * triples;
        } else {
            current = next;
            next = gap;
            position--;
        }
    }
    return current;
}

int main(void)
{
    long long first, second;
    int query_count;
    if (scanf("%lld %lld %d", &first, &second, &query_count) != 3)
        return 1;

    for (int query = 0; query < query_count; query++) {
        long long position;
        if (scanf("%lld", &position) != 1)
            return 1;
        printf("%lld\n", term_at(first, second, position));
    }
    return 0;
}
