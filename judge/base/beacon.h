/* How `judge` finds a daemon of the same user: each leaves a file in the user's state folder,
 * and holds a lock on it for as long as it lives. */
#pragma once

#include "judge/base/document.h"

#define ADMIN_TOKEN_NAME "admin.token"

/* Gives the descriptor that holds the lock, or -1. */
int beacon_raise(const char *url, const char *data_folder, const char *workspace, GError **error);
void beacon_lower(Fd *lock);

/* {"url", "data", "workspace"} of a live daemon, or NULL. With `url`, only the one at that
 * address; otherwise the newest of those that serve `workspace`, else the newest of all. */
json_t *beacon_find(const char *url, const char *workspace);

/* The token in a file of a data folder, without the white space around it. */
char *beacon_read_token(const char *data_folder, const char *name, GError **error);
