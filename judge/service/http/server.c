#include "judge/service/http/server.h"

#include "judge/service/http/boards.h"
#include "judge/service/http/connections.h"
#include "judge/service/http/grading.h"
#include "judge/service/http/lanes.h"
#include "judge/service/http/routes.h"
#include "judge/service/http/standings.h"
#include "judge/service/http/streams.h"
#include "judge/service/http/waiters.h"

#include <fcntl.h>

enum { SOCKET_THREADS = 2, FAREWELL_MS = 1000 };
enum { MAX_LOGGED_PATH_BYTES = 200, MAX_DROPPED_BYTES = 64 * MIB };

#define CONTENT_POLICY                                                                             \
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'"     \
    " data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

struct Server {
    Service *service;
    struct MHD_Daemon *daemon;
    Connections connections;
    Lanes lanes;
    Quota uploads;         /* bytes in unanswered requests */
    Quota bulk_uploads;    /* the same for bulk jobs, whose limit is another */
    atomic_int unanswered; /* requests that have been read whole */
    atomic_bool draining;
};

typedef struct {
    Request request;
    int64_t began_us;
    size_t received;
    size_t charged; /* of those, to the quota of uploads */
    Fd unread;      /* the socket, if the reply comes before the body */
    bool admitted, handled;
} Exchange;

static bool is_for_workers(const Request *request)
{
    return request->route && request->route->action == ACTION_WORK;
}

static Quota *uploads_of(Server *server, const Request *request)
{
    return request->route && request->route->action == ACTION_GRADE ? &server->bulk_uploads
                                                                    : &server->uploads;
}

static bool only_reads(const Request *request)
{
    return g_str_equal(request->route->method, "GET");
}

static enum MHD_Result send_reply(Exchange *exchange)
{
    Request *request = &exchange->request;
    if (request->error)
        reply_error(request, request->error);
    if (request->status == MHD_HTTP_METHOD_NOT_ALLOWED) {
        g_autofree char *methods = route_methods(request->path);
        reply_header(request, MHD_HTTP_HEADER_ALLOW, methods);
    }
    if (request->response && !MHD_get_response_header(request->response, MHD_HTTP_HEADER_ETAG))
        reply_header(request, MHD_HTTP_HEADER_CACHE_CONTROL, "no-store");
    reply_header(request, "Content-Security-Policy", CONTENT_POLICY);
    reply_header(request, "Referrer-Policy", "no-referrer");
    if (request->manners && request->manners->is_icpc)
        reply_header(request, MHD_HTTP_HEADER_ACCESS_CONTROL_ALLOW_ORIGIN, "*");
    if (request->status == MHD_HTTP_TOO_MANY_REQUESTS)
        reply_header(request, MHD_HTTP_HEADER_CONNECTION, "close");
    int64_t took_us = g_get_monotonic_time() - exchange->began_us;
    request->service->counters.replies[request->status / 100 % STATUS_CLASSES]++;
    request->service->counters.reply_us += took_us;
    reply_header(request, MHD_HTTP_HEADER_X_CONTENT_TYPE_OPTIONS, "nosniff");
    /* Beats and files would drown the log, which names the worker with each verdict. */
    if (request->error || !is_for_workers(request))
        g_message("request %.16s %.*s status=%u ms=%.1f user=%s", request->method,
                  MAX_LOGGED_PATH_BYTES, request->path, request->status, (double)took_us / 1000,
                  request->user_name ? request->user_name : "-");
    return request->response
               ? MHD_queue_response(request->connection, request->status, request->response)
               : MHD_NO;
}

static enum MHD_Result answer(Server *server, Exchange *exchange)
{
    Request *request = &exchange->request;
    if (exchange->handled)
        return send_reply(exchange);
    exchange->handled = true;
    server->unanswered++;
    /* An upload may have taken long. */
    calendar_unref(request->calendar);
    request->calendar = keeper_calendar(server->service->keeper);
    if (!request->error && server->draining && !only_reads(request) && !is_for_workers(request))
        request_refuse_for_stop(request);
    return request->error || lanes_handle(request) ? send_reply(exchange) : MHD_YES;
}

