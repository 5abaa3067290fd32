#include "judge/service/db/contests.h"

#include "judge/base/fields.h"
#include "judge/contest/judgement_types.h"
#include "judge/contest/times.h"
#include "judge/service/db/sql.h"

GStrv contests_listed(Transaction *transaction)
{
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    FOR_EACH_ROW (row, transaction, "SELECT id FROM contests WHERE listed ORDER BY number")
        g_strv_builder_add(ids, row_text(row, 0));
    return g_strv_builder_end(ids);
}

int64_t contests_number(const Ledger *ledger)
{
    return sql_integer(ledger->transaction, "SELECT number FROM contests WHERE id = ?",
                       TEXT(ledger->contest->id));
}

bool contests_delete(const Ledger *ledger)
{
    return sql_run(ledger->transaction,
                   "DELETE FROM contests WHERE id = ?1"
                   " AND NOT EXISTS (SELECT 1 FROM submissions WHERE contest = ?1)",
                   TEXT(ledger->contest->id));
}

bool contests_choose_round(Transaction *transaction, const char *id, const json_t *file)
{
    bool changed =
        sql_run(transaction, "UPDATE contests SET round = ?2 WHERE id = ?1 AND round IS NOT ?2",
                TEXT(id), JSON(file));
    sql_run(transaction, "UPDATE contests SET listed = id IS ? WHERE round NOT NULL", TEXT(id));
    return changed;
}

void contests_complete_problem(Transaction *transaction, json_t *problem)
{
    const char *slug = document_string_at(problem, "slug");
    g_autoptr(json_t) known =
        sql_row(transaction,
                "SELECT summary ->> 'title' AS name, summary ->> 'test_count' AS test_data_count,"
                " (summary ->> '$.limits.time_ms') / 1000.0 AS time_limit,"
                " summary ->> 'max_score' AS max_score"
                " FROM problems WHERE slug = ? AND summary != '{}'",
                TEXT(slug));
    if (json_object_get(problem, "name") && !document_says(problem, "name", slug))
        json_object_del(known, "name");
    json_object_update(problem, known);
    json_object_update_missing_new(problem,
                                   json_pack("{ss si}", "name", slug, "test_data_count", 0));
}

void contests_follow_problem(Transaction *transaction, const char *slug)
{
    g_autoptr(json_t) uses =
        sql_rows(transaction,
                 "SELECT contest, data AS 'data:json' FROM contests c CROSS JOIN objects"
                 " ON contest = c.id AND type = 'problems' AND current WHERE data ->> 'slug' = ?",
                 TEXT(slug));
    FOR_EACH_ITEM (use, uses) {
        g_auto(Ledger) ledger = { 0 };
        if (!ledger_open(&ledger, transaction, document_string_at(use, "contest")) ||
            ledger_reached(&ledger, "finalized"))
            continue;
        contests_complete_problem(transaction, json_object_get(use, "data"));
        ledger_put(&ledger, "problems", json_incref(json_object_get(use, "data")));
    }
}

void contests_log(const Ledger *ledger, Act act)
{
    sql_run(ledger->transaction,
            "INSERT INTO acts (contest, done_at, user, act, subject, detail, reason)"
            " VALUES (?, ?, ?, ?, ?, ?, ?)",
            TEXT(ledger->contest->id), INTEGER(ledger->now_ms), INTEGER(act.user), TEXT(act.name),
            TEXT(act.subject), JSON(act.detail), TEXT(act.reason));
}

json_t *contests_acts(const Ledger *ledger, int64_t before, int64_t limit)
{
    return sql_rows(ledger->transaction,
                    "SELECT a.id, done_at AS 'time:time', name AS user, act, subject,"
                    " detail AS 'detail:json', reason, (SELECT s.id FROM submissions s"
                    " WHERE act IN ('ignore', 'override') AND s.contest = a.contest"
                    " AND entry = subject) AS submission FROM acts a JOIN users u ON u.id = user"
                    " WHERE contest = ? AND a.id < ? ORDER BY a.id DESC LIMIT ?",
                    TEXT(ledger->contest->id), INTEGER(before), INTEGER(limit));
}

#define CLARIFICATIONS " FROM objects WHERE contest = ?1 AND type = 'clarifications' AND current"

json_t *contests_open_questions(const Ledger *ledger)
{
    json_t *ids = json_array();
    FOR_EACH_ROW (row, ledger->transaction,
                  "SELECT id" CLARIFICATIONS " AND data ->> 'from_team_id' NOT NULL AND id NOT IN"
                  " (SELECT coalesce(data ->> 'reply_to_id', '')" CLARIFICATIONS
                  " AND data ->> 'from_team_id' IS NULL) ORDER BY born",
                  TEXT(ledger->contest->id))
        json_array_append_new(ids, json_string(row_text(row, 0)));
    return ids;
}

int64_t contests_count_questions(const Ledger *ledger, const char *team)
{
    return sql_integer(ledger->transaction,
                       "SELECT count(*)" CLARIFICATIONS
                       " AND team = ?2 AND data ->> 'from_team_id' = ?2",
                       TEXT(ledger->contest->id), TEXT(team));
}

bool contests_are_being_judged(const Ledger *ledger)
{
    return sql_integer(ledger->transaction,
                       "SELECT 1 FROM jobs CROSS JOIN submissions s ON s.id = submission"
                       " WHERE kind IN ('submission', 'rejudge') AND contest = ? AND NOT ignored",
                       TEXT(ledger->contest->id));
}

int64_t contests_virtual_start(const Ledger *ledger, int64_t user)
{
    return sql_integer(ledger->transaction,
                       "SELECT started_at FROM virtual_runs WHERE contest = ? AND user = ?",
                       TEXT(ledger->contest->id), INTEGER(user));
}

void contests_set_virtual_start(const Ledger *ledger, int64_t user, int64_t started_ms)
{
    sql_run(ledger->transaction, "REPLACE INTO virtual_runs VALUES (?, ?, ?)",
            TEXT(ledger->contest->id), INTEGER(user), INTEGER(started_ms));
}

json_t *contests_virtual_tries(const Ledger *ledger, int64_t user, int64_t started_ms)
{
    json_t *tries =
        sql_rows(ledger->transaction,
                 "SELECT 'own-' || s.id AS id, p.id AS problem_id, submitted_at - ?3 AS at_ms,"
                 " verdict, score, (SELECT json_group_array(value ->> 'score') FROM json_each("
                 "  (SELECT report FROM results WHERE submission = s.id ORDER BY id DESC),"
                 "  '$.groups')) AS 'subtasks:json'"
                 " FROM objects p CROSS JOIN submissions s ON problem = p.data ->> 'slug'"
                 " WHERE p.contest = ?1 AND type = 'problems' AND current AND user = ?2"
                 " AND s.contest IS NULL AND submitted_at BETWEEN ?3 AND ?3 + ?4 - 1 ORDER BY s.id",
                 TEXT(ledger->contest->id), INTEGER(user), INTEGER(started_ms),
                 INTEGER(ledger->contest->duration_ms));
    FOR_EACH_ITEM (try, tries) {
        const char *verdict = document_string_at(try, "verdict");
        json_object_set_new(try, "contest_time",
                            duration_to_json(document_integer_at(try, "at_ms")));
        if (*verdict)
            json_object_set_new(try, "judgement_type_id",
                                json_string(judgement_type_of(verdict_from_name(verdict))));
    }
    return tries;
}
