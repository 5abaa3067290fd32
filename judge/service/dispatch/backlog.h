/*
 * The queue of bulk jobs. It lives in memory: a job's client waits for it, and sends it again after
 * a restart. Leases are numbered as in db/jobs.h. Any thread may call.
 */
#pragma once

#include "judge/service/job/lease.h"

/* The first two are of one grader's unfinished jobs. */
enum { BACKLOG_MAX_JOBS = 10000, BACKLOG_MAX_MIB = 1024, BACKLOG_MAX_WAIT_MINUTES = 60 };
enum { BACKLOG_TRIAL_WAIT_SECONDS = 20 };

typedef struct {
    int64_t user;
    GBytes *text;
    GStrv needs;
    Snapshot *snapshot; /* NULL unless the job names a problem */
    bool trial;         /* a user may have one at a time, and it waits only briefly */
} BulkOrder;

void bulk_order_clear(BulkOrder *order);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BulkOrder, bulk_order_clear)

/* Who waits for a job. */
typedef struct {
    /* May be NULL. It is called under a leaf lock. */
    bool (*has_left)(void *data);
    /* Called once, under no lock. It takes over the report, which is NULL if `fault` says why. */
    void (*done)(void *data, Report *report, const GError *fault);
    void *data;
} Recipient;

typedef struct Backlog Backlog;

/* `on_waiting` is called, under no lock, whenever a job begins to wait. */
Backlog *backlog_new(void (*on_waiting)(void *data), void *data, GError **error);
void backlog_free(Backlog *backlog);

/* Ends every job with a 503, and refuses later ones. */
void backlog_close(Backlog *backlog);

/* Gives the job's id, or 0 and a 503 past a limit. If it succeeds, it empties the order. */
int64_t backlog_add(Backlog *backlog, BulkOrder *order, Recipient recipient, GError **error);

/* Begins a lease on the next job that needs only these languages; NULL stands for all. The grader
 * with fewest running jobs goes first, then the one who has had least time. False if there is none.
 */
bool backlog_take(Backlog *backlog, char *const *languages, Lease *lease);

/* Takes over the report. With NULL, or a JE that may pass, the job waits again. Under a lease that
 * is no longer held, nothing changes. */
void backlog_end(Backlog *backlog, LeaseId lease, Report *report);

bool backlog_is_running(Backlog *backlog, int64_t job);

typedef struct {
    int64_t waiting, running, bytes, finished, dropped;
} BacklogCounts;

BacklogCounts backlog_counts(Backlog *backlog);
