/* Giving users of the daemon their parts in a contest. */
#pragma once

#include "judge/service/db/ledger.h"

/* Stores canonical accounts, and makes their users where they are missing. `hashes`, unless NULL,
 * has the hash of each one's password, or "" to leave that alone. Each user that is made gains
 * "token" in its account. */
bool people_enrol(Ledger *ledger, json_t *accounts, char *const *hashes, GError **error);

/* The team with that id, or else a new one, which is not stored yet. */
json_t *people_team(const Ledger *ledger, const char *id, const char *name);

/* The id of the group or organization with this id or name, which is made if there is none. */
char *people_unit(Ledger *ledger, const char *type, Node given, GError **error);
