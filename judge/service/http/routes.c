#include "judge/service/http/routes.h"

#include "judge/service/http/authentication.h"
#include "judge/service/http/handlers.h"

#define API "/api/v1"
#define CONTEST API "/contests/{contest}"
#define ICPC "/api/contests/{contest}"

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
    { "POST", API "/users/{name}/credentials", ACTION_ADMINISTER, LANE_SLOW, post_credentials },
    { "GET", API "/contests", ACTION_WATCH, LANE_READ, get_contests },
    { "POST", API "/contests", ACTION_ADMINISTER, LANE_SLOW, post_contest, NULL, &CONTEST_LIMITS },
    { "GET", CONTEST, ACTION_WATCH, LANE_STANDINGS, get_contest },
    { "PATCH", CONTEST, ACTION_TAKE_PART, LANE_SLOW, patch_contest },
    { "DELETE", CONTEST, ACTION_ADMINISTER, LANE_WRITE, delete_contest },
    { "POST", CONTEST "/freeze", ACTION_TAKE_PART, LANE_WRITE, post_freeze },
    { "POST", CONTEST "/thaw", ACTION_TAKE_PART, LANE_WRITE, post_thaw },
    { "POST", CONTEST "/finalize", ACTION_TAKE_PART, LANE_STANDINGS, post_finalize },
    { "GET", CONTEST "/people", ACTION_TAKE_PART, LANE_READ, get_people },
    { "POST", CONTEST "/people", ACTION_ADMINISTER, LANE_SLOW, post_people },
    { "DELETE", CONTEST "/people/{name}", ACTION_TAKE_PART, LANE_WRITE, delete_person },
    { "PATCH", CONTEST "/teams/{team}", ACTION_TAKE_PART, LANE_WRITE, patch_team },
    { "POST", CONTEST "/submissions/{entry}/rulings", ACTION_TAKE_PART, LANE_WRITE, post_ruling },
    { "GET", CONTEST "/log", ACTION_TAKE_PART, LANE_READ, get_log },
    { "GET", CONTEST "/scoreboard", ACTION_WATCH, LANE_STANDINGS, get_scoreboard },
    { "GET", CONTEST "/results", ACTION_WATCH, LANE_STANDINGS, get_results },
    { "GET", CONTEST "/clarifications", ACTION_WATCH, LANE_READ, get_clarifications },
    { "POST", CONTEST "/clarifications", ACTION_TAKE_PART, LANE_WRITE, post_clarification },
    { "POST", CONTEST "/virtual", ACTION_TAKE_PART, LANE_WRITE, post_virtual },
    { "DELETE", CONTEST "/virtual", ACTION_TAKE_PART, LANE_WRITE, delete_virtual },
    { "GET", CONTEST "/export", ACTION_TAKE_PART, LANE_SLOW, get_export },
    { "GET", CONTEST "/sources", ACTION_TAKE_PART, LANE_SLOW, get_sources },
    { "POST", API "/grade", ACTION_GRADE, LANE_BULK, post_grade },
    { "GET", API "/session", ACTION_TAKE_PART, LANE_SOCKET, get_session },
    { "POST", API "/session", ACTION_TAKE_PART, LANE_WRITE, post_session },
    { "DELETE", API "/session", ACTION_TAKE_PART, LANE_WRITE, delete_session },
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
    { "GET", "/team/submission/{id}", ACTION_VISIT, LANE_SOCKET, get_team_submission },
    { "GET", "/api", ACTION_WATCH, LANE_SOCKET, icpc_get_version, &ICPC_MANNERS },
    { "GET", "/api/contests", ACTION_WATCH, LANE_READ, icpc_get_contests, &ICPC_MANNERS },
    { "GET", ICPC, ACTION_WATCH, LANE_READ, icpc_get_contest, &ICPC_MANNERS },
    { "PATCH", ICPC, ACTION_TAKE_PART, LANE_WRITE, icpc_patch_contest, &ICPC_MANNERS },
    { "GET", ICPC "/access", ACTION_WATCH, LANE_READ, icpc_get_access, &ICPC_MANNERS },
    { "GET", ICPC "/account", ACTION_WATCH, LANE_READ, icpc_get_account, &ICPC_MANNERS },
    { "GET", ICPC "/state", ACTION_WATCH, LANE_READ, icpc_get_state, &ICPC_MANNERS },
    { "GET", ICPC "/event-feed", ACTION_WATCH, LANE_READ, icpc_get_feed, &ICPC_MANNERS },
    { "GET", ICPC "/scoreboard", ACTION_WATCH, LANE_STANDINGS, icpc_get_scoreboard, &ICPC_MANNERS },
    { "GET", ICPC "/awards", ACTION_WATCH, LANE_STANDINGS, icpc_get_awards, &ICPC_MANNERS },
    { "GET", ICPC "/awards/{id}", ACTION_WATCH, LANE_STANDINGS, icpc_get_awards, &ICPC_MANNERS },
    { "GET", ICPC "/submissions/{id}/files", ACTION_WATCH, LANE_READ, icpc_get_files,
      &ICPC_MANNERS },
    { "GET", ICPC "/{type}", ACTION_WATCH, LANE_READ, icpc_get_collection, &ICPC_MANNERS },
    { "GET", ICPC "/{type}/{id}", ACTION_WATCH, LANE_READ, icpc_get_object, &ICPC_MANNERS },
    { "POST", ICPC "/submissions", ACTION_TAKE_PART, LANE_WRITE, icpc_post_submission,
      &ICPC_MANNERS },
    { "PUT", ICPC "/submissions/{id}", ACTION_TAKE_PART, LANE_WRITE, icpc_post_submission,
      &ICPC_MANNERS },
    { "POST", ICPC "/clarifications", ACTION_TAKE_PART, LANE_WRITE, icpc_post_clarification,
      &ICPC_MANNERS },
    { "PUT", ICPC "/clarifications/{id}", ACTION_TAKE_PART, LANE_WRITE, icpc_post_clarification,
      &ICPC_MANNERS },
};

