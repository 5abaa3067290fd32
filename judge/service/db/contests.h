/* The list of contests, and what is kept of each besides its objects. */
#pragma once

#include "judge/service/db/ledger.h"

/* The ids of those that the daemon serves, oldest first. */
GStrv contests_listed(Transaction *transaction);

/* Differs between a deleted contest and a later one with its id. */
int64_t contests_number(const Ledger *ledger);

/* False, and no change, if somebody has submitted to it on this daemon. */
bool contests_delete(const Ledger *ledger);

/* Of the rounds, only `id` is served from now on; none if it is NULL. True unless `file` is what
 * it was made from last time. */
bool contests_choose_round(Transaction *transaction, const char *id, const json_t *file);

/* Copies a problem's figures from the workspace's description into a contest's object. */
void contests_complete_problem(Transaction *transaction, json_t *problem);

/* The same in every contest that holds it and may still change. */
void contests_follow_problem(Transaction *transaction, const char *slug);

typedef struct {
    int64_t user;
    const char *name;
    const char *subject, *reason; /* may be NULL, like the next */
    const json_t *detail;
} Act;

void contests_log(const Ledger *ledger, Act act);

/* [{"id", "time", "user", "act", "subject", "detail", "reason"}], newest first. */
json_t *contests_acts(const Ledger *ledger, int64_t before, int64_t limit);

/* The ids of the teams' questions that no answer refers to. */
json_t *contests_open_questions(const Ledger *ledger);

int64_t contests_count_questions(const Ledger *ledger, const char *team);

/* Whether a job may yet change one of its verdicts. */
bool contests_are_being_judged(const Ledger *ledger);

/* When the user's own clock started; 0 for never. */
int64_t contests_virtual_start(const Ledger *ledger, int64_t user);
void contests_set_virtual_start(const Ledger *ledger, int64_t user, int64_t started_ms);

/* Their practice on its problems since then, for board_virtual_rows(). */
json_t *contests_virtual_tries(const Ledger *ledger, int64_t user, int64_t started_ms);
