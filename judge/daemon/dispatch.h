/* What taking and ending a job change in the database, each in one transaction. It does not
 * matter here who did the work. */
#pragma once

#include "judge/queue/jobs.h"

enum {
    MAX_FAILURES = 3, /* a job that ends as JE this often stays so */
    MAX_LEASES = 100, /* a job that was begun this often may be what kills the daemon */
};

/* NULL with no error if nothing waits. */
Lease *dispatch_lease(Database *database, GError **error);

/* Stores the findings of work.h, or puts the job back if they are a JE that may pass. NULL
 * findings put it back as it was. */
bool dispatch_settle(Database *database, const Lease *lease, const json_t *findings,
                     GError **error);
