/* Changing a contest's settings without changing what has already happened. */
#pragma once

#include "judge/service/db/ledger.h"

/* `changes` has keys of a contest, where null removes one and a time may be "now", and "extend".
 * Other keys are left alone. What can no longer change gives a 409. */
bool amend_settings(Ledger *ledger, const json_t *changes, GError **error);

/* The length of the freeze that goes with a new length of the contest. One that has begun keeps its
 * beginning, and any other does not begin in the past. */
int64_t amend_fit_freeze(const Ledger *ledger, int64_t length_ms, int64_t freeze_ms);

/* Replaces the problems by a list in a bundle's form. */
bool amend_problems(Ledger *ledger, json_t *problems, GError **error);

/* Fails with a 409 once the results are final. */
bool amend_check_open(const Ledger *ledger, GError **error);
