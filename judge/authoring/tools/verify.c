#include "judge/authoring/tools/verify.h"

#include "judge/authoring/tools/audit.h"
#include "judge/authoring/tools/settings.h"
#include "judge/base/list.h"
#include "judge/engine/prepare/regen.h"

enum { MAX_STALE_LISTED = 10 };

static void free_check(void *check)
{
    solution_check_free(check);
}

static Verification *verification_new(void)
{
    Verification *verification = g_new0(Verification, 1);
    verification->errors = g_ptr_array_new_null_terminated(0, g_free, true);
    verification->warnings = g_ptr_array_new_null_terminated(0, g_free, true);
    verification->solutions = g_ptr_array_new_with_free_func(free_check);
    return verification;
}

void verification_free(Verification *verification)
{
    g_ptr_array_unref(verification->errors);
    g_ptr_array_unref(verification->warnings);
    g_ptr_array_unref(verification->solutions);
    g_strfreev(verification->test_names);
    g_free(verification);
}

static void record_error(Verification *verification, const GError *error)
{
    g_ptr_array_add(verification->errors, g_strdup(error->message));
    verification->bad_input |= error_kind(error) == ERROR_INPUT;
    verification->judge_error |= error_kind(error) == ERROR_JUDGE;
}

Verification *verification_from_error(const GError *error)
{
    Verification *verification = verification_new();
    record_error(verification, error);
    return verification;
}

static void free_source(void *source)
{
    source_free(source);
}

static GPtrArray *load_solutions(Engine *engine, const Problem *problem, GError **error)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(free_source);
    FOR_EACH (const SolutionSpec *, spec, problem->solutions) {
        Source *source = problem_load_solution(problem, spec, engine_languages(engine), error);
        if (!source)
            return NULL;
        g_ptr_array_add(sources, source);
    }
    return g_steal_pointer(&sources);
}

static void begin(const VerifyOptions *options, const char *step)
{
    if (options->begun)
        options->begun(step, options->data);
}

typedef struct {
    Engine *engine;
    const Revision *revision;
    const SolutionSpec *spec;
    const Source *source;
    bool all_tests;
    SolutionCheck *check; /* NULL if cancelled */
    bool done;            /* seen by the calling thread */
} Pending;

static void run_check(void *data, void *finished)
{
    Pending *pending = data;
    pending->check = solution_check_run(pending->engine, pending->revision, pending->spec,
                                        pending->source, pending->all_tests, NULL);
    g_async_queue_push(finished, pending);
}

static void record_check(Verification *verification, SolutionCheck *check,
                         const VerifyOptions *options)
{
    g_ptr_array_add(verification->solutions, check);
    verification->judge_error |= check->mismatch && check->report->verdict == VERDICT_JE;
    if (check->warning)
        g_ptr_array_add(verification->warnings, g_strdup(check->warning));
    if (options->checked)
        options->checked(check, options->data);
}

/* Solutions run side by side, the too-slow ones first since they take longest, and are reported
 * in the manifest's order. */
static bool check_solutions(Engine *engine, const Revision *revision, const VerifyOptions *options,
                            Verification *verification, GError **error)
{
    const GPtrArray *specs = revision->problem->solutions;
    g_autoptr(GPtrArray) sources = load_solutions(engine, revision->problem, error);
    g_autoptr(GAsyncQueue) finished = g_async_queue_new();
    int threads = (int)MIN(engine_jobs(engine), specs->len + 1);
    GThreadPool *pool =
        sources ? g_thread_pool_new(run_check, finished, threads, true, error) : NULL;
    if (!pool)
        return false;
    g_autofree Pending *checks = g_new(Pending, specs->len);
    FOR_EACH (const SolutionSpec *, spec, specs)
        checks[spec_index] =
            (Pending){ engine, revision, spec, sources->pdata[spec_index], options->all_tests };
    for (int slow = 1; slow >= 0; slow--)
        FOR_EACH (const SolutionSpec *, spec, specs)
            if (expectation_is_too_slow(spec) == slow)
                g_thread_pool_push(pool, &checks[spec_index], NULL);
    FOR_EACH (const SolutionSpec *, spec, specs) {
        begin(options, spec->name);
        while (!checks[spec_index].done)
            ((Pending *)g_async_queue_pop(finished))->done = true;
        if (checks[spec_index].check)
            record_check(verification, checks[spec_index].check, options);
    }
    g_thread_pool_free(pool, false, true);
    return engine_check_cancelled(engine, error);
}

static bool check_freshness(Engine *engine, const Problem *problem, Verification *verification,
                            GError **error)
{
    RegenOptions options = { .dry_run = true, .skip_checks = true };
    g_autoptr(Regeneration) result = regen_problem(engine, problem, options, error);
    if (!result)
        return false;
    FOR_EACH (const char *, fault, result->faults)
        g_ptr_array_add(verification->errors, g_strdup(fault));
    g_autoptr(GString) stale = g_string_new(NULL);
    guint count = 0;
    const GPtrArray *lists[] = { result->changed, result->added, result->removed };
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        FOR_EACH (const char *, file, lists[i])
            if (++count <= MAX_STALE_LISTED + 1)
                g_string_append_printf(stale, "%s%s", stale->len ? ", " : "",
                                       count > MAX_STALE_LISTED ? "..." : file);
    if (count && result->faults->len == 0)
        list_add_text(verification->errors, "stale: %s; run `judge regen %s`", stale->str,
                      problem->place.slug);
    return true;
}

static bool check_problem(Engine *engine, const Problem *problem, const VerifyOptions *options,
                          Verification *verification, GError **error)
{
    begin(options, "checking the tests");
    g_autoptr(Revision) revision = prepare_revision(engine, problem, error);
    if (!revision)
        return false;
    verification->test_names = g_new0(char *, revision->cases->len + 1);
    FOR_EACH (const Case *, test, revision->cases)
        verification->test_names[test_index] = g_strdup(test->name);
    return check_freshness(engine, problem, verification, error) &&
           settings_audit(revision, verification->warnings, error) &&
           audit_problem(engine, revision, verification->errors, verification->warnings, error) &&
           check_solutions(engine, revision, options, verification, error);
}

Verification *verify_problem(Engine *engine, const Problem *problem, const VerifyOptions *options,
                             GError **error)
{
    g_autoptr(Verification) verification = verification_new();
    FOR_EACH (const char *, warning, problem->warnings)
        g_ptr_array_add(verification->warnings, g_strdup(warning));
    g_autoptr(GError) fault = NULL;
    if (!check_problem(engine, problem, options, verification, &fault))
        record_error(verification, fault);
    return engine_check_cancelled(engine, error) ? g_steal_pointer(&verification) : NULL;
}

bool verification_holds(const Verification *verification)
{
    FOR_EACH (const SolutionCheck *, check, verification->solutions)
        if (check->mismatch)
            return false;
    return verification->errors->len == 0;
}

json_t *verification_to_json(const Verification *verification, const char *problem)
{
    json_t *solutions = json_array();
    FOR_EACH (const SolutionCheck *, check, verification->solutions)
        json_array_append_new(solutions, solution_check_to_json(check));
    return json_pack("{so sb so so so}", "problem", document_text(problem), "ok",
                     verification_holds(verification), "errors",
                     document_texts((const char *const *)verification->errors->pdata), "warnings",
                     document_texts((const char *const *)verification->warnings->pdata),
                     "solutions", solutions);
}
