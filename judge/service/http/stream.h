/* Private to streams.c: the socket of one event stream. The HTTP library sends the head of the
 * reply, and is then suspended until the stream ends. */
#pragma once

#include "judge/service/http/streams.h"

typedef enum { STREAM_OPENING, STREAM_OPEN, STREAM_ENDING, STREAM_CLOSED } StreamState;

typedef struct {
    Service *service;
    Viewer viewer;
    struct MHD_Connection *connection;
    int socket;
    bool chunked;
    Subscription wanted; /* it owns the contest's id, and its place is the streams' thread's */
    _Atomic StreamState state; /* once CLOSED, the library has let go of it */

    /* The streams' thread's. */
    int64_t opened_id, last_id; /* the newest event at its opening, and the last one looked at */
    GString *unsent;            /* what the socket has not taken yet */
    int64_t sent_us;
} Stream;

/* Sets the request's reply. */
Stream *stream_new(Request *request, Subscription wanted, GError **error);
void stream_free(void *stream);

/* Writes what is unsent, then `text`. True if nothing is left over. */
bool stream_send(Stream *stream, const GString *text);

void stream_end(Stream *stream);
