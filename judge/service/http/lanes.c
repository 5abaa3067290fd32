#include "judge/service/http/lanes.h"

#include "judge/service/http/waiters.h"

static const struct {
    const char *name;
    unsigned threads;
} LANES[LANE_COUNT] = {
    [LANE_WRITE] = { "writes", 4 },        [LANE_SLOW] = { "slow", 4 },
    [LANE_WORKERS] = { "workers", 1 },     [LANE_READ] = { "reads", 4 },
    [LANE_STANDINGS] = { "standings", 1 }, [LANE_BULK] = { "bulk-requests", 4 },
    [LANE_PASSWORDS] = { "passwords", 2 },
};

static void move(Request *request, Lane lane)
{
    request->lane = lane;
    if (pool_push(&request->service->lanes->pools[lane], request, G_MAXUINT))
        return;
    request_refuse_for_stop(request);
    MHD_resume_connection(request->connection);
}

void lanes_wake(Request *request)
{
    quota_return(&request->service->sleepers, request->viewer.user, 1);
    move(request, LANE_READ);
}

void lanes_continue(Request *request, Handler *sequel)
{
    request->sequel = sequel;
    move(request, request->lane);
}

/* Replies with the awaited thing. False if the request has gone to sleep instead. */
static bool reply_when_done(Request *request)
{
    Service *service = request->service;
    for (;;) {
        bool waits = request->waits;
        bool may_sleep = waits && waiters_enter(service->waiters, request);
        g_autoptr(json_t) thing =
            request->awaitable->load(request, request->awaited_id, &request->error);
        bool done = document_says(thing, "status", "done");
        if (thing && !done && may_sleep && request->waits &&
            quota_take(&service->sleepers, request->viewer.user, 1, MAX_SLEEPERS)) {
            if (waiters_sleep(service->waiters, request))
                return false;
            quota_return(&service->sleepers, request->viewer.user, 1);
            continue;
        }
        if (may_sleep)
            waiters_leave(service->waiters, request);
        unsigned status = !waits ? request->status : done ? MHD_HTTP_OK : MHD_HTTP_ACCEPTED;
        reply_json(request, status, g_steal_pointer(&thing));
        return true;
    }
}

static void work(void *data)
{
    Request *request = data;
    Lane lane = request->lane;
    if (lane == LANE_STANDINGS || lane == LANE_BULK)
        thread_step_back();
    if (!request->awaitable)
        (request->sequel ? request->sequel : request->route->handle)(request, &request->error);
    Handler *hand_over = request->hand_over;
    request->hand_over = NULL;
    if (hand_over && hand_over(request, &request->error))
        return;
    if (request->lane != lane)
        move(request, request->lane);
    else if (request->error || !request->awaitable || reply_when_done(request))
        MHD_resume_connection(request->connection);
}

bool lanes_handle(Request *request)
{
    request->lane = request->route->lane;
    if (request->lane == LANE_SOCKET)
        request->route->handle(request, &request->error);
    if (request->lane == LANE_SOCKET)
        return true;
    lanes_detour(request, request->lane);
    return false;
}

void lanes_detour(Request *request, Lane lane)
{
    MHD_suspend_connection(request->connection);
    move(request, lane);
}

bool lanes_start(Lanes *lanes, GError **error)
{
    for (Lane lane = LANE_SOCKET + 1; lane < LANE_COUNT; lane++)
        if (!pool_start(&lanes->pools[lane], LANES[lane].name, LANES[lane].threads, work, error))
            return false;
    return true;
}

void lanes_stop(Lanes *lanes)
{
    for (Lane lane = LANE_SOCKET + 1; lane < LANE_COUNT; lane++)
        pool_stop(&lanes->pools[lane]);
}
