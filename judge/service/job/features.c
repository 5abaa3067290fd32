#include "judge/service/job/features.h"

#include "judge/base/list.h"
#include "judge/engine/model/submitted_outputs.h"

#define CMS_CHECKERS "cms-checkers"
#define GROUP_VALIDATORS "group-validators"
#define LATER_COMPARATORS "later-comparators"
#define LANGUAGE_LISTS "language-lists"
#define NESTED_ARRAYS "nested-arrays"
#define DEFINES "defines"
#define LATER_SCORING "later-scoring"

/* A type of task, and a language that is in no list, go by their own names. */
const char *const FEATURES[] = { "multi-pass",      "communication",
                                 "output-only",     OUTPUTS_LANGUAGE,
                                 CMS_CHECKERS,      GROUP_VALIDATORS,
                                 LATER_COMPARATORS, LATER_SCORING,
                                 "checktestdata",   DEFINES,
                                 LANGUAGE_LISTS,    NESTED_ARRAYS,
                                 FEATURE_TRIALS,    NULL };

static bool is_later(const Comparator *comparator)
{
    return comparator &&
           (comparator->kind == COMPARE_LINES || *comparator_later_options(comparator));
}

static bool has_later_comparator(const Problem *problem)
{
    FOR_EACH (const TestSpec *, test, problem->tests)
        if (is_later(test->comparator))
            return true;
    return is_later(&problem->comparator);
}

static bool is_later_program(const ProgramSpec *spec)
{
    return spec && (spec->points_rule != POINTS_PLAIN || spec->paths);
}

static bool has_later_scoring(const Problem *problem)
{
    FOR_EACH (const Group *, group, problem->groups)
        if (group->scoring == SCORING_ADD || group->needs_full || group->round_down ||
            group->penalty > 0)
            return true;
    return is_later_program(problem->checker) || is_later_program(problem->interactor);
}

static bool has_nested_array(const Signature *signature)
{
    FOR_EACH (const Value *, value, signature->input)
        if (value->type.depth > 1)
            return true;
    return signature->result.depth > 1;
}

GStrv features_of(const Problem *problem)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    if (g_strv_contains(FEATURES, problem->type->name))
        g_strv_builder_add(names, problem->type->name);
    if (problem->checker && problem->checker->protocol == PROTOCOL_CMS)
        g_strv_builder_add(names, CMS_CHECKERS);
    if (has_later_comparator(problem))
        g_strv_builder_add(names, LATER_COMPARATORS);
    if (problem->defines)
        g_strv_builder_add(names, DEFINES);
    if (has_later_scoring(problem))
        g_strv_builder_add(names, LATER_SCORING);
    if (problem->languages)
        g_strv_builder_add(names, LANGUAGE_LISTS);
    if (problem->signature && has_nested_array(problem->signature))
        g_strv_builder_add(names, NESTED_ARRAYS);
    bool for_groups = false;
    FOR_EACH (const ProgramSpec *, validator, problem->validators)
        for_groups |= validator->only_tests != NULL;
    if (for_groups)
        g_strv_builder_add(names, GROUP_VALIDATORS);
    return g_strv_builder_end(names);
}

GStrv features_leave_out(char *const *names)
{
    g_autoptr(GStrvBuilder) rest = g_strv_builder_new();
    for (; *names; names++)
        if (!g_strv_contains(FEATURES, *names))
            g_strv_builder_add(rest, *names);
    return g_strv_builder_end(rest);
}
