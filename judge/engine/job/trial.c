#include "judge/engine/job/trial.h"

#include "judge/base/list.h"

/* The problem and the cases are shallow copies, which own only their lists of groups. */
struct Trial {
    Problem problem;
    Revision revision;
    GArray *no_groups;
    GBytes *input;
};

static void add_case(Trial *trial, Case test)
{
    test.groups = trial->no_groups;
    g_ptr_array_add(trial->revision.cases, g_memdup2(&test, sizeof test));
}

static bool add_samples(Trial *trial, const Revision *whole, GError **error)
{
    FOR_EACH (const Case *, test, whole->cases)
        if (test->sample && trial->revision.cases->len < TRIAL_MAX_SAMPLES)
            add_case(trial, *test);
    return trial->revision.cases->len ||
           fail(error, ERROR_INPUT, "%s has no samples to run", whole->problem->place.slug);
}

/* No validator has seen the input, so none of the setter's programs may. */
static bool add_input(Trial *trial, GBytes *input, GError **error)
{
    if (!trial->problem.type->needs_answer)
        return fail(error, ERROR_INPUT,
                    "a solution to %s talks to the jury's program, so it runs only on the samples",
                    trial->problem.place.slug);
    trial->problem.checker = NULL;
    trial->revision.checker = NULL;
    trial->input = g_bytes_ref(input);
    add_case(trial, (Case){ "input", { .bytes = input }, .has_input = true, .sample = true });
    return true;
}

Trial *trial_new(const Revision *whole, GBytes *input, GError **error)
{
    if (whole->problem->type->takes_outputs)
        return fail_null(error, ERROR_INPUT, "%s takes outputs, so there is nothing to run",
                         whole->problem->place.slug);
    Trial *trial = g_new(Trial, 1);
    *trial = (Trial){ *whole->problem, *whole, g_array_new(false, false, sizeof(guint)) };
    trial->problem.groups = g_ptr_array_new();
    trial->problem.shows_output = true;
    trial->problem.shown_bytes = TRIAL_SHOWN_BYTES;
    trial->revision.problem = &trial->problem;
    trial->revision.cases = g_ptr_array_new_with_free_func(g_free);
    if (!(input ? add_input(trial, input, error) : add_samples(trial, whole, error)))
        g_clear_pointer(&trial, trial_free);
    return trial;
}

void trial_free(Trial *trial)
{
    if (!trial)
        return;
    g_ptr_array_unref(trial->problem.groups);
    g_ptr_array_unref(trial->revision.cases);
    g_array_unref(trial->no_groups);
    g_bytes_unref(trial->input);
    g_free(trial);
}

const Revision *trial_revision(const Trial *trial)
{
    return &trial->revision;
}
