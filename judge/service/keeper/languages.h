/* A contest's languages, whose ids are the Contest API's or a package's, and ours behind them. */
#pragma once

#include "judge/engine/model/language.h"
#include "judge/service/db/ledger.h"

/* Lists those of `offered` that the contest takes, and drops the others unless a submission is in
 * them. Fails if its "languages" names one that nobody knows. */
bool languages_settle(Ledger *ledger, const GPtrArray *offered, GError **error);

/* The id under which the contest takes a language, which is listed if it was not; else a 403. */
char *languages_admit(Ledger *ledger, const Language *language, GError **error);

/* Our name for the language with this id, else an error. */
char *languages_behind(const Ledger *ledger, const char *id, GError **error);

/* Our names for all that the contest takes. */
json_t *languages_taken(const Ledger *ledger);
