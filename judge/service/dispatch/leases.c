/* The half of workers.h that is about offers and leases. */
#include "judge/base/list.h"
#include "judge/net/refusal.h"
#include "judge/service/db/users.h"
#include "judge/service/dispatch/table.h"

enum { OFFER_US = 5000000 };

LeaseRecord *lease_record_new(QueueEntry *entry, Snapshot *snapshot, const char *pool)
{
    Lease lease = {
        entry->lease, g_strdup(entry->problem), g_strdupv(entry->needs),
        snapshot,     g_strdup(entry->file),    .watched = entry->kind == JOB_SUBMISSION
    };
    LeaseRecord *record = g_new(LeaseRecord, 1);
    *record = (LeaseRecord){ lease, COUNT_INIT, entry, g_strdup(pool),
                             .progress = progress_new(lease.id) };
    return record;
}

LeaseRecord *lease_record_of_bulk(Lease lease)
{
    LeaseRecord *record = g_new(LeaseRecord, 1);
    *record = (LeaseRecord){ lease, COUNT_INIT, g_new0(QueueEntry, 1), g_strdup(""),
                             .progress = progress_new(lease.id) };
    return record;
}

static LeaseRecord *record_ref(LeaseRecord *record)
{
    count_up(&record->count);
    return record;
}

void lease_record_unref(void *data)
{
    LeaseRecord *record = data;
    if (count_down(&record->count))
        return;
    lease_clear(&record->lease);
    queue_entry_free(record->entry);
    progress_free(record->progress);
    g_free(record->pool);
    g_free(record->worker_name);
    g_free(record->contest);
    g_free(record);
}

static bool is_local(const char *pool)
{
    return g_str_equal(pool, LOCAL_WORKER);
}

static void drop_offers(Workers *table, int64_t due_by_us)
{
    g_assert(lock_is_held(&table->lock));
    for (guint i = table->leases->len; i-- > 0;) {
        const LeaseRecord *record = table->leases->pdata[i];
        if (record->stage == STAGE_OFFERED && record->deadline_us <= due_by_us &&
            !is_local(record->pool))
            g_ptr_array_remove_index(table->leases, i);
    }
}

void table_withdraw_offers(Workers *table)
{
    drop_offers(table, INT64_MAX);
}

GPtrArray *workers_overdue(Workers *table)
{
    GPtrArray *overdue = g_ptr_array_new_with_free_func(lease_record_unref);
    int64_t now_us = g_get_monotonic_time();
    WITH_LOCK(&table->lock);
    drop_offers(table, now_us);
    FOR_EACH (LeaseRecord *, record, table->leases)
        if (record->stage == STAGE_HELD &&
            (!record->worker || (!record->worker->local && record->deadline_us <= now_us)))
            g_ptr_array_add(overdue, record_ref(record));
    return overdue;
}

static void free_pool(void *data)
{
    g_autofree WorkerPool *pool = data;
    g_free(pool->name);
    g_strfreev(pool->languages);
}

static WorkerPool *find_pool(const GPtrArray *pools, const char *name)
{
    FOR_EACH (WorkerPool *, pool, pools)
        if (g_str_equal(pool->name, name))
            return pool;
    return NULL;
}

GPtrArray *workers_pools(Workers *table, GArray *offered)
{
    GPtrArray *pools = g_ptr_array_new_with_free_func(free_pool);
    WITH_LOCK(&table->lock);
    FOR_EACH (const Worker *, worker, table->workers) {
        const Member *member = &worker->member;
        WorkerPool *pool = find_pool(pools, member->pool);
        if (!pool) {
            pool = g_new(WorkerPool, 1);
            *pool = (WorkerPool){ g_strdup(member->pool), g_strdupv(member->languages) };
            g_ptr_array_add(pools, pool);
        }
        if (worker->ready && !table->draining && (worker->local || !table->outage)) {
            pool->cores += member->cores;
            pool->free += MAX(member->cores - worker->running, 0);
        }
    }
    FOR_EACH (const LeaseRecord *, record, table->leases) {
        WorkerPool *pool = record->stage == STAGE_OFFERED ? find_pool(pools, record->pool) : NULL;
        if (pool)
            pool->free--;
        if (offered && record->stage != STAGE_HELD)
            g_array_append_vals(offered, &(int64_t){ queue_entry_subject(record->entry) }, 1);
    }
    return pools;
}

/* Work in the background counts as that of one more user, 0. */
static int64_t holder_of(const QueueEntry *entry)
{
    return queue_entry_is_urgent(entry) ? entry->user : 0;
}

/*
 * The daemon's engine passes cores around between tests. So once all are taken, a user who has none
 * may still begin, as long as there are fewer holders than cores. Other machines cannot be made to
 * share, so there the last core is kept from a user, other than the admin, who has one already.
 */
bool workers_have_room(Workers *table, const WorkerPool *pool, const QueueEntry *entry)
{
    bool local = is_local(pool->name);
    int64_t holder = holder_of(entry);
    if (pool->free > 1 || (pool->free == 1 && (local || pool->cores == 1 || holder <= ADMIN_ID)))
        return true;
    if (!holder || (pool->free < 1 && !local))
        return false;
    g_autoptr(GHashTable) holders = g_hash_table_new(NULL, NULL);
    WITH_LOCK(&table->lock);
    FOR_EACH (const LeaseRecord *, record, table->leases)
        if (g_str_equal(record->pool, pool->name))
            g_hash_table_add(holders, GSIZE_TO_POINTER(holder_of(record->entry)));
    return !g_hash_table_contains(holders, GSIZE_TO_POINTER(holder)) &&
           (!local || g_hash_table_size(holders) < pool->cores);
}

