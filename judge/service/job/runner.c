#include "judge/service/job/runner.h"

#include "judge/base/list.h"
#include "judge/bulk/job.h"
#include "judge/engine/build/precompiled.h"
#include "judge/engine/model/submitted_outputs.h"

/* NULL with no error for a reference that the problem no longer has. */
static Source *load_source(const Lease *lease, const GPtrArray *languages, GError **error)
{
    const Problem *problem = lease->snapshot->problem;
    if (!lease->reference && g_str_equal(lease->language, OUTPUTS_LANGUAGE))
        return submitted_outputs_from_bytes(lease->filename ? lease->filename : "output",
                                            lease->submitted.bytes);
    if (!lease->reference) {
        const Language *language = language_named(languages, lease->language, error);
        Source *source =
            language
                ? source_from_bytes(language, lease->filename ? lease->filename : language->source,
                                    lease->submitted.bytes, error)
                : NULL;
        if (source)
            source->renamed = lease->filename != NULL;
        return source;
    }
    FOR_EACH (const SolutionSpec *, solution, problem->solutions)
        if (solution->reference && g_str_equal(solution->name, lease->reference))
            return problem_load_solution(problem, solution, languages, error);
    return NULL;
}

typedef struct {
    const JobSource *source;
    Lease *lease;
} Watch;

static void tell_source(const CaseResult *test, size_t index, size_t count, void *data)
{
    const Watch *watch = data;
    watch->source->tested(watch->source->self, watch->lease, test, index, count);
}

static JobResult *run(Runner *runner, Lease *lease, GError **error)
{
    g_autoptr(GError) fault = NULL;
    if (!(lease->job.source = load_source(lease, engine_languages(runner->engine), &fault)))
        return fault ? job_result_of_fault(lease->problem, fault) : g_new0(JobResult, 1);
    Watch watch = { &runner->source, lease };
    Job job = lease->job;
    job.revision = lease->snapshot->revision;
    job.options.observer =
        (Observer){ .tested = lease->watched ? tell_source : NULL, .data = &watch };
    return job_run(runner->engine, &job, error);
}

static int64_t run_next(void *data)
{
    Runner *runner = data;
    const JobSource *source = &runner->source;
    int64_t rest_us = LOOP_UNTIL_WOKEN;
    Lease *lease = source->claim(source->self, &rest_us);
    if (!lease)
        return rest_us;
    unsigned cores = lease->job.options.max_parallel == 1 ? 1 : engine_jobs(runner->engine);
    spare_cores_need(&runner->spare, cores);
    g_autoptr(GError) reason = NULL;
    runner->running++;
    g_autoptr(JobResult) result = run(runner, lease, &reason);
    source->finish(source->self, lease, result, reason);
    spare_cores_release(&runner->spare, cores);
    runner_wake_bulk(runner);
    if (--runner->running == 0)
        precompiled_build_missed(runner->engine);
    return 0;
}

static BulkJob *read_bulk(const Engine *engine, GBytes *text, GError **error)
{
    g_autoptr(json_t) document =
        verbatim_parse(g_bytes_get_data(text, NULL), g_bytes_get_size(text), error);
    return document ? bulk_job_read(document, engine_languages(engine), error) : NULL;
}

static JobResult *run_bulk(Runner *runner, const Lease *lease, Loan *loan, GError **error)
{
    g_autoptr(GError) fault = NULL;
    g_autoptr(BulkJob) bulk = read_bulk(runner->engine, lease->submitted.bytes, &fault);
    if (bulk && bulk->slug && lease->snapshot)
        bulk_job_attach(bulk, lease->snapshot->revision, &fault);
    else if (bulk && bulk->slug)
        error_set(&fault, ERROR_JUDGE, 0, "the job came without its problem");
    if (!bulk || fault)
        return job_result_of_fault(lease->problem, fault);
    bulk->job.options.max_parallel =
        lease->job.options.max_parallel == 1 || !spare_cores_widen(&runner->spare, loan);
    slot_set_thread_cancel(loan->recall);
    JobResult *result = engine_check_cancelled(runner->engine, error)
                            ? job_run(runner->engine, &bulk->job, error)
                            : NULL;
    /* A fault that a recall may have caused must not use up one of the job's tries. */
    if (job_result_is(result, VERDICT_JE) && !engine_check_cancelled(runner->engine, error))
        g_clear_pointer(&result, job_result_free);
    slot_set_thread_cancel(-1);
    return result;
}

static int64_t run_next_bulk(void *data)
{
    Runner *runner = data;
    const JobSource *source = &runner->bulk_source;
    int64_t rest_us = LOOP_UNTIL_WOKEN;
    Loan loan;
    if (!spare_cores_borrow(&runner->spare, &loan, &rest_us))
        return rest_us;
    Lease *lease = source->claim(source->self, &rest_us);
    g_autoptr(GError) reason = NULL;
    /* Where there was one job, there may be more. */
    if (lease)
        runner_wake_bulk(runner);
    g_autoptr(JobResult) result = lease ? run_bulk(runner, lease, &loan, &reason) : NULL;
    spare_cores_return(&runner->spare, &loan);
    if (!lease)
        return rest_us;
    source->finish(source->self, lease, result, reason);
    if (runner->running == 0)
        precompiled_build_missed(runner->engine);
    return 0;
}

bool runner_start(Runner *runner, Engine *engine, unsigned threads, JobSource source,
                  GError **error)
{
    runner->engine = engine;
    runner->source = source;
    runner->spare.cores = engine_jobs(engine);
    return loop_start(&runner->threads, "runner", threads, run_next, runner, error);
}

void runner_wake(Runner *runner)
{
    loop_wake(&runner->threads);
}

bool runner_start_bulk(Runner *runner, JobSource source, GError **error)
{
    runner->bulk_source = source;
    return loop_start(&runner->bulk_threads, "bulk", runner->spare.cores, run_next_bulk, runner,
                      error);
}

void runner_wake_bulk(Runner *runner)
{
    loop_wake(&runner->bulk_threads);
}

void runner_stop(Runner *runner)
{
    loop_stop(&runner->bulk_threads);
    loop_stop(&runner->threads);
}
