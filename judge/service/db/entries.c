#include "judge/service/db/entries.h"

#include "judge/base/fields.h"
#include "judge/base/list.h"
#include "judge/contest/judgement_types.h"
#include "judge/contest/rule.h"
#include "judge/contest/times.h"
#include "judge/service/contest/audience.h"
#include "judge/service/db/sql.h"
#include "judge/service/db/submissions.h"
#include "judge/service/db/users.h"

/* A judgement's id must leave room for the numbers of its runs. */
enum { JUDGEMENT_STEM_BYTES = 24 };

/* The submission stays, as practice. */
static void drop(Ledger *ledger, const char *id)
{
    g_autoptr(json_t) judgements = ledger_find(ledger, "judgements", "submission_id", id);
    FOR_EACH_ITEM (judgement, judgements)
        ledger_delete(ledger, "judgements", document_string_at(judgement, "id"));
    ledger_delete(ledger, "submissions", id);
    sql_run(ledger->transaction,
            "UPDATE submissions SET contest = NULL, team = NULL, entry = NULL, late = 0,"
            " frozen = 0, ignored = 0 WHERE contest = ? AND entry = ?",
            TEXT(ledger->contest->id), TEXT(id));
}

/* Opens the contest that a submission is in, if any, and gives its entry's id. */
static char *open_own(Ledger *ledger, Transaction *transaction, int64_t submission)
{
    g_autoptr(json_t) place = sql_row(
        transaction, "SELECT contest, entry FROM submissions WHERE id = ? AND contest NOT NULL",
        INTEGER(submission));
    return place && ledger_open_now(ledger, transaction, document_string_at(place, "contest"))
               ? g_strdup(document_string_at(place, "entry"))
               : NULL;
}

void entries_add(Ledger *ledger, int64_t submission, Entry entry)
{
    g_auto(Ledger) former = { 0 };
    g_autofree char *former_id = open_own(&former, ledger->transaction, submission);
    if (former_id)
        drop(&former, former_id);
    g_autofree char *number = g_strdup_printf("%" G_GINT64_FORMAT, submission);
    g_autofree char *id = ledger_free_id(ledger, "submissions", entry.id ? entry.id : number);
    bool frozen =
        audience_must_wait(ledger->contest, ledger->state, entry.at_ms - ledger->contest->start_ms);
    sql_run(ledger->transaction,
            "UPDATE submissions SET contest = ?, team = ?, entry = ?, submitted_at = ?, late = ?,"
            " frozen = ? WHERE id = ?",
            TEXT(ledger->contest->id), TEXT(entry.team), TEXT(id), INTEGER(entry.at_ms),
            INTEGER(entry.late), INTEGER(frozen), INTEGER(submission));
    json_t *object = json_pack("{ss ss ss ss ss* sb}", "id", id, "team_id", entry.team,
                               "problem_id", entry.problem_id, "language_id", entry.language_id,
                               "entry_point", entry.entry_point, "has_files", true);
    ledger_stamp(ledger, object, "", entry.at_ms);
    ledger_put(ledger, "submissions", object);
}

void entries_withhold(const Ledger *ledger, int64_t submission, const char *team)
{
    if (audience_must_wait(ledger->contest, ledger->state, ledger->contest->duration_ms))
        sql_run(ledger->transaction,
                "UPDATE submissions SET contest = ?, team = ?, late = 1, frozen = 1 WHERE id = ?",
                TEXT(ledger->contest->id), TEXT(team), INTEGER(submission));
}

static json_t *to_seconds(int64_t us)
{
    int64_t ms = (us + 500) / 1000;
    return document_number((double)ms / 1000);
}

