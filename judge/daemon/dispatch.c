#include "judge/daemon/dispatch.h"

#include "judge/base/fields.h"
#include "judge/queue/challenges.h"
#include "judge/queue/problems.h"
#include "judge/queue/rejudges.h"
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

static const char *text_or_null(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

/* The target keeps its revision: it has not met the rest of a newer one. */
static void store_challenge(Transaction *transaction, const Job *job, const json_t *findings)
{
    const json_t *report = json_object_get(findings, "report");
    g_autoptr(GBytes) answer = document_bytes_at(findings, "answer_base64");
    ChallengeEnding ending = { text_or_null(findings, "outcome"), text_or_null(findings, "verdict"),
                               text_or_null(findings, "message"), text_or_null(findings, "test"),
                               answer };
    if (!ending.outcome)
        ending = (ChallengeEnding){ "failed", "JE", "the judge is at fault; its log says why" };
    if (ending.test)
        submissions_record(transaction, job->submission, job->kind,
                           text_or_null(report, "revision"), report);
    challenges_record(transaction, job->parent, ending);
}

static void store(Transaction *transaction, const Job *job, const json_t *findings)
{
    const json_t *report = json_object_get(findings, "report");
    const char *revision = text_or_null(findings, "revision");
    switch (job->kind) {
    case JOB_SUBMISSION:
        submissions_record(transaction, job->submission, job->kind, revision, report);
        break;
    case JOB_CHALLENGE:
        store_challenge(transaction, job, findings);
        break;
    case JOB_REJUDGE:
    case JOB_DRY_RUN:
        rejudges_record(transaction, job, revision, report);
        break;
    case JOB_REFERENCE:
        if (report)
            problems_record_reference(transaction, job->problem, job->file,
                                      text_or_null(findings, "snapshot"), report);
        break;
    }
}

static const char *cause_of_judge_error(const json_t *report)
{
    FOR_EACH_ITEM (test, json_object_get(report, "tests"))
        if (document_says(test, "verdict", "JE"))
            return document_string_at(test, "message");
    return document_string_at(report, "message");
}

static void log_verdict(const Job *job, const json_t *findings, bool final)
{
    const json_t *report = json_object_get(findings, "report");
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%s %s ", final ? "verdict" : "retry", JOB_KIND_NAMES[job->kind]);
    if (job->file)
        g_string_append(line, job->file);
    else
        g_string_append_printf(line, "%" G_GINT64_FORMAT, job->submission);
    g_string_append_printf(line, " problem=%s", job->problem);
    if (text_or_null(findings, "outcome"))
        g_string_append_printf(line, " outcome=%s", document_string_at(findings, "outcome"));
    if (report)
        g_string_append_printf(
            line, " verdict=%s score=%g time_ms=%.1f", document_string_at(report, "verdict"),
            document_number_at(report, "score"), document_number_at(report, "time_ms"));
    if (document_says(report, "verdict", "JE"))
        g_string_append_printf(line, " cause=%s", cause_of_judge_error(report));
    g_message("%s", line->str);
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
    if (json_object_size(findings))
        log_verdict(&lease->job, findings, final);
    return true;
}
