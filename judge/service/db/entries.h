/* An entry is a submission as part of a contest. These keep the two in step. An imported entry
 * has no submission behind it. */
#pragma once

#include "judge/engine/model/report.h"
#include "judge/service/db/ledger.h"

typedef struct {
    const char *team, *problem_id, *language_id;
    int64_t at_ms;
    bool late;
    const char *id, *entry_point; /* may be NULL */
} Entry;

/* It leaves the contest that it was in, if any. */
void entries_add(Ledger *ledger, int64_t submission, Entry entry);

/* A finalized contest takes no entry, but keeps a team's late verdict secret until its thaw. */
void entries_withhold(const Ledger *ledger, int64_t submission, const char *team);

/* Makes a report the verdict of the submission's entry, if it has one that may still change. Only
 * the classic rule lets a challenge do that. */
void entries_follow(Transaction *transaction, int64_t submission, const Report *report,
                    bool by_challenge);

/* Adds a judgement, which replaces the entry's earlier ones. */
void entries_judge(Ledger *ledger, const char *id, const Report *report);

void entries_ignore(Ledger *ledger, const char *id, bool ignored);

/* Takes a problem out of the contest, and leaves the submissions to it as practice. */
void entries_drop_problem(Ledger *ledger, const char *problem_id);

/* Call it when the end or a team's extra time may have changed. */
void entries_review_lateness(const Ledger *ledger);

/* The submission behind it, or 0. */
int64_t entries_submission(const Ledger *ledger, const char *id);

/* Of a team's entries that count. */
typedef struct {
    int64_t total, on_problem, last_ms;
} EntryCounts;

EntryCounts entries_count(const Ledger *ledger, const char *team, const char *slug);

/* The submissions that were sent to a round's problems in its time, and are in no contest that the
 * daemon serves: [{"id", "user", "name", "problem", "language", "at_ms", "judged"}]. */
json_t *entries_strays(const Ledger *ledger, char *const *slugs);

/* The zip that came with an imported entry, or NULL. */
GBytes *entries_imported_files(const Ledger *ledger, const char *id);
void entries_import_files(const Ledger *ledger, const char *id, GBytes *zip);

/* [{"id", "born"}] of the entries that have files, from after that birth on. */
json_t *entries_with_files(const Ledger *ledger, int64_t after, int64_t limit);
