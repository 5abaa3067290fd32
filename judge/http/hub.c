#include "judge/http/hub.h"

#include "judge/base/fields.h"
#include "judge/queue/events.h"

struct Hub {
    const Service *service;

    GMutex lock; /* guards what follows */
    int64_t last_id;
    GPtrArray *parked; /* Request */
    bool closed;
};

Hub *hub_new(const Service *service)
{
    Hub *hub = g_new0(Hub, 1);
    hub->service = service;
    hub->parked = g_ptr_array_new();
    g_mutex_init(&hub->lock);
    hub_pump(hub);
    return hub;
}

void hub_free(Hub *hub)
{
    g_ptr_array_unref(hub->parked);
    g_mutex_clear(&hub->lock);
    g_free(hub);
}

/* NULL wakes all. */
static void wake_parked(Hub *hub, const json_t *event)
{
    for (guint i = hub->parked->len; i-- > 0;) {
        const Request *request = hub->parked->pdata[i];
        const json_t *data = json_object_get(event, "data");
        if (event && !(document_says(event, "name", request->awaitable->event) &&
                       document_integer_at(data, "id") == request->awaited_id &&
                       document_says(data, "status", "done")))
            continue;
        g_ptr_array_remove_index_fast(hub->parked, i);
        MHD_resume_connection(request->connection);
    }
}

/* If the read fails, the next call passes the events on. */
void hub_pump(Hub *hub)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&hub->lock);
    Transaction *transaction = transaction_begin(hub->service->database, TRANSACTION_READ);
    int64_t last_id = events_last_id(transaction);
    g_autoptr(json_t) events =
        hub->parked->len ? events_between(transaction, hub->last_id, last_id, EVENTS_KEPT) : NULL;
    if (!transaction_commit(&transaction, NULL))
        return;
    FOR_EACH_ITEM (event, events)
        wake_parked(hub, event);
    hub->last_id = last_id;
}

int64_t hub_mark(Hub *hub)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&hub->lock);
    return hub->last_id;
}

Parking hub_park(Hub *hub, Request *request, int64_t mark)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&hub->lock);
    if (mark != hub->last_id)
        return HUB_LOOK_AGAIN;
    if (hub->closed)
        return HUB_CLOSED;
    MHD_suspend_connection(request->connection);
    g_ptr_array_add(hub->parked, request);
    return HUB_PARKED;
}

void hub_close(Hub *hub)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&hub->lock);
    hub->closed = true;
    wake_parked(hub, NULL);
}
