#include "judge/service/db/ledger.h"

#include "judge/base/fields.h"
#include "judge/contest/times.h"
#include "judge/service/contest/audience.h"
#include "judge/service/contest/sight.h"
#include "judge/service/db/events.h"
#include "judge/service/db/sql.h"
#include "judge/service/db/submissions.h"

#define OF_TYPE " FROM objects WHERE contest = ?1 AND type = ?2 AND current AND data NOT NULL"
#define MATCHES "data ->> ?3 = coalesce(?4, data ->> ?3)"

static json_t *parse(const char *text)
{
    return text ? json_loads(text, JSON_ALLOW_NUL, NULL) : NULL;
}

static json_t *load(Transaction *transaction, const char *contest, const char *type, const char *id)
{
    FOR_EACH_ROW (row, transaction, "SELECT data" OF_TYPE " AND id = ?3", TEXT(contest), TEXT(type),
                  TEXT(id))
        return parse(row_text(row, 0));
    return NULL;
}

bool ledger_open(Ledger *ledger, Transaction *transaction, const char *id)
{
    g_autoptr(json_t) settings = load(transaction, id, "contest", "");
    *ledger = (Ledger){ transaction, settings ? contest_read((Node){ settings }, NULL) : NULL,
                        load(transaction, id, "state", ""), database_now_ms() };
    return ledger->contest != NULL;
}

bool ledger_open_now(Ledger *ledger, Transaction *transaction, const char *id)
{
    if (!ledger_open(ledger, transaction, id))
        return false;
    ledger_advance(ledger, 0);
    return true;
}

bool ledger_create(Ledger *ledger, Transaction *transaction, Contest *contest)
{
    *ledger = (Ledger){ transaction, contest, NULL, database_now_ms() };
    if (!sql_run(transaction, "INSERT OR IGNORE INTO contests (id) VALUES (?)", TEXT(contest->id)))
        return false;
    ledger_put(ledger, "contest", json_incref(contest->document));
    return true;
}

void ledger_clear(Ledger *ledger)
{
    g_clear_pointer(&ledger->contest, contest_free);
    g_clear_pointer(&ledger->state, json_decref);
}

json_t *ledger_get(const Ledger *ledger, const char *type, const char *id)
{
    return load(ledger->transaction, ledger->contest->id, type, id);
}

bool ledger_has(const Ledger *ledger, const char *type, const char *id)
{
    return sql_integer(ledger->transaction, "SELECT 1" OF_TYPE " AND id = ?3",
                       TEXT(ledger->contest->id), TEXT(type), TEXT(id));
}

static json_t *select_objects(const Ledger *ledger, const char *sql, const char *type,
                              const char *key, const char *value)
{
    json_t *objects = json_array();
    FOR_EACH_ROW (row, ledger->transaction, sql, TEXT(ledger->contest->id), TEXT(type), TEXT(key),
                  TEXT(value))
        json_array_append_new(objects, parse(row_text(row, 0)));
    return objects;
}

json_t *ledger_find(const Ledger *ledger, const char *type, const char *key, const char *value)
{
    return select_objects(ledger,
                          g_strcmp0(key, "submission_id") == 0
                              ? "SELECT data FROM objects INDEXED BY judgements_by_submission"
                                " WHERE contest = ?1 AND current AND type = 'judgements'"
                                " AND data ->> 'submission_id' = ?4 ORDER BY born"
                              : "SELECT data" OF_TYPE " AND (?3 IS NULL OR " MATCHES
                                ") ORDER BY born",
                          type, key, value);
}

bool ledger_uses(const Ledger *ledger, const char *type, const char *key, const char *value)
{
    return sql_integer(ledger->transaction, "SELECT 1" OF_TYPE " AND " MATCHES,
                       TEXT(ledger->contest->id), TEXT(type), TEXT(key), TEXT(value));
}

json_t *ledger_list(const Ledger *ledger, const char *type)
{
    return ledger_find(ledger, type, NULL, NULL);
}

