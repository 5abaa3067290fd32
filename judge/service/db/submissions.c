#include "judge/service/db/submissions.h"

#include "judge/base/fields.h"
#include "judge/service/db/connection.h"
#include "judge/service/db/entries.h"
#include "judge/service/db/events.h"
#include "judge/service/db/sql.h"

#define SELECT_SUMMARIES                                                                           \
    "SELECT id, problem, language, user_name AS user, submitted_at AS 'submitted_at:time',"        \
    " source_bytes, status, verdict, score, max_score, time_ms, memory_kib, revision, worker,"     \
    " solved AS 'solved:bool', stale AS 'stale:bool',"                                             \
    " submission_states.user AS user_id, contest, team AS team_id, entry, late AS 'late:bool',"    \
    " frozen AS 'frozen:bool', ignored AS 'ignored:bool', overridden AS 'overridden:bool'"         \
    " FROM submission_states"

int64_t submissions_add(Transaction *transaction, int64_t user, const char *problem,
                        const char *language, GBytes *source)
{
    int64_t id =
        sql_insert(transaction,
                   "INSERT INTO submissions (user, problem, language, submitted_at, source_bytes)"
                   " VALUES (?, ?, ?, ?, ?)",
                   INTEGER(user), TEXT(problem), TEXT(language), INTEGER(database_now_ms()),
                   INTEGER((int64_t)g_bytes_get_size(source)));
    sql_run(transaction, "INSERT INTO sources (submission, bytes) VALUES (?, ?)", INTEGER(id),
            BYTES(source));
    jobs_add(transaction, (QueueEntry){ JOB_SUBMISSION, problem, user, .submission = id });
    return id;
}

static void record(Transaction *transaction, int64_t id, const char *cause, const Report *report)
{
    g_autoptr(json_t) document = report_to_json(report);
    sql_run(transaction,
            "INSERT INTO results (submission, judged_at, cause, revision, report)"
            " VALUES (?, ?, ?, ?, ?)",
            INTEGER(id), INTEGER(database_now_ms()), TEXT(cause), TEXT(report->revision),
            JSON(document));
    sql_run(transaction,
            "UPDATE submissions SET verdict = ?1, score = ?2, max_score = ?3,"
            " time_ms = ?4, memory_kib = ?5, revision = ?6, worker = ?7,"
            " solved = ?1 = 'AC' AND ?2 >= ?3 WHERE id = ?8",
            TEXT(VERDICT_NAMES[report->verdict]), REAL(report->score), REAL(report->max_score),
            REAL((double)report->worst.cpu_us / 1000), INTEGER(report->worst.memory_bytes / KIB),
            TEXT(report->revision), TEXT(report->worker), INTEGER(id));
    entries_follow(transaction, id, report, g_str_equal(cause, JOB_KIND_NAMES[JOB_CHALLENGE]));
    submissions_announce(transaction, id);
}

void submissions_record(Transaction *transaction, int64_t id, JobKind cause, const Report *report)
{
    if (sql_integer(transaction, "SELECT overridden FROM submissions WHERE id = ?", INTEGER(id)))
        submissions_announce(transaction, id);
    else
        record(transaction, id, JOB_KIND_NAMES[cause], report);
}

void submissions_override(Transaction *transaction, int64_t id, const Report *report)
{
    g_autoptr(json_t) row = sql_row(
        transaction, "UPDATE submissions SET overridden = ? WHERE id = ? RETURNING problem, user",
        INTEGER(report != NULL), INTEGER(id));
    if (report) {
        record(transaction, id, "override", report);
        return;
    }
    jobs_add(transaction, (QueueEntry){ JOB_SUBMISSION, document_string_at(row, "problem"),
                                        document_integer_at(row, "user"), .submission = id });
    submissions_announce(transaction, id);
}

void submissions_thaw(Transaction *transaction, const char *contest)
{
    g_autoptr(json_t) thawed = sql_rows(
        transaction, "UPDATE submissions SET frozen = 0 WHERE contest = ? AND frozen RETURNING id",
        TEXT(contest));
    FOR_EACH_ITEM (row, thawed)
        submissions_announce(transaction, document_integer_at(row, "id"));
}

Report *submissions_report(Transaction *transaction, int64_t id)
{
    g_autofree char *text = sql_text(transaction,
                                     "SELECT json_set(report, '$.revision', revision) FROM results"
                                     " WHERE submission = ? ORDER BY id DESC",
                                     INTEGER(id));
    g_autoptr(json_t) document = text ? json_loads(text, JSON_ALLOW_NUL, NULL) : NULL;
    Report *report = report_from_json((Node){ .value = document }, NULL);
    return report ? report : report_new(NULL, NULL);
}

SubmissionFacts submissions_facts(Transaction *transaction, int64_t id, int64_t viewer)
{
    FOR_EACH_ROW (row, transaction,
                  "SELECT problem, user, verdict = 'AC', contest, team, frozen, " HAS_SOLVED(
                      "?", "s.problem") " FROM submissions s WHERE id = ?",
                  INTEGER(viewer), INTEGER(id))
        return (SubmissionFacts){ g_strdup(row_text(row, 0)), row_integer(row, 1),
                                  row_integer(row, 2),        row_integer(row, 6),
                                  g_strdup(row_text(row, 3)), g_strdup(row_text(row, 4)),
                                  row_integer(row, 5) };
    return (SubmissionFacts){ 0 };
}

