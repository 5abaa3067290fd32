/* Does one leased job. It changes nothing: its findings are plain JSON, for dispatch.h to store. */
#pragma once

#include "judge/daemon/catalog.h"
#include "judge/http/hub.h"
#include "judge/queue/jobs.h"

typedef struct {
    Engine *engine;
    Database *database;
    Catalog *catalog;
    Hub *hub; /* hears of each test as it ends */
} WorkContext;

/* {"report", "revision", "snapshot"}; the report is absent if the job has lost its point. For a
 * challenge, what challenge_try() gives. */
json_t *work_do(const WorkContext *context, const Lease *lease, GError **error);

/* Findings with the verdict JE, for a job that could not be done. */
json_t *work_give_up(const Lease *lease, const char *reason);
