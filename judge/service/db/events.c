#include "judge/service/db/events.h"

#include "judge/service/db/connection.h"
#include "judge/service/db/sql.h"

enum { TRIM_EVERY = 100 };

const char *const EVENT_NAMES[] = {
    "submission", "challenge", "problem",       "workers", "rejudge",
    "revocation", "contest",   "clarification", "users",   NULL,
};

void events_add(Transaction *transaction, EventKind kind, json_t *data)
{
    int64_t id = sql_insert(transaction, "INSERT INTO events (name, data) VALUES (?, ?)",
                            TEXT(EVENT_NAMES[kind]), JSON(data));
    if (id % TRIM_EVERY == 0)
        sql_run(transaction, "DELETE FROM events WHERE id <= ?", INTEGER(id - EVENTS_KEPT));
    if (document_says(data, "status", "done"))
        g_array_append_vals(transaction->finished,
                            &(Finished){ kind, document_integer_at(data, "id") }, 1);
    json_decref(data);
}

static void free_event(void *data)
{
    g_autofree Event *event = data;
    g_free(event->problem);
    g_free(event->contest);
    g_free(event->team);
    g_free(event->data);
    for (size_t i = 0; i < EVENT_FORMS; i++)
        g_free(event->texts[i]);
}

GPtrArray *events_after(Transaction *transaction, int64_t after, int64_t limit)
{
    GPtrArray *events = g_ptr_array_new_with_free_func(free_event);
    FOR_EACH_ROW (row, transaction,
                  "SELECT id, name, data ->> 'id', data ->> 'problem',"
                  " data ->> 'contest', data ->> 'team_id', data ->> 'user_id', data ->> 'frozen',"
                  " data FROM events WHERE id > ? ORDER BY id LIMIT ?",
                  INTEGER(after), INTEGER(limit)) {
        Event event = { row_integer(row, 0),        (EventKind)row_choice(row, 1, EVENT_NAMES),
                        row_integer(row, 2),        g_strdup(row_text(row, 3)),
                        g_strdup(row_text(row, 4)), g_strdup(row_text(row, 5)),
                        row_integer(row, 6),        row_integer(row, 7),
                        g_strdup(row_text(row, 8)) };
        g_ptr_array_add(events, g_memdup2(&event, sizeof event));
    }
    return events;
}

bool events_any_after(Transaction *transaction, int64_t after, EventKind kind)
{
    return sql_integer(transaction, "SELECT 1 FROM events WHERE id > ? AND name = ?",
                       INTEGER(after), TEXT(EVENT_NAMES[kind]));
}

int64_t events_last_id(Transaction *transaction)
{
    return sql_integer(transaction, "SELECT max(id) FROM events");
}
