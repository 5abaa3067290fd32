#include "judge/daemon/work.h"

#include "judge/base/fields.h"
#include "judge/base/list.h"
#include "judge/daemon/challenge.h"
#include "judge/grade/grade.h"
#include "judge/queue/challenges.h"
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

static json_t *try_challenge(const WorkContext *context, const Edition *edition, const Job *job,
                             const Source *target, GError **error)
{
    Transaction *transaction = transaction_begin(context->database, TRANSACTION_READ);
    g_autoptr(json_t) submission = submissions_get(transaction, job->submission);
    g_autoptr(GBytes) input = challenges_input(transaction, job->parent);
    g_autofree char *test = challenges_name_test(transaction, job->parent);
    if (!transaction_commit(&transaction, error))
        return NULL;
    Challenge challenge = { input, test, target, json_object_get(submission, "result") };
    return challenge_try(context->engine, edition, challenge, error);
}

typedef struct {
    Hub *hub;
    const Job *job;
} Audience;

static void tell_progress(const CaseResult *result, G_GNUC_UNUSED size_t index, size_t count,
                          void *data)
{
    const Audience *audience = data;
    g_autoptr(json_t) test = case_result_to_json(result);
    hub_progress_add(audience->hub, audience->job->submission, audience->job->user, test, count);
}

static Report *grade_watched(const WorkContext *context, const Edition *edition, const Lease *lease,
                             const Source *source, GError **error)
{
    bool fresh = lease->job.kind == JOB_SUBMISSION;
    Audience audience = { context->hub, &lease->job };
    /* Background work keeps to one core, so that a new submission need not wait for it. */
    GradeOptions options = { .max_parallel = lease->others_wait || !fresh,
                             .observer = { .tested = fresh ? tell_progress : NULL,
                                           .data = &audience } };
    Report *report = grade(context->engine, edition->revision, source, &options, error);
    hub_progress_end(context->hub, lease->job.submission);
    return report;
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
    if (source && job->kind == JOB_CHALLENGE)
        return try_challenge(context, edition, job, source, error);
    g_autoptr(Report) report =
        source ? grade_watched(context, edition, lease, source, error) : NULL;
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