void workers_offer(Workers *table, LeaseRecord *record)
{
    record->deadline_us = g_get_monotonic_time() + OFFER_US;
    WITH_LOCK(&table->lock);
    g_ptr_array_add(table->leases, record);
}

LeaseRecord *workers_claim(Workers *table, const char *id, const LeaseId *lease, GError **error)
{
    WITH_LOCK(&table->lock);
    Worker *worker = table_find_worker(table, id, error);
    if (!worker)
        return NULL;
    FOR_EACH (LeaseRecord *, record, table->leases) {
        if (table->draining || record->stage != STAGE_OFFERED ||
            (lease && !lease_id_equals(record->lease.id, *lease)) ||
            !g_str_equal(record->pool, worker->member.pool))
            continue;
        record->stage = STAGE_CLAIMING;
        record->worker = worker;
        record->worker_name = g_strdup(worker->member.name);
        worker->running++;
        return record_ref(record);
    }
    return refuse_null(error, STATUS_TOO_LATE, "this offer has lapsed");
}

void workers_hold(Workers *table, LeaseRecord *record)
{
    WITH_LOCK(&table->lock);
    g_assert(record->stage == STAGE_CLAIMING);
    record->stage = STAGE_HELD;
    record->deadline_us = g_get_monotonic_time() + table->settings.lease_us;
}

bool workers_bulk_languages(Workers *table, const char *id, GStrv *languages, GError **error)
{
    WITH_LOCK(&table->lock);
    const Worker *worker = table_find_worker(table, id, error);
    if (!worker || table->draining)
        return false;
    *languages = g_strdupv(worker->member.languages);
    return true;
}

bool workers_hold_bulk(Workers *table, const char *id, LeaseRecord *record)
{
    WITH_LOCK(&table->lock);
    if (table->draining || !(record->worker = table_find_worker(table, id, NULL)))
        return false;
    record->worker_name = g_strdup(record->worker->member.name);
    record->stage = STAGE_HELD;
    record->deadline_us = g_get_monotonic_time() + table->settings.lease_us;
    g_ptr_array_add(table->leases, record_ref(record));
    return true;
}

static LeaseRecord *find_held(const Workers *table, const Worker *worker, LeaseId lease)
{
    FOR_EACH (LeaseRecord *, record, table->leases)
        if (worker && record->worker == worker && record->stage == STAGE_HELD &&
            lease_id_equals(record->lease.id, lease))
            return record;
    return NULL;
}

LeaseRecord *workers_find_held(Workers *table, const char *id, LeaseId lease, GError **error)
{
    WITH_LOCK(&table->lock);
    LeaseRecord *record = find_held(table, table_find_worker(table, id, NULL), lease);
    return record ? record_ref(record)
                  : refuse_null(error, STATUS_TOO_LATE, "this lease has ended");
}

void workers_forget(Workers *table, LeaseRecord *record, bool finished)
{
    WITH_LOCK(&table->lock);
    if (record->worker && !record->lease.bulk) {
        g_assert(record->worker->running > 0);
        record->worker->running--;
        record->worker->finished += finished;
    }
    record->worker = NULL;
    g_ptr_array_remove(table->leases, record);
}

static void add_test(const Workers *table, LeaseRecord *record, const CaseResult *test,
                     size_t index, size_t count)
{
    g_assert(lock_is_held(&table->lock));
    if (!record->lease.watched || !record->worker || index != record->progress->tests->len ||
        index >= record->lease.snapshot->revision->cases->len)
        return;
    record->progress->test_count = count;
    progress_add(record->progress, test);
    table->settings.tested(table->settings.data, record, test, count);
}

void workers_add_test(Workers *table, LeaseRecord *record, const CaseResult *test, size_t index,
                      size_t count)
{
    WITH_LOCK(&table->lock);
    add_test(table, record, test, index, count);
}

void table_renew(Workers *table, const Worker *worker, const Progress *progress)
{
    LeaseRecord *record = find_held(table, worker, progress->lease);
    if (record)
        record->deadline_us = g_get_monotonic_time() + table->settings.lease_us;
    for (guint i = 0; record && i < progress->tests->len; i++)
        add_test(table, record, &g_array_index(progress->tests, CaseResult, i), progress->from + i,
                 progress->test_count);
}

Progress *workers_progress(Workers *table, int64_t submission)
{
    WITH_LOCK(&table->lock);
    FOR_EACH (const LeaseRecord *, record, table->leases) {
        const GArray *tests = record->progress->tests;
        if (record->entry->submission != submission || tests->len == 0)
            continue;
        Progress *copy = progress_new(record->lease.id);
        copy->test_count = record->progress->test_count;
        for (guint i = 0; i < tests->len; i++)
            progress_add(copy, &g_array_index(tests, CaseResult, i));
        return copy;
    }
    return NULL;
}

bool workers_drain(Workers *table)
{
    WITH_LOCK(&table->lock);
    table->draining = true;
    FOR_EACH (const LeaseRecord *, record, table->leases)
        if (record->stage != STAGE_OFFERED)
            return false;
    return true;
}
