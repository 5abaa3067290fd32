#include "judge/http/server.h"

#include "judge/base/fields.h"
#include "judge/base/text.h"
#include "judge/http/limits.h"
#include "judge/http/routes.h"

enum { SOCKET_THREADS = 2, CHANGE_THREADS = 8, FAREWELL_MS = 1000, MAX_LOGGED_PATH_BYTES = 200 };

struct Server {
    const Service *service;
    Hub *hub;
    struct MHD_Daemon *daemon;
    GThreadPool *changers; /* for handlers that wait for the disk */
    int unanswered;        /* requests that have been read whole; atomic */

    GMutex lock; /* guards what follows */
    bool draining;
};

typedef struct {
    Request request;
    const Route *route;
    GError *error;
    int64_t began_us;
    bool handled;
} Exchange;

static void run_handler(Exchange *exchange)
{
    exchange->route->handle(&exchange->request, &exchange->error);
}

static void run_change(void *data, G_GNUC_UNUSED void *server)
{
    Exchange *exchange = data;
    run_handler(exchange);
    MHD_resume_connection(exchange->request.connection);
}

static bool hand_over_change(Server *server, Exchange *exchange)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&server->lock);
    if (server->draining)
        return refuse(&exchange->error, MHD_HTTP_SERVICE_UNAVAILABLE,
                      "the daemon is stopping; try again when it is back");
    MHD_suspend_connection(exchange->request.connection);
    /* The pool's threads all exist already, so this cannot fail. */
    g_thread_pool_push(server->changers, exchange, NULL);
    return true;
}

/* False if the request has gone to sleep instead. */
static bool load_awaited(Server *server, Exchange *exchange)
{
    Request *request = &exchange->request;
    for (;;) {
        int64_t mark = hub_mark(server->hub);
        g_autoptr(json_t) thing =
            request->awaitable->load(request, request->awaited_id, &exchange->error);
        bool done = document_says(thing, "status", "done");
        Parking parking =
            thing && request->waits && !done ? hub_park(server->hub, request, mark) : HUB_CLOSED;
        if (parking == HUB_PARKED)
            return false;
        if (parking == HUB_CLOSED) {
            unsigned status = !request->waits ? request->status
                              : done          ? MHD_HTTP_OK
                                              : MHD_HTTP_ACCEPTED;
            reply_json(request, status, g_steal_pointer(&thing));
            return true;
        }
    }
}

static enum MHD_Result send_reply(Exchange *exchange)
{
    Request *request = &exchange->request;
    if (exchange->error)
        reply_error(request, exchange->error);
    if (request->status == MHD_HTTP_METHOD_NOT_ALLOWED) {
        g_autofree char *methods = route_methods(request->path);
        reply_header(request, MHD_HTTP_HEADER_ALLOW, methods);
    }
    reply_header(request, MHD_HTTP_HEADER_CACHE_CONTROL, "no-store");
    reply_header(request, MHD_HTTP_HEADER_X_CONTENT_TYPE_OPTIONS, "nosniff");
    g_autofree char *path =
        text_shortened(request->path, strlen(request->path), MAX_LOGGED_PATH_BYTES);
    g_message("request %.16s %s status=%u ms=%.1f user=%s", request->method, path, request->status,
              (double)(g_get_monotonic_time() - exchange->began_us) / 1000,
              request->user_name ? request->user_name : "-");
    return request->response
               ? MHD_queue_response(request->connection, request->status, request->response)
               : MHD_NO;
}

static enum MHD_Result answer(Server *server, Exchange *exchange)
{
    if (!exchange->handled) {
        exchange->handled = true;
        g_atomic_int_inc(&server->unanswered);
        if (!exchange->error && g_str_equal(exchange->route->method, "GET"))
            run_handler(exchange);
        else if (!exchange->error && hand_over_change(server, exchange))
            return MHD_YES;
    }
    if (!exchange->error && exchange->request.awaitable && !load_awaited(server, exchange))
        return MHD_YES;
    return send_reply(exchange);
}

