#include "judge/service/http/stream.h"

#include "judge/service/http/connections.h"

#include <sys/socket.h>

enum { BLOCK_BYTES = 64 };

static bool change_state(Stream *stream, StreamState from, StreamState to)
{
    return atomic_compare_exchange_strong(&stream->state, &from, to);
}

/* It is called for the first bytes, then to hand the socket over, and once more at the end. */
static ssize_t on_read(void *data, uint64_t position, char *buffer, size_t room)
{
    Stream *stream = data;
    if (position == 0 && !stream->wanted.contest)
        return (ssize_t)g_strlcpy(buffer, ":\n\n", room);
    if (stream->state == STREAM_ENDING)
        return stream->unsent->len ? MHD_CONTENT_READER_END_WITH_ERROR
                                   : MHD_CONTENT_READER_END_OF_STREAM;
    MHD_suspend_connection(stream->connection);
    if (change_state(stream, STREAM_OPENING, STREAM_OPEN))
        streams_wake(stream->service->streams);
    else
        MHD_resume_connection(stream->connection);
    return 0;
}

static void on_closed(void *data)
{
    Stream *stream = data;
    quota_return(&stream->service->sleepers, stream->viewer.user, 1);
    stream->service->counters.streams--;
    stream->state = STREAM_CLOSED;
}

Stream *stream_new(Request *request, Subscription wanted, GError **error)
{
    Service *service = request->service;
    if (!quota_take(&service->sleepers, request->viewer.user, 1, MAX_SLEEPERS))
        return refuse_null(error, MHD_HTTP_TOO_MANY_REQUESTS,
                           "you have %d streams and waiting requests open; close some",
                           MAX_SLEEPERS);
    Stream *stream = g_new(Stream, 1);
    *stream = (Stream){ service,
                        request->viewer,
                        request->connection,
                        connection_socket(request->connection),
                        request->takes_chunks,
                        wanted,
                        .unsent = g_string_new(NULL),
                        .sent_us = g_get_monotonic_time() };
    stream->wanted.contest = g_strdup(wanted.contest);
    service->counters.streams++;
    request->status = MHD_HTTP_OK;
    request->response = MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_BYTES, on_read,
                                                          stream, on_closed);
    if (!request->response)
        on_closed(stream);
    reply_header(request, "X-Accel-Buffering", "no"); /* or nginx holds events back */
    return stream;
}

void stream_free(void *stream)
{
    g_assert(((Stream *)stream)->state == STREAM_CLOSED);
    g_string_free(((Stream *)stream)->unsent, true);
    g_free((char *)((Stream *)stream)->wanted.contest);
    g_free(stream);
}

bool stream_send(Stream *stream, const GString *text)
{
    StreamState state = stream->state;
    GString *unsent = stream->unsent;
    if (state > STREAM_OPEN)
        return false;
    if (text && text->len) {
        if (stream->chunked)
            g_string_append_printf(unsent, "%zx\r\n", text->len);
        g_string_append_len(unsent, text->str, (gssize)text->len);
        g_string_append(unsent, stream->chunked ? "\r\n" : "");
    }
    if (state == STREAM_OPENING || unsent->len == 0)
        return unsent->len == 0;
    ssize_t count = send(stream->socket, unsent->str, unsent->len, MSG_DONTWAIT | MSG_NOSIGNAL);
    int64_t now_us = g_get_monotonic_time();
    if (count > 0) {
        g_string_erase(unsent, 0, count);
        stream->sent_us = now_us;
    } else if (errno != EAGAIN ||
               now_us - stream->sent_us > (int64_t)IDLE_SECONDS * G_USEC_PER_SEC) {
        stream_end(stream);
        return false;
    }
    return unsent->len == 0;
}

void stream_end(Stream *stream)
{
    if (!change_state(stream, STREAM_OPENING, STREAM_ENDING) &&
        change_state(stream, STREAM_OPEN, STREAM_ENDING))
        MHD_resume_connection(stream->connection);
}