char *ledger_free_id(const Ledger *ledger, const char *type, const char *wanted)
{
    char *id = g_strdup(wanted);
    for (int number = 2; !contest_id_is_valid(id) || ledger_has(ledger, type, id); number++) {
        g_free(id);
        id = g_strdup_printf("%.24s-%d", contest_id_is_valid(wanted) ? wanted : "id", number);
    }
    return id;
}

char *ledger_next_id(const Ledger *ledger, const char *type)
{
    int64_t count =
        sql_integer(ledger->transaction,
                    "SELECT count(*) FROM objects WHERE contest = ? AND type = ? AND current",
                    TEXT(ledger->contest->id), TEXT(type));
    g_autofree char *number = g_strdup_printf("%" G_GINT64_FORMAT, count + 1);
    return ledger_free_id(ledger, type, number);
}

bool ledger_reached(const Ledger *ledger, const char *state)
{
    return json_object_get(ledger->state, state) != NULL;
}

void ledger_stamp(const Ledger *ledger, json_t *object, const char *prefix, int64_t at_ms)
{
    g_autofree char *time = g_strconcat(prefix, "time", NULL);
    g_autofree char *contest_time = g_strconcat(prefix, "contest_time", NULL);
    int64_t start_ms = ledger->contest->start_ms;
    json_object_set_new(object, time, document_time(at_ms));
    json_object_set_new(object, contest_time, duration_to_json(start_ms ? at_ms - start_ms : 0));
}

static Audience address(const Ledger *ledger, const char *type, const json_t *data)
{
    bool is_judgement = g_str_equal(type, "judgements");
    const char *parent_id =
        document_string_at(data, is_judgement ? "submission_id" : "reply_to_id");
    g_autoptr(json_t) parent =
        *parent_id ? ledger_get(ledger, is_judgement ? "submissions" : type, parent_id) : NULL;
    return audience_of(ledger->contest, ledger->state, type, data, parent);
}

/* Whoever was shown the version before, and may not see this one, is told of a deletion. */
static void store(Ledger *ledger, const char *type, const char *id, const json_t *data,
                  const Audience *audience)
{
    const char *contest = ledger->contest->id;
    int64_t before = sql_integer(ledger->transaction,
                                 "UPDATE objects SET current = 0"
                                 " WHERE contest = ? AND type = ? AND id = ? AND current"
                                 " RETURNING position",
                                 TEXT(contest), TEXT(type), TEXT(id));
    sql_run(ledger->transaction,
            "INSERT INTO objects (contest, position, born, type, id, held, team, public, own, "
            "data, repeat)"
            " SELECT ?1, next, coalesce(old.born, next), ?2, ?3, ?4, coalesce(?5, old.team),"
            " coalesce(?6, iif(old.public != 'null', 'null', NULL)),"
            " coalesce(?7, iif(old.own != 'null', 'null', NULL)), ?8, ?8 IS old.data"
            " FROM (SELECT coalesce(max(position), 0) + 1 AS next FROM objects WHERE contest = ?1)"
            " LEFT JOIN objects old ON old.contest = ?1 AND old.position = ?9",
            TEXT(contest), TEXT(type), TEXT(id), INTEGER(audience->held), TEXT(audience->team),
            JSON(audience->public), JSON(audience->team ? audience->own : NULL), JSON(data),
            INTEGER(before));
}

/* The contest and its state have no id in the feed. */
static const char *id_of(const char *type, const json_t *data)
{
    return g_str_equal(type, "contest") ? "" : document_string_at(data, "id");
}

void ledger_put(Ledger *ledger, const char *type, json_t *data)
{
    g_autoptr(json_t) stored = ledger_get(ledger, type, id_of(type, data));
    if (!json_equal(stored, data)) {
        g_auto(Audience) audience = address(ledger, type, data);
        store(ledger, type, id_of(type, data), data, &audience);
    }
    json_decref(data);
}

void ledger_delete(Ledger *ledger, const char *type, const char *id)
{
    if (ledger_has(ledger, type, id))
        store(ledger, type, id, NULL, &(Audience){ 0 });
}