static void refuse_size(Exchange *exchange)
{
    if (!exchange->error)
        g_set_error(&exchange->error, refusal_domain(), MHD_HTTP_CONTENT_TOO_LARGE,
                    "the body is over the limit of %d MiB", MAX_BODY_BYTES / MIB);
}

/* A reply cannot interrupt an upload, so the rest of a refused one is read and dropped. */
static void receive(Exchange *exchange, const char *data, size_t length)
{
    GByteArray *upload = exchange->request.upload;
    if (length > MAX_BODY_BYTES - upload->len)
        refuse_size(exchange);
    if (!exchange->error)
        g_byte_array_append(upload, (const guint8 *)data, (guint)length);
}

static enum MHD_Result begin(Exchange *exchange)
{
    exchange->began_us = g_get_monotonic_time();
    exchange->route = route_admit(&exchange->request, &exchange->error);
    const char *length = request_header(&exchange->request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    if (!length || g_ascii_strtoull(length, NULL, 10) <= MAX_BODY_BYTES)
        return MHD_YES;
    refuse_size(exchange);
    return send_reply(exchange);
}

/* Called once for the headers, once for each piece of the body, and then until it replies. */
static enum MHD_Result on_request(void *data, struct MHD_Connection *connection, const char *path,
                                  const char *method, G_GNUC_UNUSED const char *version,
                                  const char *piece, size_t *piece_length, void **state)
{
    Server *server = data;
    Exchange *exchange = *state;
    if (!exchange) {
        *state = exchange = g_new0(Exchange, 1);
        exchange->request = (Request){ .service = server->service,
                                       .connection = connection,
                                       .method = g_strdup(method),
                                       .path = g_strdup(path),
                                       .upload = g_byte_array_new() };
        return begin(exchange);
    }
    if (*piece_length == 0)
        return answer(server, exchange);
    receive(exchange, piece, *piece_length);
    *piece_length = 0;
    return MHD_YES;
}

static void on_completed(void *data, G_GNUC_UNUSED struct MHD_Connection *connection, void **state,
                         G_GNUC_UNUSED enum MHD_RequestTerminationCode reason)
{
    Server *server = data;
    g_autofree Exchange *exchange = g_steal_pointer(state);
    if (!exchange)
        return;
    Request *request = &exchange->request;
    if (exchange->handled)
        g_atomic_int_add(&server->unanswered, -1);
    g_clear_pointer(&request->response, MHD_destroy_response);
    g_byte_array_unref(request->upload);
    g_free(request->method);
    g_free(request->path);
    g_free(request->subject);
    g_free(request->user_name);
    g_clear_error(&exchange->error);
}

Server *server_start(const Service *service, Hub *hub, Fd listener, GError **error)
{
    Server *server = g_new0(Server, 1);
    *server = (Server){ .service = service, .hub = hub };
    g_mutex_init(&server->lock);
    g_autoptr(GError) fault = NULL;
    server->changers = g_thread_pool_new(run_change, server, CHANGE_THREADS, true, &fault);
    if (!fault)
        server->daemon = MHD_start_daemon(
            MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request,
            server, MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_THREAD_POOL_SIZE, SOCKET_THREADS,
            MHD_OPTION_CONNECTION_LIMIT, MAX_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT,
            IDLE_SECONDS, MHD_OPTION_NOTIFY_COMPLETED, on_completed, server, MHD_OPTION_END);
    if (server->daemon)
        return server;
    error_set(error, ERROR_JUDGE, errno, "cannot start the HTTP server");
    server_stop(server);
    return NULL;
}

void server_drain(Server *server)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&server->lock);
    server->draining = true;
}

void server_stop(Server *server)
{
    server_drain(server);
    if (server->changers)
        g_thread_pool_free(server->changers, false, true);
    hub_close(server->hub);
    for (int waited_ms = 0; g_atomic_int_get(&server->unanswered) && waited_ms < FAREWELL_MS;
         waited_ms++)
        g_usleep(1000);
    if (server->daemon)
        MHD_stop_daemon(server->daemon);
    g_mutex_clear(&server->lock);
    g_free(server);
}
