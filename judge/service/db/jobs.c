#include "judge/service/db/jobs.h"

#include "judge/service/db/sql.h"
#include "judge/service/db/users.h"

const char *const JOB_KIND_NAMES[] = {
    "submission", "challenge", "reference", "rejudge", "dry-run", NULL,
};

#define UPDATE_NEEDS "UPDATE jobs SET needs = (SELECT needs FROM job_needs WHERE id = jobs.id)"

/* Of the job `j`: that it may begin. */
#define IS_FREE                                                                                    \
    " j.leased = 0 AND NOT EXISTS (SELECT 1 FROM jobs WHERE submission = j.submission AND leased)"

/* Lower goes first. */
enum { PRIORITY_USERS, PRIORITY_REFERENCES, PRIORITY_REJUDGES };

static int priority_of(JobKind kind)
{
    return kind == JOB_SUBMISSION || kind == JOB_CHALLENGE ? PRIORITY_USERS
           : kind == JOB_REFERENCE                         ? PRIORITY_REFERENCES
                                                           : PRIORITY_REJUDGES;
}

void queue_entry_free(void *data)
{
    g_autofree QueueEntry *entry = data;
    if (!entry)
        return;
    g_free((char *)entry->problem);
    g_free((char *)entry->file);
    g_strfreev(entry->needs);
}

int64_t queue_entry_subject(const QueueEntry *entry)
{
    return entry->submission ? entry->submission : -entry->lease.job;
}

bool queue_entry_is_urgent(const QueueEntry *entry)
{
    return priority_of(entry->kind) == PRIORITY_USERS;
}

/* One job for each row of `submissions`, at the end of the line; a user's then gets its turn. */
#define INSERT_JOBS(submissions)                                                                   \
    "INSERT INTO jobs (kind, problem, user, submission, parent, file, priority, turn)"             \
    " SELECT ?1, ?2, ?3, id, nullif(?4, 0), ?5, ?6,"                                               \
    " iif(?6, (SELECT coalesce(max(turn), 0) FROM jobs WHERE priority = ?6), 1 << 62)"             \
    " FROM " submissions " ORDER BY id"

static int64_t insert(Transaction *transaction, const char *sql, QueueEntry job)
{
    int64_t last = sql_integer(transaction, "SELECT max(id) FROM jobs");
    int64_t count = sql_run(transaction, sql, TEXT(JOB_KIND_NAMES[job.kind]), TEXT(job.problem),
                            INTEGER(job.user), INTEGER(job.parent), TEXT(job.file),
                            INTEGER(priority_of(job.kind)), INTEGER(job.submission));
    sql_run(transaction, UPDATE_NEEDS " WHERE id > ?", INTEGER(last));
    return count;
}

/* The newest job's turn follows its user's last, but is no earlier than the one now being served.
 * That is the first among jobs with the same needs, since others may have nobody to take them. */
static void give_turn(Transaction *transaction, int64_t user)
{
    int64_t turn = sql_integer(
        transaction,
        "WITH job AS (SELECT needs, priority FROM jobs ORDER BY id DESC LIMIT 1),"
        " firsts (turn) AS (SELECT turn + 1 FROM served UNION ALL"
        " SELECT (SELECT min(turn) FROM jobs WHERE needs = job.needs AND leased = value"
        " AND priority = job.priority) FROM job, json_each('[0, 1]'))"
        " UPDATE users SET last_turn = max(last_turn + 1, (SELECT min(turn) FROM firsts))"
        " WHERE id = ? RETURNING last_turn",
        INTEGER(user));
    sql_run(transaction, "UPDATE jobs SET turn = ? WHERE id = (SELECT max(id) FROM jobs)",
            INTEGER(turn));
}

void jobs_add(Transaction *transaction, QueueEntry job)
{
    if (job.kind == JOB_REFERENCE)
        sql_run(transaction,
                "DELETE FROM jobs WHERE priority = ? AND problem = ? AND file = ? AND NOT leased",
                INTEGER(priority_of(job.kind)), TEXT(job.problem), TEXT(job.file));
    insert(transaction, INSERT_JOBS("(SELECT nullif(?7, 0) AS id)"), job);
    if (queue_entry_is_urgent(&job))
        give_turn(transaction, job.user);
}

