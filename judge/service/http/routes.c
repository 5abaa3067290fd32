#include "judge/service/http/routes.h"

#include "judge/service/db/users.h"
#include "judge/service/http/handlers.h"

#define API "/api/v1"

static const Route ROUTES[] = {
    { "GET", API "/problems", ACTION_TAKE_PART, LANE_READ, get_problems },
    { "GET", API "/problems/{slug}", ACTION_TAKE_PART, LANE_READ, get_problem },
    { "GET", API "/problems/{slug}/file", ACTION_TAKE_PART, LANE_READ, get_problem_file },
    { "POST", API "/problems/{slug}/runs", ACTION_TAKE_PART, LANE_BULK, post_run },
    { "POST", API "/submissions", ACTION_TAKE_PART, LANE_WRITE, post_submission },
    { "GET", API "/submissions", ACTION_TAKE_PART, LANE_READ, get_submissions },
    { "GET", API "/submissions/{id}", ACTION_TAKE_PART, LANE_READ, get_submission },
    { "GET", API "/submissions/{id}/source", ACTION_TAKE_PART, LANE_READ, get_source },
    { "POST", API "/submissions/{id}/challenges", ACTION_TAKE_PART, LANE_WRITE, post_challenge },
    { "GET", API "/submissions/{id}/challenges", ACTION_TAKE_PART, LANE_READ, get_challenges },
    { "GET", API "/challenges/{id}", ACTION_TAKE_PART, LANE_READ, get_challenge },
    { "GET", API "/challenges/{id}/test", ACTION_ADMINISTER, LANE_READ, get_challenge_test },
    { "DELETE", API "/challenges/{id}/test", ACTION_ADMINISTER, LANE_WRITE, delete_challenge_test },
    { "GET", API "/problems/{slug}/challenge-tests", ACTION_ADMINISTER, LANE_READ,
      get_challenge_tests },
    { "POST", API "/problems/{slug}/rejudge", ACTION_ADMINISTER, LANE_SLOW, post_rejudge },
    { "GET", API "/rejudges", ACTION_ADMINISTER, LANE_READ, get_rejudges },
    { "GET", API "/rejudges/{id}", ACTION_ADMINISTER, LANE_READ, get_rejudge },
    { "GET", API "/problems/{slug}/leaderboard", ACTION_TAKE_PART, LANE_READ, get_leaderboard },
    { "GET", API "/standings", ACTION_TAKE_PART, LANE_STANDINGS, get_standings },
    { "POST", API "/users", ACTION_ADMINISTER, LANE_WRITE, post_users },
    { "GET", API "/users", ACTION_ADMINISTER, LANE_READ, get_users },
    { "DELETE", API "/users/{name}", ACTION_ADMINISTER, LANE_WRITE, delete_user },
    { "POST", API "/grade", ACTION_GRADE, LANE_BULK, post_grade },
    { "GET", API "/session", ACTION_TAKE_PART, LANE_SOCKET, get_session },
    { "GET", API "/events", ACTION_TAKE_PART, LANE_READ, get_events },
    { "GET", API "/queue", ACTION_ADMINISTER, LANE_READ, get_queue },
    { "GET", API "/workers", ACTION_ADMINISTER, LANE_READ, get_workers },
    { "GET", API "/worker-setup", ACTION_WORK, LANE_WORKERS, get_worker_setup },
    { "POST", API "/workers", ACTION_WORK, LANE_WORKERS, post_worker },
    { "DELETE", API "/workers/{worker}", ACTION_WORK, LANE_WORKERS, delete_worker },
    { "POST", API "/workers/{worker}/beats", ACTION_WORK, LANE_SOCKET, post_beat },
    { "POST", API "/workers/{worker}/claims", ACTION_WORK, LANE_WORKERS, post_claim },
    { "POST", API "/workers/{worker}/results", ACTION_WORK, LANE_WORKERS, post_result },
    { "POST", API "/workers/{worker}/bulk-claims", ACTION_WORK, LANE_BULK, post_bulk_claim },
    { "POST", API "/workers/{worker}/bulk-results", ACTION_WORK, LANE_BULK, post_result },
    { "GET", API "/files/{digest}", ACTION_WORK, LANE_SOCKET, get_file },
    { "POST", "/judge0/submissions", ACTION_GRADE, LANE_BULK, post_judge0_submission,
      &JUDGE0_MANNERS },
    { "POST", "/judge0/submissions/batch", ACTION_GRADE, LANE_BULK, post_judge0_batch,
      &JUDGE0_MANNERS },
    { "GET", "/judge0/submissions/batch", ACTION_GRADE, LANE_BULK, get_judge0_batch,
      &JUDGE0_MANNERS },
    { "GET", "/judge0/submissions/{token}", ACTION_GRADE, LANE_BULK, get_judge0_submission,
      &JUDGE0_MANNERS },
    { "GET", "/judge0/languages", ACTION_GRADE, LANE_BULK, get_judge0_languages, &JUDGE0_MANNERS },
    { "GET", "/judge0/languages/{id}", ACTION_GRADE, LANE_BULK, get_judge0_language,
      &JUDGE0_MANNERS },
    { "GET", "/judge0/statuses", ACTION_GRADE, LANE_BULK, get_judge0_statuses, &JUDGE0_MANNERS },
    { "GET", "/judge0/about", ACTION_GRADE, LANE_BULK, get_judge0_about, &JUDGE0_MANNERS },
    { "GET", "/judge0/config_info", ACTION_GRADE, LANE_BULK, get_judge0_config, &JUDGE0_MANNERS },
    { "POST", "/judge0/authenticate", ACTION_GRADE, LANE_BULK, post_judge0_authenticate,
      &JUDGE0_MANNERS },
    { "POST", "/run_code", ACTION_GRADE, LANE_BULK, post_run_code, &RUN_CODE_MANNERS },
    { "GET", "/v1/ping", ACTION_VISIT, LANE_SOCKET, get_ping },
    { "GET", "/healthz", ACTION_VISIT, LANE_SOCKET, get_health },
    { "GET", "/metrics", ACTION_VISIT, LANE_READ, get_metrics },
    { "GET", "/openapi.json", ACTION_VISIT, LANE_SOCKET, get_openapi },
    { "GET", "/", ACTION_VISIT, LANE_SOCKET, get_page },
    { "GET", "/static/{file}", ACTION_VISIT, LANE_SOCKET, get_static },
    { "GET", "/static/fonts/{file}", ACTION_VISIT, LANE_SOCKET, get_static },
};

