#include "judge/daemon/crew.h"

#include "judge/base/list.h"
#include "judge/build/header.h"
#include "judge/daemon/dispatch.h"

enum { RETRY_US = 1000000 };

struct Crew {
    const WorkContext *context;
    GPtrArray *threads;

    GMutex lock; /* guards what follows */
    GCond changed;
    uint64_t wakings;
    unsigned working;
    bool draining;
};

static json_t *find_out(const WorkContext *context, const Lease *lease)
{
    if (lease->number > MAX_LEASES)
        return work_give_up(lease, "the daemon stopped each time that it ran this job");
    g_autoptr(GError) error = NULL;
    json_t *findings = work_do(context, lease, &error);
    return findings || error_kind(error) == ERROR_CANCELLED ? findings
                                                            : work_give_up(lease, error->message);
}

/* On a full disk the result is held until there is room; a stop leaves it to the next start. */
static void do_job(const WorkContext *context, const Lease *lease)
{
    g_autoptr(json_t) findings = find_out(context, lease);
    for (;;) {
        g_autoptr(GError) error = NULL;
        if (dispatch_settle(context->database, lease, findings, &error))
            return;
        g_message("error: cannot store a result yet: %s", error->message);
        if (!engine_check_cancelled(context->engine, NULL))
            return;
        g_usleep(RETRY_US);
    }
}

/* False if nothing waits. */
static bool take_turn(const WorkContext *context)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Lease) lease = dispatch_lease(context->database, &error);
    if (lease)
        do_job(context, lease);
    if (error) {
        g_message("error: cannot start a job: %s", error->message);
        g_usleep(RETRY_US);
    }
    return lease || error;
}

static void *work(void *data)
{
    Crew *crew = data;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&crew->lock);
    while (!crew->draining) {
        uint64_t seen = crew->wakings;
        crew->working++;
        g_mutex_unlock(&crew->lock);
        bool busy = take_turn(crew->context);
        g_mutex_lock(&crew->lock);
        if (--crew->working == 0 && !busy && !crew->draining) {
            g_mutex_unlock(&crew->lock);
            header_build_missed(crew->context->engine);
            g_mutex_lock(&crew->lock);
        }
        while (!busy && seen == crew->wakings && !crew->draining)
            g_cond_wait(&crew->changed, &crew->lock);
    }
    return NULL;
}

Crew *crew_new(const WorkContext *context)
{
    Crew *crew = g_new0(Crew, 1);
    crew->context = context;
    crew->threads = g_ptr_array_new();
    g_mutex_init(&crew->lock);
    g_cond_init(&crew->changed);
    return crew;
}

bool crew_start(Crew *crew, GError **error)
{
    while (crew->threads->len < engine_jobs(crew->context->engine)) {
        GThread *thread = g_thread_try_new("crew", work, crew, error);
        if (!thread)
            return false;
        g_ptr_array_add(crew->threads, thread);
    }
    return true;
}

/* One is enough: taking a job is itself a change, which wakes the next. */
void crew_wake(Crew *crew)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&crew->lock);
    crew->wakings++;
    g_cond_signal(&crew->changed);
}

bool crew_drain(Crew *crew)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&crew->lock);
    crew->draining = true;
    g_cond_broadcast(&crew->changed);
    return crew->working == 0;
}

void crew_join(Crew *crew)
{
    crew_drain(crew);
    FOR_EACH (GThread *, thread, crew->threads)
        g_thread_join(thread);
    g_ptr_array_set_size(crew->threads, 0);
}

void crew_free(Crew *crew)
{
    g_ptr_array_unref(crew->threads);
    g_cond_clear(&crew->changed);
    g_mutex_clear(&crew->lock);
    g_free(crew);
}