/* One that still waits for its first verdict will get the new revision anyway. */
int64_t jobs_add_for_problem(Transaction *transaction, QueueEntry job)
{
    return insert(transaction,
                  INSERT_JOBS("submission_states WHERE problem = ?2 AND id > ?7"
                              " AND (verdict NOT NULL OR status = 'running') AND NOT overridden"),
                  job);
}

void jobs_clear_languages(Transaction *transaction, const char *problem)
{
    sql_run(transaction, "DELETE FROM problem_languages WHERE problem = ?", TEXT(problem));
}

void jobs_add_language(Transaction *transaction, const char *problem, const char *language,
                       const char *kind, const char *file)
{
    sql_run(transaction, "INSERT INTO problem_languages VALUES (?, ?, ?, ?)", TEXT(problem),
            TEXT(language), TEXT(kind), TEXT(file));
}

void jobs_update_needs(Transaction *transaction, const char *problem)
{
    sql_run(transaction, UPDATE_NEEDS " WHERE problem = ?", TEXT(problem));
}

/* Hops along the index from one set of needs to the next, so that jobs which the taker cannot do
 * cost nothing, however many they are. */
#define WITH_SETS                                                                                  \
    "WITH RECURSIVE sets (needs) AS (SELECT min(needs) FROM jobs UNION ALL"                        \
    " SELECT (SELECT min(needs) FROM jobs WHERE needs > sets.needs) FROM sets"                     \
    " WHERE needs NOT NULL)"

GPtrArray *jobs_next(Transaction *transaction, JobFilter filter, int64_t limit)
{
    GPtrArray *entries = g_ptr_array_new_with_free_func(queue_entry_free);
    FOR_EACH_ROW (row, transaction,
                  WITH_SETS
                  " SELECT kind, problem, user, submission, parent, file, id, lease_number + 1,"
                  " failures, turn, (SELECT max(id) FROM jobs), j.needs FROM sets CROSS JOIN jobs j"
                  " ON j.id IN (SELECT id FROM jobs j WHERE j.needs = sets.needs AND" IS_FREE
                  "  AND coalesce(submission, -id) NOT IN (SELECT value FROM json_each(?2))"
                  "  AND problem NOT IN (SELECT value FROM json_each(?3))"
                  "  ORDER BY priority, turn, id LIMIT ?4)"
                  " WHERE ?1 IS NULL OR NOT EXISTS (SELECT 1 FROM json_each(sets.needs)"
                  "  WHERE value NOT IN (SELECT value FROM json_each(?1)))"
                  " ORDER BY priority, turn, id LIMIT ?4",
                  TEXTS(filter.languages), INTEGERS(filter.passed_subjects),
                  TEXTS(filter.passed_problems), INTEGER(limit)) {
        QueueEntry entry = { (JobKind)row_choice(row, 0, JOB_KIND_NAMES),
                             .problem = g_strdup(row_text(row, 1)),
                             .user = row_integer(row, 2),
                             .submission = row_integer(row, 3),
                             .parent = row_integer(row, 4),
                             .file = g_strdup(row_text(row, 5)),
                             .lease = { row_integer(row, 6), row_integer(row, 7) },
                             .failures = row_integer(row, 8),
                             .turn = row_integer(row, 9),
                             .newest_job = row_integer(row, 10),
                             .needs = row_texts(row, 11) };
        g_ptr_array_add(entries, g_memdup2(&entry, sizeof entry));
    }
    return entries;
}

bool jobs_take(Transaction *transaction, const QueueEntry *entry)
{
    bool taken =
        sql_run(transaction,
                "UPDATE jobs AS j SET leased = 1, lease_number = ?2"
                " WHERE id = ?1 AND lease_number = ?2 - 1 AND needs = ?3 AND" IS_FREE,
                INTEGER(entry->lease.job), INTEGER(entry->lease.number), TEXTS(entry->needs)) != 0;
    if (taken && queue_entry_is_urgent(entry))
        sql_run(transaction, "UPDATE served SET turn = ?1 WHERE turn < ?1", INTEGER(entry->turn));
    return taken;
}