void submission_facts_clear(SubmissionFacts *facts)
{
    g_free(facts->problem);
    g_free(facts->contest);
    g_free(facts->team);
}

static json_t *nest_result(json_t *row)
{
    const char *const *keys = NAMES("verdict", "score", "max_score", "time_ms", "memory_kib",
                                    "revision", "worker", "solved", "stale");
    json_object_set_new(row, "result",
                        *document_string_at(row, "verdict") ? document_pick(row, keys)
                                                            : json_null());
    for (; *keys; keys++)
        json_object_del(row, *keys);
    return row;
}

static json_t *summarise(Transaction *transaction, int64_t id)
{
    return nest_result(sql_row(transaction, SELECT_SUMMARIES " WHERE id = ?", INTEGER(id)));
}

void submissions_announce(Transaction *transaction, int64_t id)
{
    events_add(transaction, EVENT_SUBMISSION, summarise(transaction, id));
}

json_t *submissions_get(Transaction *transaction, int64_t id)
{
    json_t *submission = summarise(transaction, id);
    g_autoptr(json_t) rows =
        sql_rows(transaction,
                 "SELECT report AS 'report:json', judged_at AS 'judged_at:time', cause, revision,"
                 " revision IS NOT (SELECT revision FROM problems WHERE slug = ?) AS 'stale:bool'"
                 " FROM results WHERE submission = ? ORDER BY id",
                 TEXT(document_string_at(submission, "problem")), INTEGER(id));
    json_t *history = json_array();
    FOR_EACH_ITEM (row, rows) {
        json_t *report = json_object_get(row, "report");
        json_object_update_new(
            report, document_pick(row, NAMES("judged_at", "cause", "revision", "stale")));
        if (row_index + 1 < json_array_size(rows))
            json_array_append(history, report);
        else
            json_object_update(json_object_get(submission, "result"), report);
    }
    json_object_set_new(submission, "history", history);
    return submission;
}

void submissions_set_filename(Transaction *transaction, int64_t id, const char *filename)
{
    sql_run(transaction, "UPDATE sources SET filename = ? WHERE submission = ?", TEXT(filename),
            INTEGER(id));
}

char *submissions_filename(Transaction *transaction, int64_t id)
{
    return sql_text(transaction,
                    "SELECT filename FROM sources WHERE submission = ? AND filename NOTNULL",
                    INTEGER(id));
}

char *submissions_language(Transaction *transaction, int64_t id)
{
    return sql_text(transaction, "SELECT language FROM submissions WHERE id = ?", INTEGER(id));
}

GBytes *submissions_source(Transaction *transaction, int64_t id)
{
    return sql_bytes(transaction, "SELECT bytes FROM sources WHERE submission = ?", INTEGER(id));
}

#define SEATS "(SELECT value FROM json_each(?8))"
#define IS_OWN                                                                                     \
    "id IN (SELECT id FROM submissions WHERE user = ?7 UNION SELECT s.id FROM json_each(?8) seat"  \
    " CROSS JOIN submissions s ON contest = substr(value, 1, instr(value, '/') - 1)"               \
    " AND team = substr(value, instr(value, '/') + 1))"

/* Only the conditions in use are written out, so that each combination gets its index. */
json_t *submissions_list(Transaction *transaction, const SubmissionFilter *filter)
{
    g_autofree char *sql = g_strconcat(
        SELECT_SUMMARIES " WHERE id < ?1", filter->problem ? " AND problem = ?2" : "",
        filter->user ? " AND submission_states.user = ?3" : "",
        filter->verdict ? " AND verdict = ?4" : "",
        filter->verdict && !filter->sees_all ? " AND (NOT frozen OR " IS_OWN " OR contest IN " SEATS
                                               ")"
                                             : "",
        filter->only_own ? " AND " IS_OWN : "", filter->contest ? " AND contest = ?9" : "",
        filter->team ? " AND team = ?10" : "",
        filter->hidden_problems ? " AND problem NOT IN (SELECT value FROM json_each(?5))" : "",
        " AND ?10 IS ?10 ORDER BY id DESC LIMIT ?6", NULL);
    json_t *rows =
        sql_rows(transaction, sql, INTEGER(filter->before ? filter->before : INT64_MAX),
                 TEXT(filter->problem), INTEGER(filter->user), TEXT(filter->verdict),
                 TEXTS(filter->hidden_problems), INTEGER(filter->limit), INTEGER(filter->viewer),
                 TEXTS(filter->seats), TEXT(filter->contest), TEXT(filter->team));
    FOR_EACH_ITEM (row, rows)
        nest_result(row);
    return rows;
}

json_t *submissions_count(Transaction *transaction)
{
    return sql_rows(transaction, "SELECT verdict, count(*) AS count FROM submissions"
                                 " WHERE verdict NOT NULL AND NOT frozen GROUP BY verdict");
}
