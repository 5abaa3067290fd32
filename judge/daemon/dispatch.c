#include "judge/daemon/dispatch.h"

#include "judge/base/fields.h"
#include "judge/queue/problems.h"
#include "judge/queue/submissions.h"

static void announce_status(Transaction *transaction, const Job *job)
{
    if (job->kind == JOB_SUBMISSION || job->kind == JOB_REJUDGE)
        submissions_announce(transaction, job->submission);
}

Lease *dispatch_lease(Database *database, GError **error)
{
    Transaction *transaction = transaction_begin(database, TRANSACTION_WRITE);
    g_autoptr(Lease) lease = jobs_lease(transaction);
    if (lease)
        announce_status(transaction, &lease->job);
    return transaction_commit(&transaction, error) ? g_steal_pointer(&lease) : NULL;
}

static void store(Transaction *transaction, const Job *job, const json_t *findings)
{
    const json_t *report = json_object_get(findings, "report");
    const char *revision = json_string_value(json_object_get(findings, "revision"));
    if (job->kind != JOB_REFERENCE)
        submissions_record(transaction, job->submission, job->kind, revision, report);
    else if (report)
        problems_record_reference(transaction, job->problem, job->file,
                                  document_string_at(findings, "snapshot"), report);
}

static void log_verdict(const Job *job, const json_t *report, bool final)
{
    g_autofree char *subject =
        job->file ? g_strdup(job->file) : g_strdup_printf("%" G_GINT64_FORMAT, job->submission);
    const char *message =
        document_says(report, "verdict", "JE") ? document_string_at(report, "message") : "";
    g_message("%s %s %s problem=%s verdict=%s score=%g time_ms=%.1f%s%s",
              final ? "verdict" : "retry", JOB_KIND_NAMES[job->kind], subject, job->problem,
              document_string_at(report, "verdict"), document_number_at(report, "score"),
              document_number_at(report, "time_ms"), *message ? " cause=" : "", message);
}

bool dispatch_settle(Database *database, const Lease *lease, const json_t *findings, GError **error)
{
    const json_t *report = json_object_get(findings, "report");
    bool failed = document_says(report, "verdict", "JE");
    bool final = findings && (!failed || lease->failures + 1 >= MAX_FAILURES);
    Transaction *transaction = transaction_begin(database, TRANSACTION_WRITE);
    if (!final) {
        jobs_give_back(transaction, lease, failed);
        announce_status(transaction, &lease->job);
    } else if (jobs_finish(transaction, lease)) {
        store(transaction, &lease->job, findings);
    }
    if (!transaction_commit(&transaction, error))
        return false;
    if (report)
        log_verdict(&lease->job, report, final);
    return true;
}