static void check_size(Request *request, uint64_t bytes)
{
    int limit_mib = request->limits->body_mib;
    if (!request->error && bytes > (uint64_t)limit_mib * MIB)
        g_set_error(&request->error, refusal_domain(), MHD_HTTP_CONTENT_TOO_LARGE,
                    "the body is over the limit of %d MiB", limit_mib);
}

/* A reply cannot interrupt an upload, so the rest of a refused one is read and dropped. */
static bool receive(Server *server, Exchange *exchange, const char *data, size_t length)
{
    Request *request = &exchange->request;
    exchange->received += length;
    check_size(request, exchange->received);
    if (request->error || only_reads(request))
        return exchange->received <= MAX_DROPPED_BYTES;
    if (quota_take(uploads_of(server, request), request->viewer.user, length,
                   (size_t)request->limits->uploading_mib * MIB)) {
        exchange->charged += length;
        g_byte_array_append(request->upload, (const guint8 *)data, (guint)length);
    } else {
        g_set_error(&request->error, refusal_domain(), MHD_HTTP_TOO_MANY_REQUESTS,
                    "you are sending over %d MiB at once", request->limits->uploading_mib);
    }
    return true;
}

static enum MHD_Result admit(Server *server, Exchange *exchange)
{
    Request *request = &exchange->request;
    exchange->admitted = true;
    request->sequel = NULL;
    if (!request->error)
        route_admit(request, &request->error);
    bool has_room = connections_admit(&server->connections, request->connection,
                                      request->viewer.role != ROLE_ANONYMOUS);
    /* A crowd must not stop the judging that it is waiting for, nor look like a dead daemon. */
    if (!request->error && !has_room && !is_for_workers(request) &&
        !g_str_equal(request->path, "/healthz"))
        g_set_error(&request->error, refusal_domain(), MHD_HTTP_TOO_MANY_REQUESTS,
                    "the daemon has over %u connections; try again soon",
                    server->connections.limit);
    const char *length = request_header(request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    uint64_t announced = length ? g_ascii_strtoull(length, NULL, 10) : 0;
    check_size(request, announced);
    if (!request->error || announced == 0)
        return MHD_YES;
    exchange->unread = fcntl(connection_socket(request->connection), F_DUPFD_CLOEXEC, 0);
    return send_reply(exchange);
}

/* After a password has been checked, the library calls for the headers again. */
static enum MHD_Result begin(Server *server, Exchange *exchange)
{
    Request *request = &exchange->request;
    exchange->began_us = g_get_monotonic_time();
    exchange->unread = -1;
    request->calendar = keeper_calendar(server->service->keeper);
    route_identify(request, &request->error);
    if (!request->sequel)
        return admit(server, exchange);
    lanes_detour(request, LANE_PASSWORDS);
    return MHD_YES;
}

/* Called once for the headers, once for each piece of the body, and then until it replies. */
static enum MHD_Result on_request(void *data, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *piece,
                                  size_t *piece_length, void **state)
{
    Server *server = data;
    Exchange *exchange = *state;
    if (!exchange) {
        *state = exchange = g_new0(Exchange, 1);
        exchange->request = (Request){ .service = server->service,
                                       .connection = connection,
                                       .method = g_strdup(method),
                                       .path = g_strdup(path),
                                       .takes_chunks = !g_str_equal(version, MHD_HTTP_VERSION_1_0),
                                       .limits = &USER_LIMITS,
                                       .upload = g_byte_array_new() };
        return begin(server, exchange);
    }
    if (!exchange->admitted)
        return admit(server, exchange);
    if (*piece_length == 0)
        return answer(server, exchange);
    bool goes_on = receive(server, exchange, piece, *piece_length);
    *piece_length = 0;
    return goes_on ? MHD_YES : MHD_NO;
}

static void on_completed(void *data, G_GNUC_UNUSED struct MHD_Connection *connection, void **state,
                         G_GNUC_UNUSED enum MHD_RequestTerminationCode reason)
{
    Server *server = data;
    g_autofree Exchange *exchange = g_steal_pointer(state);
    if (!exchange)
        return;
    Request *request = &exchange->request;
    server->unanswered -= exchange->handled;
    g_clear_pointer(&request->response, MHD_destroy_response);
    grading_free(request->grading);
    quota_return(uploads_of(server, request), request->viewer.user, exchange->charged);
    connections_linger(&server->connections, exchange->unread);
    g_byte_array_unref(request->upload);
    g_free(request->method);
    g_free(request->path);
    g_free(request->subject);
    g_free(request->item);
    g_free(request->part);
    calendar_unref(request->calendar);
    g_free(request->user_name);
    g_clear_error(&request->error);
}

static void on_connection(void *data, struct MHD_Connection *connection, void **state,
                          enum MHD_ConnectionNotificationCode code)
{
    Server *server = data;
    bool opens = code == MHD_CONNECTION_NOTIFY_STARTED;
    server->service->counters.connections += opens ? 1 : -1;
    if (opens)
        connections_open(&server->connections, connection, state);
    else
        connections_close(&server->connections, *state);
}

Server *server_new(Service *service)
{
    Server *server = g_memdup2(&(Server){ service }, sizeof(Server));
    service->lanes = &server->lanes;
    service->streams = streams_new(service);
    service->waiters = waiters_new(lanes_wake);
    service->standings = standings_new(service);
    service->boards = boards_new();
    return server;
}

bool server_start(Server *server, Fd listener, GError **error)
{
    unsigned max_connections = connections_start(&server->connections, error);
    if (!max_connections || !lanes_start(&server->lanes, error) ||
        !streams_start(server->service->streams, error))
        return false;
    server->service->max_bulk_requests = server->connections.limit / 2;
    server->daemon = MHD_start_daemon(
        MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, server,
        MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_THREAD_POOL_SIZE, SOCKET_THREADS,
        MHD_OPTION_CONNECTION_LIMIT, max_connections, MHD_OPTION_NOTIFY_CONNECTION, on_connection,
        server, MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, MHD_OPTION_NOTIFY_COMPLETED,
        on_completed, server, MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES,
        MHD_OPTION_END);
    return server->daemon || fail_errno(error, ERROR_JUDGE, "cannot start the HTTP server");
}

void server_notify(Server *server, const GArray *finished)
{
    for (guint i = 0; i < finished->len; i++)
        waiters_wake(server->service->waiters, g_array_index(finished, Finished, i));
    streams_wake(server->service->streams);
}

void server_drain(Server *server)
{
    server->draining = true;
}

/* The library cannot stop while a connection is suspended. */
void server_stop(Server *server)
{
    server_drain(server);
    waiters_close(server->service->waiters);
    backlog_close(server->service->dispatcher->backlog);
    lanes_stop(&server->lanes);
    streams_stop(server->service->streams);
    for (int waited_ms = 0; server->unanswered && waited_ms < FAREWELL_MS; waited_ms++)
        g_usleep(1000);
    g_clear_pointer(&server->daemon, MHD_stop_daemon);
    connections_stop(&server->connections);
}

void server_free(Server *server)
{
    streams_free(server->service->streams);
    waiters_free(server->service->waiters);
    standings_free(server->service->standings);
    boards_free(server->service->boards);
    guesses_clear(&server->service->guesses);
    quota_clear(&server->service->sleepers);
    pace_clear(&server->service->runs);
    quota_clear(&server->uploads);
    quota_clear(&server->bulk_uploads);
    g_free(server);
}
