#include "judge/authoring/tools/settings.h"

#include "judge/base/interrupt.h"
#include "judge/base/list.h"
#include "judge/engine/check/compare.h"
#include "judge/engine/check/number.h"
#include "judge/engine/workspace/doubts.h"

#include <fnmatch.h>

/* Whether some number other than 0 was seen that 0 could stand in for, and some that it could not.
 */
typedef struct {
    bool accepts_zero, rejects_zero;
} ZeroTrial;

static void try_zero(const Comparator *comparator, const Content *answer, ZeroTrial *trial)
{
    for (size_t at = 0, end = 0; at < answer->length && !trial->rejects_zero; at = end + 1) {
        for (end = at; end < answer->length && !compare_is_space(answer->data[end]);)
            end++;
        double value = 0;
        if (number_parse(answer->data + at, end - at, &value) == end - at && value != 0)
            *(number_is_close(comparator, value, 0) ? &trial->accepts_zero : &trial->rejects_zero) =
                true;
    }
}

static bool audit_answers(const Revision *revision, GPtrArray *warnings, GError **error)
{
    const Problem *problem = revision->problem;
    ZeroTrial trial = { false, false };
    g_autofree char *too_large = NULL;
    FOR_EACH (const Case *, test, revision->cases) {
        g_auto(Content) answer = { 0 };
        if (!interrupt_check(error) || !blob_open(&test->answer, problem->binary, &answer, error))
            return false;
        if (!too_large && (too_large = problem_check_answer_size(problem, (int64_t)answer.length)))
            list_add_text(warnings, "on test %s, %s", test->name, too_large);
        const Comparator *comparator =
            test->spec && test->spec->comparator ? test->spec->comparator : &problem->comparator;
        g_autofree char *known = doubt_of_tolerance(comparator);
        if (comparator->kind == COMPARE_FLOAT && !known)
            try_zero(comparator, &answer, &trial);
    }
    if (trial.accepts_zero && !trial.rejects_zero)
        list_add_text(warnings, "the tolerance accepts 0 in place of every number of every answer");
    return true;
}

static bool matches_any(const GPtrArray *cases, const char *pattern)
{
    FOR_EACH (const Case *, test, cases)
        if (g_str_equal(pattern, test->name) || fnmatch(pattern, test->name, 0) == 0)
            return true;
    return false;
}

static void audit_patterns(const Revision *revision, GPtrArray *warnings)
{
    FOR_EACH (const Group *, group, revision->problem->groups)
        for (char **pattern = group->patterns; *pattern; pattern++)
            /* The tests of challenges come later. */
            if (!g_str_has_prefix(*pattern, "challenge-") &&
                !matches_any(revision->cases, *pattern))
                list_add_text(warnings, "group %s: no test matches '%s'", group->name, *pattern);
}

static void audit_weights(const Revision *revision, GPtrArray *warnings)
{
    const GPtrArray *groups = revision->problem->groups;
    g_autofree double *totals = g_new0(double, groups->len + 1);
    const char *unweighed = NULL;
    FOR_EACH (const Case *, test, revision->cases) {
        double weight = test->spec ? test->spec->weight : 1;
        bool counts = false;
        for (guint i = 0; i < test->groups->len; i++) {
            guint index = g_array_index(test->groups, guint, i);
            totals[index] += weight;
            counts |= group_sums(groups->pdata[index]);
        }
        if (!unweighed && !counts && weight != 1)
            unweighed = test->name;
    }
    if (unweighed)
        list_add_text(
            warnings,
            "the weight of test %s has no effect outside a group with \"scoring\": \"sum\"",
            unweighed);
    FOR_EACH (const Group *, group, groups)
        if (group->scoring == SCORING_SUM && group->points > 0 && totals[group_index] == 0)
            list_add_text(warnings,
                          "group %s: every weight is 0, so it gives all its points or none",
                          group->name);
}

bool settings_audit(const Revision *revision, GPtrArray *warnings, GError **error)
{
    audit_patterns(revision, warnings);
    audit_weights(revision, warnings);
    return !revision->problem->type->needs_answer || audit_answers(revision, warnings, error);
}
