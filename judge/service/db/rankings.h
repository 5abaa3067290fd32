/* Who has solved what, and how well. */
#pragma once

#include "judge/contest/scoreboard.h"
#include "judge/service/contest/timeline.h"
#include "judge/service/db/database.h"

/* Each user's best solving entry, best first; the earlier wins a tie. [{"rank", "user",
 * "submission", "language", "time_ms", "source_bytes", "submitted_at", "stale"}]. An index makes
 * the cost grow with the number of people, and not with what they have sent. Frozen results
 * are left out, and so are those of the contests named. */
json_t *rankings_leaderboard(Transaction *transaction, const char *problem, bool by_bytes,
                             char *const *left_out);

/* Records the submissions that have changed since an event, or with -1, all. With a `round`, only
 * those of its time count, and none of the admin's or a judge's. True if the board has changed. */
bool rankings_update(Transaction *transaction, Scoreboard *board, int64_t since_event,
                     const Timeline *round);