void ledger_put_awards(Ledger *ledger, const json_t *awards, const json_t *frozen)
{
    bool held = timeline_is_frozen(timeline_of(ledger->contest), ledger->now_ms);
    FOR_EACH_ITEM (award, awards) {
        const json_t *shown = held ? json_array_get(frozen, award_index) : award;
        g_auto(Audience) audience = {
            .public = sight_show(ledger->contest, "awards", shown, SIGHT_PUBLIC), .held = held
        };
        store(ledger, "awards", id_of("awards", award), award, &audience);
    }
}

void ledger_set_contest(Ledger *ledger, Contest *contest)
{
    contest_free(ledger->contest);
    ledger->contest = contest;
    ledger_put(ledger, "contest", json_incref(contest->document));
}

/* The positions come first, since storing changes the table. */
static void release(Ledger *ledger)
{
    g_autoptr(GArray) positions = g_array_new(false, false, sizeof(int64_t));
    FOR_EACH_ROW (row, ledger->transaction,
                  "SELECT position FROM objects WHERE contest = ? AND current AND held"
                  " ORDER BY type != 'problems', born",
                  TEXT(ledger->contest->id))
        g_array_append_vals(positions, &(int64_t){ row_integer(row, 0) }, 1);
    for (guint i = 0; i < positions->len; i++) {
        g_autoptr(json_t) version = sql_row(
            ledger->transaction,
            "SELECT type, id, data AS 'data:json' FROM objects WHERE contest = ? AND position = ?",
            TEXT(ledger->contest->id), INTEGER(g_array_index(positions, int64_t, i)));
        const char *type = document_string_at(version, "type");
        const json_t *data = json_object_get(version, "data");
        g_auto(Audience) audience = address(ledger, type, data);
        if (!audience.held || audience.own)
            store(ledger, type, document_string_at(version, "id"), data, &audience);
    }
}

/* The state that ends the updates must be the feed's last event, so it follows what is let out. */
void ledger_advance(Ledger *ledger, int64_t finalized_ms)
{
    g_autoptr(json_t) state = timeline_state(
        timeline_of(ledger->contest),
        finalized_ms ? finalized_ms : time_at(ledger->state, "finalized"), ledger->now_ms);
    if (json_equal(state, ledger->state) || ledger_reached(ledger, "end_of_updates"))
        return;
    bool starts = !ledger_reached(ledger, "started") && json_object_get(state, "started");
    bool thaws = !ledger_reached(ledger, "thawed") && json_object_get(state, "thawed");
    json_decref(ledger->state);
    ledger->state = json_copy(state);
    json_object_del(ledger->state, "end_of_updates");
    ledger_put(ledger, "state", json_incref(ledger->state));
    if (starts || thaws)
        release(ledger);
    if (thaws)
        submissions_thaw(ledger->transaction, ledger->contest->id);
    json_object_update(ledger->state, state);
    ledger_put(ledger, "state", json_incref(ledger->state));
    events_add(ledger->transaction, EVENT_CONTEST,
               json_pack("{ss}", "contest", ledger->contest->id));
}

Listing *ledger_listing(const Ledger *ledger)
{
    g_autoptr(json_t) problems = ledger_problems(ledger);
    g_autoptr(json_t) teams = ledger_find(ledger, "teams", "extra_time", NULL);
    g_autoptr(json_t) accounts = ledger_list(ledger, "accounts");
    Listing *listing = listing_new(ledger->contest, problems, teams, accounts);
    listing->is_round =
        sql_integer(ledger->transaction, "SELECT round NOT NULL FROM contests WHERE id = ?",
                    TEXT(ledger->contest->id));
    return listing;
}

json_t *ledger_problems(const Ledger *ledger)
{
    json_t *problems = json_array();
    FOR_EACH_ROW (row, ledger->transaction, "SELECT data" OF_TYPE " ORDER BY data ->> 'ordinal'",
                  TEXT(ledger->contest->id), TEXT("problems"))
        json_array_append_new(problems, parse(row_text(row, 0)));
    return problems;
}
