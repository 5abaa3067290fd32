#include "judge/service/dispatch/results.h"

#include "judge/base/text.h"
#include "judge/service/db/challenges.h"
#include "judge/service/db/events.h"
#include "judge/service/db/problems.h"
#include "judge/service/db/rejudges.h"
#include "judge/service/db/submissions.h"

/* A job that ends as JE this often stays so. */
enum { MAX_FAILURES = 3, MAX_LOGGED_REASON_BYTES = 1000 };

/* Retries after a JE add no events, or gaps in the events' ids would tell of a frozen one. */
static void announce_status(Transaction *transaction, const QueueEntry *job)
{
    if ((job->kind == JOB_SUBMISSION || job->kind == JOB_REJUDGE) && job->failures == 0)
        submissions_announce(transaction, job->submission);
}

static void read_lease(Transaction *transaction, const QueueEntry *job, Lease *lease)
{
    /* Background work keeps to one core, so that a new submission need not wait for it. */
    lease->job.options.max_parallel = !(lease->watched && jobs_is_alone(transaction, job));
    if (job->kind == JOB_REFERENCE)
        return;
    lease->language = submissions_language(transaction, job->submission);
    lease->filename = submissions_filename(transaction, job->submission);
    lease->submitted.bytes = submissions_source(transaction, job->submission);
    if (job->kind != JOB_CHALLENGE)
        return;
    lease->job.challenge = g_new(Challenge, 1);
    *lease->job.challenge = (Challenge){ { challenges_input(transaction, job->parent) },
                                         challenges_name_test(transaction, job->parent),
                                         submissions_report(transaction, job->submission) };
}

/* A rejudge passes over what still waits, so no job may begin on a snapshot that has been
 * replaced. */
bool results_begin_lease(Database *database, LeaseRecord *record, GError **error)
{
    const Snapshot *snapshot = record->lease.snapshot;
    Transaction *transaction = transaction_begin(database, TRANSACTION_WRITE);
    bool taken = (!snapshot || problems_is_current(transaction, record->entry->problem,
                                                   snapshot->name, snapshot->revision_name)) &&
                 jobs_take(transaction, record->entry);
    if (taken) {
        announce_status(transaction, record->entry);
        read_lease(transaction, record->entry, &record->lease);
        g_auto(SubmissionFacts) facts =
            submissions_facts(transaction, record->entry->submission, 0);
        record->contest = g_steal_pointer(&facts.contest);
        record->claim_event = record->lease.watched ? events_last_id(transaction) : 0;
    }
    return transaction_commit(&transaction, error) && taken;
}

/* A challenge's target keeps its revision: it has not met the rest of a newer one. */
void results_sign(Report *report, const LeaseRecord *record)
{
    const Lease *lease = &record->lease;
    g_free(report->worker);
    g_free(report->revision);
    report->worker = g_strdup(record->worker_name);
    report->revision = g_strdup(lease->job.challenge ? lease->job.challenge->previous->revision
                                : lease->snapshot    ? lease->snapshot->revision_name
                                                     : NULL);
}

static void store(Transaction *transaction, const LeaseRecord *record, const JobResult *result)
{
    const QueueEntry *job = record->entry;
    const Lease *lease = &record->lease;
    g_assert(result->report || job->kind == JOB_CHALLENGE || job->kind == JOB_REFERENCE);
    if (job->kind == JOB_SUBMISSION || result->outcome == OUTCOME_SUCCEEDED)
        submissions_record(transaction, job->submission, job->kind, result->report);
    if (job->kind == JOB_CHALLENGE)
        challenges_record(transaction, job->parent, result, lease->job.challenge->test,
                          record->worker_name);
    if (job->kind == JOB_REJUDGE || job->kind == JOB_DRY_RUN)
        rejudges_record(transaction, job, result->report);
    if (job->kind == JOB_REFERENCE && result->report)
        problems_record_reference(transaction, job->problem, job->file,
                                  lease->snapshot ? lease->snapshot->name : NULL, result->report);
}

static void log_ending(const LeaseRecord *record, const char *what, const JobResult *result,
                       const char *reason)
{
    const QueueEntry *job = record->entry;
    const Report *report = result ? result->report : NULL;
    g_autofree char *number = g_strdup_printf("%" G_GINT64_FORMAT, job->submission);
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%s %s %s problem=%s", what, JOB_KIND_NAMES[job->kind],
                    job->file ? job->file : number, job->problem);
    if (result && result->outcome != OUTCOME_NONE)
        g_string_append_printf(line, " outcome=%s", OUTCOME_NAMES[result->outcome]);
    if (report)
        g_string_append_printf(line, " verdict=%s score=%g time_ms=%.1f",
                               VERDICT_NAMES[report->verdict], report->score,
                               (double)report->worst.cpu_us / 1000);
    g_autofree char *cause =
        job_result_is(result, VERDICT_JE) ? g_strdup(report_cause_of_fault(report))
        : result                          ? NULL
                 : text_shortened(reason, strlen(reason), MAX_LOGGED_REASON_BYTES);
    g_message("%s worker=%s%s%s", line->str, record->worker_name, cause ? " cause=" : "",
              cause ? cause : "");
}

bool results_end_lease(Database *database, const LeaseRecord *record, JobResult *result,
                       const char *reason, GError **error)
{
    const QueueEntry *job = record->entry;
    bool failed = job_result_is(result, VERDICT_JE);
    bool final = result && (!failed || job->failures + 1 >= MAX_FAILURES);
    if (result && result->report)
        results_sign(result->report, record);
    Transaction *transaction = transaction_begin(database, TRANSACTION_WRITE);
    bool held = final ? jobs_finish(transaction, job->lease)
                      : jobs_give_back(transaction, job->lease, failed);
    if (held && final)
        store(transaction, record, result);
    else if (held && !failed)
        announce_status(transaction, job);
    if (!transaction_commit(&transaction, error))
        return false;
    if (held)
        log_ending(record, final ? "verdict" : failed ? "retry" : "requeue", result, reason);
    return true;
}