/* The subject, empty if the pattern has none, or NULL if the path does not match. */
static char *match(const char *pattern, const char *path)
{
    size_t fixed = strcspn(pattern, "{");
    if (!pattern[fixed])
        return g_str_equal(pattern, path) ? g_strdup("") : NULL;
    if (strncmp(pattern, path, fixed) != 0)
        return NULL;
    size_t length = strcspn(path + fixed, "/");
    return length && g_str_equal(strchr(pattern, '}') + 1, path + fixed + length)
               ? g_strndup(path + fixed, length)
               : NULL;
}

static char *match_route(const Route *route, const char *path)
{
    if (!route->manners || !route->manners->ignores_final_slash || !g_str_has_suffix(path, "/"))
        return match(route->path, path);
    g_autofree char *shorter = g_strndup(path, strlen(path) - 1);
    return match(route->path, shorter);
}

char *route_methods(const char *path)
{
    GString *methods = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(ROUTES); i++) {
        g_autofree char *subject = match_route(&ROUTES[i], path);
        if (subject && !strstr(methods->str, ROUTES[i].method))
            g_string_append_printf(methods, "%s%s", methods->len ? ", " : "", ROUTES[i].method);
    }
    return g_string_free(methods, false);
}

static char *find_token(const Request *request, GError **error)
{
    const Manners *manners = request->route ? request->route->manners : NULL;
    char *token = manners ? manners->find_token(request) : NULL;
    if (token)
        return token;
    const char *header = request_header(request, MHD_HTTP_HEADER_AUTHORIZATION);
    if (header && g_ascii_strncasecmp(header, "Bearer ", strlen("Bearer ")) == 0)
        return g_strstrip(g_strdup(header + strlen("Bearer ")));
    return refuse_null(error, MHD_HTTP_UNAUTHORIZED, "%s",
                       manners ? manners->token_advice
                               : "send the header 'Authorization: Bearer TOKEN'");
}

/* This is the one query on a socket's thread: a body is read only for a known token. It goes by
 * an index, and readers never wait for the writer. */
static bool authenticate(Request *request, GError **error)
{
    g_autofree char *token = find_token(request, error);
    if (!token)
        return false;
    const char *workers = request->service->worker_token;
    if (workers && strlen(token) == strlen(workers) &&
        sodium_memcmp(token, workers, strlen(token)) == 0) {
        request->viewer.role = ROLE_WORKER;
        request->user_name = g_strdup("(worker)");
        return true;
    }
    Transaction *transaction = transaction_begin(request->service->database, TRANSACTION_READ);
    bool is_grader = false;
    int64_t user = users_with_token(transaction, token, &request->user_name, &is_grader);
    if (!transaction_commit(&transaction, error))
        return false;
    if (!user)
        return refuse(error, MHD_HTTP_UNAUTHORIZED,
                      "the token is unknown or revoked; ask the admin for a new one");
    request->viewer = (Viewer){ user == ADMIN_ID ? ROLE_ADMIN
                                : is_grader      ? ROLE_GRADER
                                                 : ROLE_USER,
                                user };
    return true;
}

static bool authorise(Request *request, Action action, GError **error)
{
    if (!request_may(request, action, (Target){ 0 }))
        return refuse(error, MHD_HTTP_FORBIDDEN, "%s",
                      request->viewer.role == ROLE_WORKER ? "the workers' token is only for judging"
                      : action == ACTION_WORK ? "this needs the token in the daemon's worker.token"
                      : action == ACTION_GRADE
                          ? "this needs a token from `judge user add --role grader`"
                          : "only the admin may do this");
    if (action == ACTION_WORK)
        request->limits = &WORKER_LIMITS;
    if (action == ACTION_GRADE)
        request->limits = &GRADER_LIMITS;
    return true;
}

bool route_admit(Request *request, GError **error)
{
    const char *method = g_str_equal(request->method, "HEAD") ? "GET" : request->method;
    for (size_t i = 0; !request->route && i < G_N_ELEMENTS(ROUTES); i++)
        if (g_str_equal(ROUTES[i].method, method) &&
            (request->subject = match_route(&ROUTES[i], request->path)))
            request->route = &ROUTES[i];
    bool needs_token = request->route ? !request_may(request, request->route->action, (Target){ 0 })
                                      : g_str_has_prefix(request->path, API "/");
    if (needs_token && !authenticate(request, error))
        return false;
    if (request->route)
        return authorise(request, request->route->action, error);
    g_autofree char *methods = route_methods(request->path);
    if (*methods)
        return refuse(error, MHD_HTTP_METHOD_NOT_ALLOWED, "%s takes only %s", request->path,
                      methods);
    return refuse(error, MHD_HTTP_NOT_FOUND, "there is no route %s", request->path);
}