/* The admin's jobs may take every core between them, so each of those counts as another's. */
bool jobs_is_alone(Transaction *transaction, const QueueEntry *entry)
{
    return !sql_integer(transaction, "SELECT 1 FROM jobs WHERE id != ? AND (user != ? OR user = ?)",
                        INTEGER(entry->lease.job), INTEGER(entry->user), INTEGER(ADMIN_ID));
}

static void free_texts(void *texts)
{
    g_strfreev(texts);
}

GPtrArray *jobs_needs(Transaction *transaction, int64_t submission, int64_t challenge)
{
    GPtrArray *needs = g_ptr_array_new_with_free_func(free_texts);
    FOR_EACH_ROW (row, transaction,
                  "SELECT needs FROM jobs WHERE submission = ?1 AND NOT leased"
                  " AND iif(?2, kind = 'challenge' AND parent = ?2,"
                  " kind IN ('submission', 'rejudge')) LIMIT 1",
                  INTEGER(submission), INTEGER(challenge))
        g_ptr_array_add(needs, row_texts(row, 0));
    return needs;
}

GPtrArray *jobs_needs_of_rejudge(Transaction *transaction, int64_t rejudge)
{
    GPtrArray *needs = g_ptr_array_new_with_free_func(free_texts);
    FOR_EACH_ROW (row, transaction,
                  WITH_SETS " SELECT needs FROM sets WHERE EXISTS (SELECT 1 FROM jobs WHERE"
                            " needs = sets.needs AND leased = 0 AND priority = ? AND parent = ?)",
                  INTEGER(PRIORITY_REJUDGES), INTEGER(rejudge))
        g_ptr_array_add(needs, row_texts(row, 0));
    return needs;
}

bool jobs_finish(Transaction *transaction, LeaseId lease)
{
    return sql_run(transaction, "DELETE FROM jobs WHERE id = ? AND lease_number = ? AND leased",
                   INTEGER(lease.job), INTEGER(lease.number)) != 0;
}

bool jobs_give_back(Transaction *transaction, LeaseId lease, bool failed)
{
    return sql_run(transaction,
                   "UPDATE jobs SET leased = 0, failures = failures + ?"
                   " WHERE id = ? AND lease_number = ? AND leased",
                   INTEGER(failed), INTEGER(lease.job), INTEGER(lease.number)) != 0;
}

void jobs_recover(Transaction *transaction)
{
    sql_run(transaction, "UPDATE jobs SET leased = 0 WHERE leased");
}

int64_t jobs_count_own(Transaction *transaction, int64_t user)
{
    return sql_integer(transaction, "SELECT count(*) FROM jobs WHERE user = ? AND priority = ?",
                       INTEGER(user), INTEGER(PRIORITY_USERS));
}

json_t *jobs_count(Transaction *transaction)
{
    g_autoptr(json_t) kinds = document_texts(JOB_KIND_NAMES);
    return sql_rows(transaction,
                    "SELECT value AS kind,"
                    " (SELECT count(*) FROM jobs WHERE leased = 0 AND kind = value) AS waiting,"
                    " (SELECT count(*) FROM jobs WHERE leased = 1 AND kind = value) AS running"
                    " FROM json_each(?)",
                    JSON(kinds));
}

json_t *jobs_list(Transaction *transaction, int64_t limit)
{
    return sql_rows(transaction,
                    "SELECT kind, problem, name AS user, submission, file,"
                    " leased AS 'running:bool', failures, needs AS 'needs:json' FROM ("
                    " SELECT * FROM jobs WHERE leased = 1 UNION ALL SELECT * FROM"
                    " (SELECT * FROM jobs WHERE NOT leased ORDER BY priority, turn, id LIMIT ?1)"
                    ") j JOIN users u ON u.id = iif(kind IN ('rejudge', 'dry-run'),"
                    " (SELECT user FROM submissions WHERE id = submission), j.user)"
                    " ORDER BY leased DESC, priority, turn, j.id LIMIT ?1",
                    INTEGER(limit));
}