void entries_judge(Ledger *ledger, const char *id, const Report *report)
{
    g_autofree char *stem = g_strndup(id, JUDGEMENT_STEM_BYTES);
    g_autofree char *own_id = ledger_free_id(ledger, "judgements", stem);
    json_t *judgement =
        json_pack("{ss ss ss so}", "id", own_id, "submission_id", id, "judgement_type_id",
                  judgement_type_of(report->verdict), "score", document_number(report->score));
    /* The latest one counts, even if the admin or a package has put the others in the future. */
    g_autoptr(json_t) entry = ledger_get(ledger, "submissions", id);
    g_autoptr(json_t) earlier = ledger_find(ledger, "judgements", "submission_id", id);
    int64_t at_ms = MAX(ledger->now_ms, time_at(entry, "time"));
    FOR_EACH_ITEM (other, earlier)
        at_ms = MAX(at_ms, time_at(other, "end_time") + 1);
    ledger_stamp(ledger, judgement, "start_", at_ms);
    ledger_stamp(ledger, judgement, "end_", at_ms);
    g_autoptr(json_t) subtasks = json_array();
    g_autoptr(json_t) runs = json_array();
    FOR_EACH (const GroupResult *, group, report->groups)
        json_array_append_new(subtasks, document_number(group->score));
    FOR_EACH (const CaseResult *, test, report->cases)
        json_array_append_new(runs, json_pack("[so]", judgement_type_of(test->verdict),
                                              to_seconds(test->best.cpu_us)));
    if (report->groups->len)
        json_object_set(judgement, "subtasks", subtasks);
    if (report->cases->len)
        json_object_update_new(judgement, json_pack("{sO so}", "runs", runs, "max_run_time",
                                                    to_seconds(report->worst.cpu_us)));
    if (json_is_false(json_object_get(entry, "valid")))
        json_object_update_new(judgement, json_pack("{sb sb}", "valid", false, "ignored", true));
    ledger_put(ledger, "judgements", judgement);
}

void entries_follow(Transaction *transaction, int64_t submission, const Report *report,
                    bool by_challenge)
{
    g_auto(Ledger) ledger = { 0 };
    g_autofree char *id = open_own(&ledger, transaction, submission);
    if (id && !ledger_reached(&ledger, "finalized") &&
        (!by_challenge || ledger.contest->rule == &RULE_CLASSIC))
        entries_judge(&ledger, id, report);
}

/* "ignored" marks what this has made invalid, since a package may have invalid ones of its own. */
static void set_ignored(Ledger *ledger, const char *type, json_t *object, bool ignored)
{
    bool is_judgement = g_str_equal(type, "judgements");
    if (ignored && !json_is_false(json_object_get(object, "valid"))) {
        json_object_update_new(object, json_pack("{sb sb}", "valid", false, "ignored", true));
    } else if (!ignored && (!is_judgement || document_flag_at(object, "ignored"))) {
        json_object_del(object, "valid");
        json_object_del(object, "ignored");
    }
    ledger_put(ledger, type, json_incref(object));
}

/* In an order in which nobody knows a judgement without its submission. */
void entries_ignore(Ledger *ledger, const char *id, bool ignored)
{
    g_autoptr(json_t) entry = ledger_get(ledger, "submissions", id);
    g_autoptr(json_t) judgements = ledger_find(ledger, "judgements", "submission_id", id);
    if (!ignored)
        set_ignored(ledger, "submissions", entry, false);
    FOR_EACH_ITEM (judgement, judgements)
        set_ignored(ledger, "judgements", judgement, ignored);
    if (ignored)
        set_ignored(ledger, "submissions", entry, true);
    int64_t submission = entries_submission(ledger, id);
    if (sql_run(ledger->transaction, "UPDATE submissions SET ignored = ? WHERE id = ?",
                INTEGER(ignored), INTEGER(submission)))
        submissions_announce(ledger->transaction, submission);
}

void entries_drop_problem(Ledger *ledger, const char *problem_id)
{
    g_autoptr(json_t) entries = ledger_find(ledger, "submissions", "problem_id", problem_id);
    FOR_EACH_ITEM (entry, entries)
        drop(ledger, document_string_at(entry, "id"));
    g_autoptr(json_t) about = ledger_find(ledger, "clarifications", "problem_id", problem_id);
    FOR_EACH_ITEM (clarification, about) {
        json_object_del(clarification, "problem_id");
        ledger_put(ledger, "clarifications", json_incref(clarification));
    }
    ledger_delete(ledger, "problems", problem_id);
}

