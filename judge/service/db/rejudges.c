#include "judge/service/db/rejudges.h"

#include "judge/service/db/events.h"
#include "judge/service/db/sql.h"
#include "judge/service/db/submissions.h"
#include "judge/service/db/users.h"

#define SUMMARY                                                                                    \
    "id, problem, dry_run AS 'dry_run:bool', requested_at AS 'requested_at:time', total,"          \
    " finished, iif(finished < total, 'running', 'done') AS status,"                               \
    " (SELECT error FROM problems WHERE slug = problem) AS problem_error"

static json_t *summarise(Transaction *transaction, int64_t id)
{
    return sql_row(transaction, "SELECT " SUMMARY " FROM rejudges WHERE id = ?", INTEGER(id));
}

int64_t rejudges_add(Transaction *transaction, const char *problem, bool dry_run)
{
    int64_t id = sql_insert(
        transaction, "INSERT INTO rejudges (problem, dry_run, requested_at) VALUES (?, ?, ?)",
        TEXT(problem), INTEGER(dry_run), INTEGER(database_now_ms()));
    QueueEntry job = { dry_run ? JOB_DRY_RUN : JOB_REJUDGE, problem, ADMIN_ID, .parent = id };
    int64_t total = jobs_add_for_problem(transaction, job);
    sql_run(transaction, "UPDATE rejudges SET total = ? WHERE id = ?", INTEGER(total), INTEGER(id));
    events_add(transaction, EVENT_REJUDGE, summarise(transaction, id));
    return id;
}

void rejudges_record(Transaction *transaction, const QueueEntry *job, const Report *report)
{
    sql_run(transaction,
            "INSERT INTO rejudge_changes SELECT ?1, id, verdict, score, ?3, ?4 FROM submissions"
            " WHERE id = ?2 AND (verdict IS NOT ?3 OR score IS NOT ?4)",
            INTEGER(job->parent), INTEGER(job->submission), TEXT(VERDICT_NAMES[report->verdict]),
            REAL(report->score));
    if (job->kind == JOB_REJUDGE)
        submissions_record(transaction, job->submission, job->kind, report);
    sql_run(transaction, "UPDATE rejudges SET finished = finished + 1 WHERE id = ?",
            INTEGER(job->parent));
    events_add(transaction, EVENT_REJUDGE, summarise(transaction, job->parent));
}

json_t *rejudges_get(Transaction *transaction, int64_t id)
{
    json_t *rejudge = summarise(transaction, id);
    json_object_set_new(
        rejudge, "changes",
        sql_rows(transaction,
                 "SELECT submission, name AS user, old_verdict, old_score, new_verdict, new_score"
                 " FROM rejudge_changes JOIN submissions s ON s.id = submission"
                 " JOIN users u ON u.id = s.user WHERE rejudge = ? ORDER BY submission",
                 INTEGER(id)));
    return rejudge;
}

json_t *rejudges_list(Transaction *transaction, int64_t before, int64_t limit)
{
    return sql_rows(transaction,
                    "SELECT " SUMMARY ","
                    " (SELECT count(*) FROM rejudge_changes WHERE rejudge = id) AS changed"
                    " FROM rejudges WHERE id < ? ORDER BY id DESC LIMIT ?",
                    INTEGER(before), INTEGER(limit));
}
