/*
 * One contest's objects, within a transaction. Each change adds a version to the contest's log.
 * What the public and the object's team may know of it is decided then, and stored beside it, so
 * that no route and no replay of the feed can show more.
 */
#pragma once

#include "judge/service/contest/calendar.h"
#include "judge/service/db/database.h"

typedef struct {
    Transaction *transaction;
    Contest *contest;
    json_t *state;
    int64_t now_ms;
} Ledger;

/* False if there is no such contest. Its state is as it was stored. */
bool ledger_open(Ledger *ledger, Transaction *transaction, const char *id);

/* The same for a writer, which first brings the state up to the present. */
bool ledger_open_now(Ledger *ledger, Transaction *transaction, const char *id);

/* Takes over the contest. False if its id is taken. */
bool ledger_create(Ledger *ledger, Transaction *transaction, Contest *contest);

void ledger_clear(Ledger *ledger);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ledger, ledger_clear)

/* Canonical objects; a list is in the order of their making. */
json_t *ledger_get(const Ledger *ledger, const char *type, const char *id);
json_t *ledger_list(const Ledger *ledger, const char *type);
json_t *ledger_problems(const Ledger *ledger); /* by their ordinals */
bool ledger_has(const Ledger *ledger, const char *type, const char *id);

/* Those in which the text under `key` is `value`, or with NULL, is there at all. */
json_t *ledger_find(const Ledger *ledger, const char *type, const char *key, const char *value);
bool ledger_uses(const Ledger *ledger, const char *type, const char *key, const char *value);

/* `wanted` if no object of the type has that id, and otherwise one like it. */
char *ledger_free_id(const Ledger *ledger, const char *type, const char *wanted);

/* The number after the count of such objects, as a free id. */
char *ledger_next_id(const Ledger *ledger, const char *type);

/* Takes over the object, and stores it unless it is the same as before. */
void ledger_put(Ledger *ledger, const char *type, json_t *data);
void ledger_delete(Ledger *ledger, const char *type, const char *id);

/* Stores the awards. Until the thaw, the public gets the same place of `frozen` instead. */
void ledger_put_awards(Ledger *ledger, const json_t *awards, const json_t *frozen);

/* Takes over the contest, which replaces the settings. */
void ledger_set_contest(Ledger *ledger, Contest *contest);

/* Stores the state of the present time, and shows what a start or a thaw lets out. It finalizes
 * the contest unless `finalized_ms` is 0. */
void ledger_advance(Ledger *ledger, int64_t finalized_ms);

bool ledger_reached(const Ledger *ledger, const char *state);

/* Sets "time" and "contest_time", after `prefix`, which is "", "start_" or "end_". */
void ledger_stamp(const Ledger *ledger, json_t *object, const char *prefix, int64_t at_ms);

Listing *ledger_listing(const Ledger *ledger);
