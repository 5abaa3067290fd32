/* Judging a problem's submissions again, and what that changed. */
#pragma once

#include "judge/service/db/jobs.h"

/* Queues a job for each submission that has been judged, or is being, and gives the id. */
int64_t rejudges_add(Transaction *transaction, const char *problem, bool dry_run);

/* Counts a job's report, and unless it is a dry run, makes it the submission's result. */
void rejudges_record(Transaction *transaction, const QueueEntry *job, const Report *report);

/* {"id", "problem", "dry_run", "requested_at", "status", "total", "finished", "problem_error",
 * "changes": [{"submission", "user", "old_verdict", "old_score", "new_verdict", "new_score"}]},
 * or NULL. */
json_t *rejudges_get(Transaction *transaction, int64_t id);

/* Those with an id below `before`, newest first. Each has the count "changed" for its "changes". */
json_t *rejudges_list(Transaction *transaction, int64_t before, int64_t limit);
