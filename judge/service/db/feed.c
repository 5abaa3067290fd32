#include "judge/service/db/feed.h"

#include "judge/base/fields.h"
#include "judge/service/contest/sight.h"
#include "judge/service/db/sql.h"

#define CURRENT(columns, condition)                                                                \
    "SELECT " columns " FROM objects WHERE contest = ?1 AND type = ?2 AND current AND " condition
#define ONE_OR_ALL(id, columns)                                                                    \
    ((id) ? CURRENT(columns, "id = ?3 AND ?4 NOT NULL")                                            \
          : CURRENT(columns, "?3 IS NULL AND ?4 NOT NULL ORDER BY born"))

static void give(const json_t *object, const char *id, ObjectSink *take, void *data)
{
    g_autofree char *text =
        object && (!id || document_says(object, "id", id)) ? document_line(object) : NULL;
    if (text)
        take(data, text);
}

/* A run's id is its judgement's, a dot and a number. */
static void give_runs(const Ledger *ledger, const char *id, ObjectSink *take, void *data)
{
    const char *dot = id ? strrchr(id, '.') : NULL;
    g_autofree char *parent = dot ? g_strndup(id, (size_t)(dot - id)) : g_strdup(id);
    FOR_EACH_ROW (row, ledger->transaction, ONE_OR_ALL(parent, "coalesce(data, 'null')"),
                  TEXT(ledger->contest->id), TEXT("judgements"), TEXT(parent), TEXT("")) {
        g_autoptr(json_t) judgement = json_loads(row_text(row, 0), 0, NULL);
        g_autoptr(json_t) runs = sight_runs(judgement);
        FOR_EACH_ITEM (run, runs)
            give(run, id, take, data);
    }
}

void feed_objects(const Ledger *ledger, const char *type, const char *id, Seat seat,
                  ObjectSink *take, void *data)
{
    bool is_jury = seat.kind >= SEAT_OBSERVER;
    if (is_jury && g_str_equal(type, "runs"))
        give_runs(ledger, id, take, data);
    FOR_EACH_ROW (row, ledger->transaction,
                  is_jury ? ONE_OR_ALL(id, "data")
                          : ONE_OR_ALL(id, "nullif(iif(team = ?4, own, public), 'null')"),
                  TEXT(ledger->contest->id), TEXT(type), TEXT(id), TEXT(seat.team)) {
        const char *text = row_text(row, 0);
        if (text && !is_jury)
            take(data, text);
        g_autoptr(json_t) whole = text && is_jury ? json_loads(text, JSON_ALLOW_NUL, NULL) : NULL;
        g_autoptr(json_t) shown =
            whole ? sight_show(ledger->contest, type, whole, SIGHT_JURY) : NULL;
        give(shown, NULL, take, data);
    }
}

void feed_whole_objects(const Ledger *ledger, const char *type, ObjectSink *take, void *data)
{
    FOR_EACH_ROW (row, ledger->transaction, CURRENT("data", "data NOT NULL ORDER BY born"),
                  TEXT(ledger->contest->id), TEXT(type))
        take(data, row_text(row, 0));
}

static void append(void *list, const char *text)
{
    json_array_append_new(list, json_loads(text, JSON_ALLOW_NUL, NULL));
}

json_t *feed_list(const Ledger *ledger, const char *type, const char *id, Seat seat)
{
    json_t *list = json_array();
    feed_objects(ledger, type, id, seat, append, list);
    return list;
}

static void free_version(void *data)
{
    g_autofree Version *version = data;
    char *const texts[] = { version->type,   version->id,  version->team,
                            version->public, version->own, version->data };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_strfreev(version->lines);
}

GPtrArray *feed_after(Transaction *transaction, const char *contest, int64_t after, int64_t limit)
{
    GPtrArray *versions = g_ptr_array_new_with_free_func(free_version);
    FOR_EACH_ROW (
        row, transaction,
        "SELECT position, type, id, team, public, own, data, born = position, repeat FROM objects"
        " WHERE contest = ? AND position > ? ORDER BY position LIMIT ?",
        TEXT(contest), INTEGER(after), INTEGER(limit)) {
        Version version = { row_integer(row, 0),        row_integer(row, 7),
                            row_integer(row, 8),        NULL,
                            g_strdup(row_text(row, 1)), g_strdup(row_text(row, 2)),
                            g_strdup(row_text(row, 3)), g_strdup(row_text(row, 4)),
                            g_strdup(row_text(row, 5)), g_strdup(row_text(row, 6)) };
        g_ptr_array_add(versions, g_memdup2(&version, sizeof version));
    }
    return versions;
}

int64_t feed_last(Transaction *transaction, const char *contest)
{
    return sql_integer(transaction, "SELECT max(position) FROM objects WHERE contest = ?",
                       TEXT(contest));
}

const char *version_shown(const Version *version, Seat seat)
{
    return g_strcmp0(version->team, seat.team) == 0 ? version->own : version->public;
}

static void apply(Board *board, Cursor *row)
{
    const char *text = row_text(row, 2);
    g_autoptr(json_t) data = text ? json_loads(text, JSON_ALLOW_NUL, NULL) : NULL;
    board_apply(board, row_text(row, 0), row_text(row, 1), data);
}

#define FOR_BOARD "type, id, json_remove(data, '$.runs')"

void feed_update_board(const Ledger *ledger, Board **board, int64_t *position)
{
    Transaction *transaction = ledger->transaction;
    const char *contest = ledger->contest->id;
    if (*board && !sql_integer(transaction,
                               "SELECT 1 FROM objects WHERE contest = ? AND position > ?"
                               " AND +type IN ('contest', 'problems', 'judgement-types')",
                               TEXT(contest), INTEGER(*position))) {
        FOR_EACH_ROW (row, transaction,
                      "SELECT " FOR_BOARD " FROM objects WHERE contest = ? AND position > ?"
                      " ORDER BY position",
                      TEXT(contest), INTEGER(*position))
            apply(*board, row);
    } else {
        g_clear_pointer(board, board_free);
        *board = board_new(ledger->contest);
        for (const char *const *type = OBJECT_TYPES; *type; type++)
            FOR_EACH_ROW (row, transaction, CURRENT(FOR_BOARD, "data NOT NULL ORDER BY born"),
                          TEXT(contest), TEXT(*type))
                apply(*board, row);
    }
    *position = feed_last(transaction, contest);
}
