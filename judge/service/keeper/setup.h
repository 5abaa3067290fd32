/* Storing a whole contest: one that is created or imported, or that of --round. */
#pragma once

#include "judge/contest/board.h"
#include "judge/service/db/ledger.h"

/* Opens the ledger on a new contest, or gives a 409. The bundle is canonical; for its accounts
 * and `hashes`, see people_enrol(). */
bool setup_contest(Ledger *ledger, Transaction *transaction, json_t *bundle, char *const *hashes,
                   const GPtrArray *offered, GError **error);

/* Makes a bundle from round_read() the daemon's round, or with NULL leaves it without one. What
 * was sent to its problems within its time becomes part of it. */
bool setup_round(Database *database, json_t *bundle, const GPtrArray *offered, GError **error);

/* Makes the results final, with the awards of a board that is up to date. */
void setup_finalize(Ledger *ledger, Board *board, int64_t finalized_ms);
