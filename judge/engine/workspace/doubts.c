#include "judge/engine/workspace/doubts.h"

#include "judge/base/list.h"

/* An absolute tolerance of a few units can be meant; `verify` holds it against the answers. */
enum { MIN_DOUBTFUL_ABSOLUTE = 1000, MAX_DOUBTFUL_MS = 10 };

char *doubt_of_tolerance(const Comparator *comparator)
{
    if (comparator->kind != COMPARE_FLOAT)
        return NULL;
    if (comparator->relative >= 1)
        return g_strdup_printf("a relative tolerance of %g accepts 0 in place of any number; write "
                               "one such as 1e-6",
                               comparator->relative);
    if (comparator->absolute >= MIN_DOUBTFUL_ABSOLUTE)
        return g_strdup_printf("an absolute tolerance of %g accepts numbers that far off; did you "
                               "mean %g?",
                               comparator->absolute, 1 / comparator->absolute);
    return NULL;
}

char *doubt_of_time(int64_t time_ms)
{
    if (time_ms > MAX_DOUBTFUL_MS)
        return NULL;
    return g_strdup_printf("the unit is milliseconds; for %d s, write %d", (int)time_ms,
                           (int)time_ms * 1000);
}

/* Takes over the doubt, and tells whether there was one. */
static bool warn(Problem *problem, const char *place, char *doubt)
{
    g_autofree char *owned = doubt;
    if (owned)
        list_add_text(problem->warnings, "%s: %s", place, owned);
    return owned != NULL;
}

static void doubt_checking(Problem *problem)
{
    const Comparator *comparator = &problem->comparator;
    if (problem->interactor &&
        (comparator->kind != COMPARE_TOKENS || comparator->ignore_case || comparator->exact_spaces))
        warn(problem, "checker",
             g_strdup("it has no effect, since the interactor gives the verdict; remove it"));
    else
        warn(problem, "checker", doubt_of_tolerance(comparator));
    FOR_EACH (const TestSpec *, test, problem->tests) {
        g_autofree char *place =
            test->comparator ? g_strdup_printf("the checker of test %s", test->name) : NULL;
        if (place && warn(problem, place, doubt_of_tolerance(test->comparator)))
            break;
    }
}

void doubts_warn(Problem *problem)
{
    warn(problem, "limits.time_ms", doubt_of_time(problem->limits.time_ms));
    warn(problem, "limits.jury_time_ms", doubt_of_time(problem->limits.jury_time_ms));
    doubt_checking(problem);
    if (problem_max_score(problem) == 0)
        warn(problem, "groups",
             g_strdup("none has any points, so every solution earns the full score of 0"));
}
