#include "judge/queue/jobs.h"

#include "judge/base/fields.h"
#include "judge/queue/sql.h"

const char *const JOB_KIND_NAMES[] = {
    "submission", "challenge", "reference", "rejudge", "dry-run", NULL,
};

/* Lower goes first. */
static int priority_of(JobKind kind)
{
    return kind == JOB_SUBMISSION || kind == JOB_CHALLENGE ? 0 : kind == JOB_REFERENCE ? 1 : 2;
}

/* A job's turn follows its user's last one, or is the turn now being served. */
void jobs_add(Transaction *transaction, Job job)
{
    if (job.kind == JOB_REFERENCE)
        sql_run(transaction,
                "DELETE FROM jobs WHERE priority = ? AND problem = ? AND file = ? AND NOT leased",
                INTEGER(priority_of(job.kind)), TEXT(job.problem), TEXT(job.file));
    sql_run(transaction,
            "INSERT INTO jobs (kind, problem, user, submission, parent, file, priority, turn)"
            " VALUES (?1, ?2, ?3, nullif(?4, 0), nullif(?5, 0), ?6, ?7, coalesce("
            " (SELECT max(turn) + 1 FROM jobs WHERE user = ?3 AND priority = ?7),"
            " (SELECT min(turn) FROM jobs WHERE priority = ?7), 0))",
            TEXT(JOB_KIND_NAMES[job.kind]), TEXT(job.problem), INTEGER(job.user),
            INTEGER(job.submission), INTEGER(job.parent), TEXT(job.file),
            INTEGER(priority_of(job.kind)));
}

Lease *jobs_lease(Transaction *transaction)
{
    json_t *row = sql_row(transaction,
                          "UPDATE jobs SET leased = 1, lease_number = lease_number + 1 WHERE id = ("
                          " SELECT id FROM jobs j WHERE NOT leased AND NOT EXISTS"
                          " (SELECT 1 FROM jobs WHERE submission = j.submission AND leased)"
                          " ORDER BY priority, turn, id LIMIT 1) RETURNING *");
    if (!row)
        return NULL;
    int kind = JOB_SUBMISSION;
    node_choice(node_key((Node){ .value = row }, "kind"), JOB_KIND_NAMES, &kind, NULL);
    Lease *lease = g_new0(Lease, 1);
    lease->job = (Job){ .kind = (JobKind)kind,
                        .problem = document_string_at(row, "problem"),
                        .user = document_integer_at(row, "user"),
                        .submission = document_integer_at(row, "submission"),
                        .parent = document_integer_at(row, "parent"),
                        .file = json_string_value(json_object_get(row, "file")) };
    lease->id = document_integer_at(row, "id");
    lease->number = document_integer_at(row, "lease_number");
    lease->failures = document_integer_at(row, "failures");
    lease->others_wait =
        sql_integer(transaction, "SELECT 1 FROM jobs WHERE id != ?", INTEGER(lease->id)) != 0;
    lease->row = row;
    return lease;
}

void lease_free(Lease *lease)
{
    if (lease)
        json_decref(lease->row);
    g_free(lease);
}

bool jobs_finish(Transaction *transaction, const Lease *lease)
{
    return sql_run(transaction, "DELETE FROM jobs WHERE id = ? AND lease_number = ? AND leased",
                   INTEGER(lease->id), INTEGER(lease->number)) != 0;
}

void jobs_give_back(Transaction *transaction, const Lease *lease, bool failed)
{
    sql_run(transaction,
            "UPDATE jobs SET leased = 0, failures = failures + ?"
            " WHERE id = ? AND lease_number = ? AND leased",
            INTEGER(failed), INTEGER(lease->id), INTEGER(lease->number));
}

void jobs_recover(Transaction *transaction)
{
    sql_run(transaction, "UPDATE jobs SET leased = 0 WHERE leased");
}

int64_t jobs_count_own(Transaction *transaction, int64_t user)
{
    return sql_integer(transaction, "SELECT count(*) FROM jobs WHERE user = ? AND priority = ?",
                       INTEGER(user), INTEGER(priority_of(JOB_SUBMISSION)));
}

json_t *jobs_count(Transaction *transaction)
{
    g_autoptr(json_t) kinds = document_texts(JOB_KIND_NAMES);
    return sql_rows(transaction,
                    "SELECT value AS kind,"
                    " (SELECT count(*) FROM jobs WHERE kind = value AND NOT leased) AS waiting,"
                    " (SELECT count(*) FROM jobs WHERE kind = value AND leased) AS running"
                    " FROM json_each(?)",
                    JSON(kinds));
}

json_t *jobs_list(Transaction *transaction, int64_t limit)
{
    return sql_rows(transaction,
                    "SELECT kind, problem, name AS user, submission, file,"
                    " leased AS 'running:bool', failures FROM jobs j JOIN users u ON u.id = j.user"
                    " ORDER BY leased DESC, priority, turn, j.id LIMIT ?",
                    INTEGER(limit));
}
