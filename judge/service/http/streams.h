/* Event streams. One thread follows the log of events and writes to all their sockets, so that no
 * writer and no other request ever waits for a crowd of readers. Any thread may call. */
#pragma once

#include "judge/service/http/feed_lines.h"
#include "judge/service/http/request.h"

typedef struct Streams Streams;

Streams *streams_new(Service *service);
bool streams_start(Streams *streams, GError **error);

/* Ends them all, since the server cannot stop while they sleep. Free them once it has stopped. */
void streams_stop(Streams *streams);
void streams_free(Streams *streams);

typedef struct {
    int64_t last_seen; /* the events after this one, or with -1, those from now on */
    bool only_own;     /* of the submissions */

    /* If set, it is that contest's event feed instead. */
    const char *contest;
    FeedPlace place;
} Subscription;

/* Sets the reply, but for its type. */
bool streams_open(Streams *streams, Request *request, Subscription wanted, GError **error);

/* Call it after events have been committed. */
void streams_wake(Streams *streams);

/* Tells those who may see it of a running submission's test. That is not stored. */
void streams_add_test(Streams *streams, const LeaseRecord *record, const CaseResult *test,
                      size_t count);
