/* Reading a contest's objects as one viewer may see them, and its log as the event feed. */
#pragma once

#include "judge/contest/board.h"
#include "judge/service/db/ledger.h"

/* Calls `take` with each object of a type that the seat may see, in the Contest API's form, or
 * with only the one that has `id`. The type may be "runs". */
typedef void ObjectSink(void *data, const char *text);
void feed_objects(const Ledger *ledger, const char *type, const char *id, Seat seat,
                  ObjectSink *take, void *data);

/* The same with the canonical objects, uncensored. */
void feed_whole_objects(const Ledger *ledger, const char *type, ObjectSink *take, void *data);

/* feed_objects() as an array, for what is small. */
json_t *feed_list(const Ledger *ledger, const char *type, const char *id, Seat seat);

/* One version of an object. The texts are those of the table's columns. */
typedef struct {
    int64_t position;
    bool is_first, is_repeat;
    GStrv lines; /* for whoever shows it */
    char *type, *id, *team, *public, *own, *data;
} Version;

/* Those after a position, in order. Positions start at 1 and have no gaps. */
GPtrArray *feed_after(Transaction *transaction, const char *contest, int64_t after, int64_t limit);
int64_t feed_last(Transaction *transaction, const char *contest);

/* What a seat below the jury is sent of it, or NULL. */
const char *version_shown(const Version *version, Seat seat);

/* Brings a board up to date with the log after `*position`. It is made anew if it is NULL, or if
 * the contest's set-up has changed. */
void feed_update_board(const Ledger *ledger, Board **board, int64_t *position);
