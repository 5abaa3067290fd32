#include "judge/service/db/problems.h"

#include "judge/base/fields.h"
#include "judge/service/db/connection.h"
#include "judge/service/db/contests.h"
#include "judge/service/db/events.h"
#include "judge/service/db/sql.h"

static void announce(Transaction *transaction, const char *slug)
{
    events_add(transaction, EVENT_PROBLEM, json_pack("{so}", "problem", document_text(slug)));
}

void problems_set_listed(Transaction *transaction, const char *slug, bool listed)
{
    if (sql_run(transaction,
                listed ? "INSERT INTO problems (slug) VALUES (?)"
                         " ON CONFLICT DO UPDATE SET listed = 1 WHERE NOT listed"
                       : "UPDATE problems SET listed = 0 WHERE slug = ? AND listed",
                TEXT(slug)))
        announce(transaction, slug);
}

GStrv problems_slugs(Transaction *transaction)
{
    g_autoptr(GStrvBuilder) slugs = g_strv_builder_new();
    FOR_EACH_ROW (row, transaction, "SELECT slug FROM problems WHERE listed ORDER BY slug")
        g_strv_builder_add(slugs, row_text(row, 0));
    return g_strv_builder_end(slugs);
}

void problems_describe(Transaction *transaction, const char *slug, const json_t *description)
{
    sql_run(transaction,
            "UPDATE problems SET description = ?2,"
            " summary = json_remove(?2, '$.statement', '$.samples', '$.statements',"
            " '$.pictures', '$.attachments') WHERE slug = ?1",
            TEXT(slug), JSON(description));
    contests_follow_problem(transaction, slug);
}

char *problems_unadopted_revision(Transaction *transaction, const char *slug)
{
    return sql_text(
        transaction,
        "SELECT old_revision FROM problems WHERE slug = ? AND old_revision_digest IS NULL",
        TEXT(slug));
}

void problems_adopt_revision(Transaction *transaction, const char *slug, const char *digest)
{
    sql_run(transaction, "UPDATE problems SET old_revision_digest = ? WHERE slug = ?", TEXT(digest),
            TEXT(slug));
}

char *problems_publish(Transaction *transaction, const char *slug, const char *snapshot,
                       const char *digest)
{
    announce(transaction, slug);
    return sql_text(transaction,
                    "UPDATE problems SET snapshot = ?1, error = NULL,"
                    " revision = iif(old_revision_digest = ?2, old_revision, ?2)"
                    " WHERE slug = ?3 RETURNING revision",
                    TEXT(snapshot), TEXT(digest), TEXT(slug));
}

void problems_set_error(Transaction *transaction, const char *slug, const char *message)
{
    if (sql_run(transaction, "UPDATE problems SET error = ?2 WHERE slug = ?1 AND error IS NOT ?2",
                TEXT(slug), TEXT(message)))
        announce(transaction, slug);
}

bool problems_forget_snapshot(Transaction *transaction, const char *slug)
{
    return sql_run(transaction,
                   "UPDATE problems SET snapshot = NULL"
                   " WHERE slug = ? AND NOT EXISTS (SELECT 1 FROM jobs WHERE problem = slug)",
                   TEXT(slug));
}

bool problems_is_current(Transaction *transaction, const char *slug, const char *snapshot,
                         const char *revision)
{
    return sql_integer(transaction,
                       "SELECT 1 FROM problems WHERE slug = ? AND snapshot = ? AND revision = ?",
                       TEXT(slug), TEXT(snapshot), TEXT(revision));
}

char *problems_snapshot(Transaction *transaction, const char *slug)
{
    return sql_text(transaction, "SELECT snapshot FROM problems WHERE slug = ?", TEXT(slug));
}

GHashTable *problems_snapshots(Transaction *transaction)
{
    GHashTable *snapshots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    FOR_EACH_ROW (row, transaction, "SELECT slug, snapshot FROM problems")
        g_hash_table_insert(snapshots, g_strdup(row_text(row, 0)), g_strdup(row_text(row, 1)));
    return snapshots;
}

void problems_record_reference(Transaction *transaction, const char *slug, const char *file,
                               const char *snapshot, const Report *report)
{
    g_autoptr(json_t) whole = report_to_json(report);
    json_object_set_new(whole, "file", document_text(file));
    g_autoptr(json_t) summary =
        document_pick(whole, NAMES("file", "language", "verdict", "score", "time_ms", "memory_kib",
                                   "message", "worker"));
    FOR_EACH_ITEM (test, json_object_get(whole, "tests"))
        if (!document_says(test, "verdict", "AC") && !json_object_get(summary, "failed_test"))
            json_object_set_new(summary, "failed_test",
                                document_pick(test, NAMES("name", "message")));
    sql_run(transaction,
            "REPLACE INTO reference_results SELECT slug, ?, coalesce(?, snapshot, ''), ?"
            " FROM problems WHERE slug = ?",
            TEXT(file), TEXT(snapshot), JSON(summary), TEXT(slug));
    announce(transaction, slug);
}

#define STATUS "iif(snapshot NOT NULL, 'ready', iif(error NOT NULL, 'broken', 'loading'))"

ProblemFacts problems_facts(Transaction *transaction, const char *slug)
{
    FOR_EACH_ROW (row, transaction,
                  "SELECT " STATUS " = 'broken', summary ->> 'binary',"
                  " summary ->> 'takes_challenges', summary ->> 'ranking' = 'bytes'"
                  " FROM problems WHERE slug = ? AND listed",
                  TEXT(slug))
        return (ProblemFacts){ true, row_integer(row, 0), row_integer(row, 1), row_integer(row, 2),
                               row_integer(row, 3) };
    return (ProblemFacts){ 0 };
}

GStrv problems_languages(Transaction *transaction, const char *slug)
{
    FOR_EACH_ROW (row, transaction,
                  "SELECT summary -> 'languages' AS names FROM problems"
                  " WHERE slug = ? AND names NOT NULL",
                  TEXT(slug))
        return row_texts(row, 0);
    return NULL;
}

int64_t problems_count_faulty(Transaction *transaction)
{
    return sql_integer(transaction, "SELECT count(error) FROM problems WHERE listed");
}

json_t *problems_get(Transaction *transaction, const char *slug, int64_t user, bool whole)
{
    json_t *problem = sql_row(
        transaction,
        "SELECT slug, slug AS title, revision, error, " STATUS " AS status,"
        " (SELECT json_group_array(json(r.summary)) FROM reference_results r"
        "  WHERE r.problem = slug AND r.snapshot = problems.snapshot) AS 'references:json',"
        " EXISTS (SELECT 1 FROM submissions WHERE problem = slug AND user = ?2) AS 'tried:bool',"
        " " HAS_SOLVED("?2", "slug") " AS 'solved:bool',"
                                     " iif(?3, description, summary) AS 'described:json'"
                                     " FROM problems WHERE slug = ?1 AND listed",
        TEXT(slug), INTEGER(user), INTEGER(whole));
    g_autoptr(json_t) described = json_incref(json_object_get(problem, "described"));
    json_object_del(problem, "described");
    json_object_update(problem, described);
    return problem;
}
