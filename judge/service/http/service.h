/* What the routes work with. It is safe to use from any thread. */
#pragma once

#include "judge/service/contest/access.h"
#include "judge/service/dispatch/dispatcher.h"
#include "judge/service/http/guesses.h"
#include "judge/service/http/pace.h"
#include "judge/service/http/quota.h"
#include "judge/service/judge0/archive.h"
#include "judge/service/judge0/callbacks.h"
#include "judge/service/keeper/keeper.h"

enum { STATUS_CLASSES = 6 };

typedef struct {
    atomic_int connections, streams, bulk_requests;
    atomic_llong replies[STATUS_CLASSES], reply_us, standings_builds;
} Counters;

/* Start from zero, and set the borrowed parts. */
typedef struct {
    Database *database;
    Catalog *catalog;
    Workers *workers;
    Dispatcher *dispatcher;
    const GPtrArray *languages;
    const GPtrArray *offered; /* those of them that people may submit in */
    Keeper *keeper;
    const char *public_url; /* how people reach the page */
    const char *workspace;
    Archive *archive;
    Callbacks *callbacks;

    /* NULL without --nats. */
    const char *worker_token, *nats_stream;
    const json_t *worker_setup;
    Digest worker_setup_digest;

    /* The server's; see server_new(). */
    struct Lanes *lanes;
    struct Streams *streams;
    struct Waiters *waiters;
    struct Standings *standings;
    struct Boards *boards;
    Guesses guesses;
    Quota sleepers;             /* each user's event streams and waiting requests */
    Pace runs;                  /* each user's trial runs */
    unsigned max_bulk_requests; /* that may wait, so that connections are left for a contest */
    Counters counters;
} Service;
