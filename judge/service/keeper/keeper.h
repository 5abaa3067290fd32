/* Keeps the calendar in step with the database, and each contest's state in step with the clock.
 * Any thread may call. */
#pragma once

#include "judge/service/db/ledger.h"

typedef struct Keeper Keeper;

Keeper *keeper_new(Database *database, GError **error);
bool keeper_start(Keeper *keeper, GError **error);
void keeper_stop(Keeper *keeper);
void keeper_free(Keeper *keeper);

/* A reference to the present one. */
Calendar *keeper_calendar(Keeper *keeper);

/* Commits a change to a contest's settings, problems or people, or its deletion. */
bool keeper_commit(Keeper *keeper, Ledger *ledger, Transaction **transaction, GError **error);
