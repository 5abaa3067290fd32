/*
 * generator SHAPE DIGITS POSITIONS SEED
 *
 * The sequence is Euclid's algorithm in slow motion: one descent for each quotient, then a cycle.
 * Uniform terms give only short descents, and uniform positions all land in the cycle. So the terms
 * are built from chosen quotients, and the positions lie inside and around the ends of descents.
 */
#include "judge.h"

enum { MAX_DIGITS = 18, MAX_POSITIONS = 50, MAX_LANDMARKS = 256 };
static const long long MAX_POSITION = 1000000000000000000;

typedef struct {
    long long first, second;
} Terms;

static JudgeRandom source;

/* Runs Euclid's algorithm backwards from (divisor, 0) for as long as the terms stay in `limit`. */
static Terms from_quotients(long long divisor, long long max_quotient, long long limit)
{
    Terms terms = { divisor, 0 };
    while (terms.first <= limit - terms.second) {
        long long room = (limit - terms.second) / terms.first;
        long long quotient =
            judge_random_range(&source, 1, room < max_quotient ? room : max_quotient);
        terms = (Terms){ quotient * terms.first + terms.second, terms.first };
    }
    return terms;
}

static Terms draw_terms(const char *shape, long long limit)
{
    long long any = judge_random_range(&source, 0, limit);
    long long small = judge_random_range(&source, 1, 9);
    if (strcmp(shape, "random") == 0)
        return (Terms){ any, judge_random_range(&source, 0, limit) };
    if (strcmp(shape, "large-small") == 0)
        return (Terms){ any, small };
    if (strcmp(shape, "small-large") == 0)
        return (Terms){ small, any };
    if (strcmp(shape, "close") == 0)
        return (Terms){ any, llabs(any - small) };
    if (strcmp(shape, "short-descents") == 0)
        return from_quotients(small, 6, limit);
    if (strcmp(shape, "long-descents") == 0)
        return from_quotients(1, 2000000000, limit);
    if (strcmp(shape, "large-divisor") == 0)
        return from_quotients(any / 1000000 + 1, 1000, limit);
    judge_fault("unknown shape %s", shape);
}

/* Lists 0 and the positions at which descents end. */
static int find_landmarks(Terms terms, long long *landmarks)
{
    int count = 1;
    long long position = landmarks[0] = 0;
    while (terms.first > 0 && terms.second > 0 && count < MAX_LANDMARKS) {
        long long gap = llabs(terms.first - terms.second);
        long long triples = terms.first > terms.second ? terms.second / (2 * gap) : 0;
        if (triples > 0) {
            terms = (Terms){ terms.first - 2 * gap * triples, terms.second - 2 * gap * triples };
            position += 3 * triples;
            landmarks[count++] = position;
        } else {
            terms = (Terms){ terms.second, gap };
            position++;
        }
    }
    if (count < MAX_LANDMARKS)
        landmarks[count++] = position;
    return count;
}

static long long draw_position(const long long *landmarks, int count)
{
    if (judge_random_chance(&source, 10))
        return judge_random_range(&source, 0, MAX_POSITION);
    long long index = judge_random_range(&source, 0, count - 1);
    long long position = landmarks[index];
    if (index > 0 && judge_random_chance(&source, 25))
        position = judge_random_range(&source, landmarks[index - 1], position);
    position = llabs(position + judge_random_range(&source, -4, 6));
    return position <= MAX_POSITION ? position : MAX_POSITION - position % 7;
}

int main(int argc, char **argv)
{
    if (argc != 5)
        judge_fault("usage: generator SHAPE DIGITS POSITIONS SEED");
    long long limit = 1;
    for (long long digits = judge_argument_integer(argv[2], 1, MAX_DIGITS); digits > 0; digits--)
        limit *= 10;
    long long position_count = judge_argument_integer(argv[3], 1, MAX_POSITIONS);
    source = judge_random_open(argv[4]);

    Terms terms = draw_terms(argv[1], limit);
    long long landmarks[MAX_LANDMARKS];
    int landmark_count = find_landmarks(terms, landmarks);
    printf("%lld %lld\n%lld\n", terms.first, terms.second, position_count);
    for (long long left = position_count; left > 0; left--)
        printf("%lld%c", draw_position(landmarks, landmark_count), left > 1 ? ' ' : '\n');
}
