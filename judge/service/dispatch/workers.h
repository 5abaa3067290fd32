/*
 * The one table of workers and their leases. The daemon's own cores are a worker too. It lives in
 * memory alone, and no call waits for anything but its lock. Any thread may call.
 *
 *     waiting ─ offer ─▶ offered ─ claim ─▶ held ─ result ─▶ stored
 *        ▲                  │                │
 *        └──────────────────┴────────────────┘  not claimed, or not renewed, in time
 *
 * A worker's calls fail with a status of protocol1.h.
 */
#pragma once

#include "judge/service/db/jobs.h"
#include "judge/service/job/protocol1.h"

/* The name, the id and the pool of the daemon's own cores. */
#define LOCAL_WORKER "local"

/* While it is CLAIMING, the database is being asked, and only that thread may end it. */
typedef enum { STAGE_OFFERED, STAGE_CLAIMING, STAGE_HELD } Stage;

/* A lease as the daemon sees it. It is counted, so that it can be used without the table's lock. */
typedef struct {
    Lease lease;
    Count count;
    QueueEntry *entry;
    char *pool;
    char *worker_name;   /* from the claim on */
    char *contest;       /* of its submission, if any; also from the claim on */
    int64_t claim_event; /* the last event when it was claimed */

    /* The table's own. */
    Stage stage;
    struct Worker *worker;
    int64_t deadline_us;
    Progress *progress;
} LeaseRecord;

/* Takes over the entry and the snapshot. */
LeaseRecord *lease_record_new(QueueEntry *entry, Snapshot *snapshot, const char *pool);

/* Takes over a lease from the backlog. Such a record is in no pool, and takes no core from one. */
LeaseRecord *lease_record_of_bulk(Lease lease);
void lease_record_unref(void *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LeaseRecord, lease_record_unref)

typedef struct {
    const GPtrArray *languages; /* all that the daemon knows */
    unsigned local_cores;
    char *const *local_languages; /* NULL for all */
    int64_t lease_us;

    /* Called under the table's lock, for each test of a lease that is watched. */
    void (*tested)(void *data, const LeaseRecord *record, const CaseResult *test, size_t count);
    void *data;
} WorkersSettings;

typedef struct Workers Workers;

Workers *workers_new(WorkersSettings settings);
void workers_free(Workers *workers);

/* Fills in the member's id, pool and heartbeat. A name in use gets a number. */
bool workers_join(Workers *workers, Member *member, GError **error);

/* Renews the leases, each a Progress. `changed` is set if the worker's readiness is new. */
bool workers_hear(Workers *workers, const char *id, bool ready, const GPtrArray *leases,
                  bool *changed, GError **error);

/* Its leases are overdue at once. Gives its name. */
char *workers_remove(Workers *workers, const char *id, GError **error);

/* Removes the workers that have been silent too long, and gives their names. */
GStrv workers_remove_silent(Workers *workers);

/* Drops the offers whose time is up, and gives the held leases whose time is. */
GPtrArray *workers_overdue(Workers *workers);

/* Why offers cannot be published, or NULL if they can. */
void workers_set_outage(Workers *workers, const char *outage);

/* Whether the list of workers has changed since the last call. */
bool workers_have_changed(Workers *workers);

/* Workers with the same languages form a pool, which gets its offers as one. */
typedef struct {
    char *name;
    GStrv languages; /* NULL for all */
    int64_t cores;
    int64_t free; /* cores that have neither a lease nor an offer */
} WorkerPool;

/* The local pool comes first. `offered` gets the subjects of the open offers. */
GPtrArray *workers_pools(Workers *workers, GArray *offered);

/* Whether the pool may get this job now. It keeps one user from taking every core. */
bool workers_have_room(Workers *workers, const WorkerPool *pool, const QueueEntry *entry);
void workers_offer(Workers *workers, LeaseRecord *record);

/* Turns an offer into a claim, which must then be held or forgotten. With a NULL lease, it takes
 * the oldest offer to the worker's pool. */
LeaseRecord *workers_claim(Workers *workers, const char *id, const LeaseId *lease, GError **error);
void workers_hold(Workers *workers, LeaseRecord *record);
LeaseRecord *workers_find_held(Workers *workers, const char *id, LeaseId lease, GError **error);
void workers_forget(Workers *workers, LeaseRecord *record, bool finished);

/* The languages in which a worker takes bulk jobs; NULL for all. While the daemon drains, it is
 * false with no error. */
bool workers_bulk_languages(Workers *workers, const char *id, GStrv *languages, GError **error);

/* A bulk job needs no offer, and is held at once. False if the worker has gone meanwhile. */
bool workers_hold_bulk(Workers *workers, const char *id, LeaseRecord *record);

/* Passes a test on, unless it is not the next one. */
void workers_add_test(Workers *workers, LeaseRecord *record, const CaseResult *test, size_t index,
                      size_t count);

/* A copy of the tests that a running submission has ended; NULL if there are none. */
Progress *workers_progress(Workers *workers, int64_t submission);

/* Lets no further job start. True once none is running; call it again until then. */
bool workers_drain(Workers *workers);

/* {"outage", "workers": [{"name", "version", "languages", "cores", "ready", "running",
 * "finished", "joined_at"}]}, without the daemon's own cores. */
json_t *workers_list(Workers *workers);

bool workers_have_language(Workers *workers, const char *name);

/* Why nobody can take a job with these needs, or NULL. It tells nothing secret. */
char *workers_why_waiting(Workers *workers, char *const *needs);
