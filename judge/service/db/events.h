/* The log of changes, which feeds event streams and the standings. */
#pragma once

#include "judge/service/db/database.h"

enum { EVENTS_KEPT = 100000, EVENT_FORMS = 4 };

typedef enum {
    EVENT_SUBMISSION,
    EVENT_CHALLENGE,
    EVENT_PROBLEM,
    EVENT_WORKERS,
    EVENT_REJUDGE,
    EVENT_REVOCATION,
    EVENT_CONTEST,
    EVENT_CLARIFICATION,
    EVENT_USERS,
    EVENT_KIND_COUNT,
} EventKind;

/* Takes over `data`. The policy is asked about its "problem", "contest", "team_id", "user_id" and
 * "frozen". Whoever it allows gets all of it, except for what redact_for_contest() takes out. */
void events_add(Transaction *transaction, EventKind kind, json_t *data);

/* A submission, challenge or rejudge whose status has become "done"; see database_listen(). */
typedef struct {
    EventKind kind;
    int64_t id;
} Finished;

typedef struct {
    int64_t id;
    EventKind kind;
    int64_t subject;                /* the id of what it tells of, or 0 */
    char *problem, *contest, *team; /* or NULL */
    int64_t owner;
    bool frozen;
    char *data;
    char *texts[EVENT_FORMS]; /* for whoever shows it */
} Event;

extern const char *const EVENT_NAMES[];

/* Those with ids above `after`, oldest first. */
GPtrArray *events_after(Transaction *transaction, int64_t after, int64_t limit);

bool events_any_after(Transaction *transaction, int64_t after, EventKind kind);
int64_t events_last_id(Transaction *transaction);