void entries_review_lateness(const Ledger *ledger)
{
    int64_t end_ms = timeline_of(ledger->contest).end_ms;
    g_autoptr(json_t) rows = sql_rows(ledger->transaction,
                                      "SELECT id, team, submitted_at FROM submissions"
                                      " WHERE contest = ? AND (late OR submitted_at >= ?)",
                                      TEXT(ledger->contest->id), INTEGER(end_ms));
    FOR_EACH_ITEM (row, rows) {
        g_autoptr(json_t) team = ledger_get(ledger, "teams", document_string_at(row, "team"));
        bool late =
            document_integer_at(row, "submitted_at") - duration_at(team, "extra_time") >= end_ms;
        if (sql_run(ledger->transaction,
                    "UPDATE submissions SET late = ?1 WHERE id = ?2 AND late != ?1", INTEGER(late),
                    INTEGER(document_integer_at(row, "id"))))
            submissions_announce(ledger->transaction, document_integer_at(row, "id"));
    }
}

int64_t entries_submission(const Ledger *ledger, const char *id)
{
    return sql_integer(ledger->transaction,
                       "SELECT id FROM submissions WHERE contest = ? AND entry = ?",
                       TEXT(ledger->contest->id), TEXT(id));
}

EntryCounts entries_count(const Ledger *ledger, const char *team, const char *slug)
{
    FOR_EACH_ROW (row, ledger->transaction,
                  "SELECT count(*), total(problem = ?), max(submitted_at) FROM submissions"
                  " WHERE contest = ? AND team = ? AND NOT late AND NOT ignored",
                  TEXT(slug), TEXT(ledger->contest->id), TEXT(team))
        return (EntryCounts){ row_integer(row, 0), row_integer(row, 1), row_integer(row, 2) };
    return (EntryCounts){ 0 };
}

json_t *entries_strays(const Ledger *ledger, char *const *slugs)
{
    const Contest *contest = ledger->contest;
    return sql_rows(ledger->transaction,
                    "SELECT s.id, user, name, problem, language, submitted_at AS at_ms,"
                    " verdict NOT NULL AS 'judged:bool'"
                    " FROM submissions s CROSS JOIN users u ON u.id = user"
                    " WHERE problem IN (SELECT value FROM json_each(?1))"
                    " AND submitted_at BETWEEN ?2 AND ?2 + ?3 - 1 AND user != ?4 AND NOT judge"
                    " AND NOT EXISTS (SELECT 1 FROM contests WHERE id = s.contest AND listed)"
                    " ORDER BY s.id",
                    TEXTS(slugs), INTEGER(contest->start_ms), INTEGER(contest->duration_ms),
                    INTEGER(ADMIN_ID));
}

GBytes *entries_imported_files(const Ledger *ledger, const char *id)
{
    return sql_bytes(ledger->transaction,
                     "SELECT zip FROM imported_files WHERE contest = ? AND entry = ?",
                     TEXT(ledger->contest->id), TEXT(id));
}

void entries_import_files(const Ledger *ledger, const char *id, GBytes *zip)
{
    sql_run(ledger->transaction, "INSERT INTO imported_files VALUES (?, ?, ?)",
            TEXT(ledger->contest->id), TEXT(id), BYTES(zip));
}

json_t *entries_with_files(const Ledger *ledger, int64_t after, int64_t limit)
{
    return sql_rows(ledger->transaction,
                    "SELECT id, born FROM objects WHERE contest = ? AND type = 'submissions'"
                    " AND current AND born > ? AND data ->> 'has_files'"
                    " AND data ->> 'valid' IS NOT 0 ORDER BY born LIMIT ?",
                    TEXT(ledger->contest->id), INTEGER(after), INTEGER(limit));
}
