#include "judge/daemon/work.h"

#include "judge/base/fields.h"
#include "judge/base/list.h"
#include "judge/grade/grade.h"
#include "judge/queue/submissions.h"

static Source *load_submitted(const WorkContext *context, int64_t id, GError **error)
{
    Transaction *transaction = transaction_begin(context->database, TRANSACTION_READ);
    g_autoptr(json_t) submission = submissions_summary(transaction, id);
    g_autoptr(GBytes) bytes = submissions_source(transaction, id);
    if (!transaction_commit(&transaction, error))
        return NULL;
    const Language *language = language_named(engine_languages(context->engine),
                                              document_string_at(submission, "language"), error);
    return language ? source_from_bytes(language, language->source, bytes, error) : NULL;
}

static const SolutionSpec *find_reference(const Problem *problem, const char *file)
{
    FOR_EACH (const SolutionSpec *, solution, problem->solutions)
        if (solution->reference && g_str_equal(solution->name, file))
            return solution;
    return NULL;
}

json_t *work_do(const WorkContext *context, const Lease *lease, GError **error)
{
    const Job *job = &lease->job;
    g_autoptr(Edition) edition = catalog_edition(context->catalog, job->problem, error);
    if (!edition)
        return NULL;
    const SolutionSpec *reference = job->file ? find_reference(edition->problem, job->file) : NULL;
    if (job->file && !reference)
        return json_object();
    g_autoptr(Source) source = reference
                                   ? problem_load_solution(edition->problem, reference,
                                                           engine_languages(context->engine), error)
                                   : load_submitted(context, job->submission, error);
    /* Background work keeps to one core, so that a new submission need not wait for it. */
    GradeOptions options = { .max_parallel = lease->others_wait || job->kind != JOB_SUBMISSION };
    g_autoptr(Report) report =
        source ? grade(context->engine, edition->revision, source, &options, error) : NULL;
    if (!report)
        return NULL;
    return json_pack("{so ss ss}", "report", report_to_json(report), "revision",
                     edition->digest.hex, "snapshot", edition->snapshot);
}

json_t *work_give_up(const Lease *lease, const char *reason)
{
    g_autoptr(Problem) problem =
        problem_new((ProblemPlace){ .slug = g_strdup(lease->job.problem) });
    g_autoptr(Report) report = report_new(problem, NULL);
    report->message = g_strdup(reason);
    return json_pack("{so}", "report", report_to_json(report));
}