/* Adds what stands for the pattern's braces to `subjects`, unless that is NULL. */
static bool matches(const Route *route, const char *path, GPtrArray *subjects)
{
    for (const char *pattern = route->path; *pattern;) {
        size_t length = *pattern == '{' ? strcspn(path, "/") : *pattern == *path;
        if (length == 0)
            return false;
        if (*pattern == '{' && subjects)
            g_ptr_array_add(subjects, g_utf8_make_valid(path, (gssize)length));
        pattern = (*pattern == '{' ? strchr(pattern, '}') : pattern) + 1;
        path += length;
    }
    return !*path ||
           (route->manners && route->manners->ignores_final_slash && g_str_equal(path, "/"));
}

char *route_methods(const char *path)
{
    GString *methods = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(ROUTES); i++)
        if (matches(&ROUTES[i], path, NULL) && !strstr(methods->str, ROUTES[i].method))
            g_string_append_printf(methods, "%s%s", methods->len ? ", " : "", ROUTES[i].method);
    return g_string_free(methods, false);
}

static void take_route(Request *request, const Route *route)
{
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    matches(route, request->path, subjects);
    g_ptr_array_set_size(subjects, 3);
    request->route = route;
    request->manners = route->manners;
    request->subject = subjects->pdata[0];
    request->item = subjects->pdata[1];
    request->part = subjects->pdata[2];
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
    if (request->route->limits)
        request->limits = request->route->limits;
    return true;
}

bool route_identify(Request *request, GError **error)
{
    const char *method = g_str_equal(request->method, "HEAD") ? "GET" : request->method;
    for (size_t i = 0; !request->route && i < G_N_ELEMENTS(ROUTES); i++)
        if (g_str_equal(ROUTES[i].method, method) && matches(&ROUTES[i], request->path, NULL))
            take_route(request, &ROUTES[i]);
    const Route *route = request->route;
    bool is_ours = g_str_has_prefix(request->path, API "/");
    if (!route && !is_ours && g_str_has_prefix(request->path, "/api/"))
        request->manners = &ICPC_MANNERS;
    bool signs_in = !route                          ? is_ours
                    : route->action == ACTION_WATCH ? authentication_is_offered(request)
                                                    : route->action != ACTION_VISIT;
    return !signs_in || authenticate(request, error);
}

bool route_admit(Request *request, GError **error)
{
    if (request->route)
        return authorise(request, request->route->action, error);
    g_autofree char *methods = route_methods(request->path);
    if (*methods)
        return refuse(error, MHD_HTTP_METHOD_NOT_ALLOWED, "%s takes only %s", request->path,
                      methods);
    return refuse(error, MHD_HTTP_NOT_FOUND, "there is no route %s", request->path);
}
