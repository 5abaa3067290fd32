/* People and their tokens and passwords, of which only hashes are kept. */
#pragma once

#include "judge/service/contest/access.h"
#include "judge/service/db/database.h"

enum { ADMIN_ID = 1 };

/* Indexed by Role and ended by NULL. */
extern const char *const ROLE_NAMES[];

/* 192 random bits, in hexadecimal. */
char *token_new(void);

/* Tells a user's token from their earlier ones, without giving it away. */
json_t *token_id(const char *token);

void users_set_admin(Transaction *transaction, const char *token);

/* Brings the keys of stored names up to date; see user_name.h. Call it at each start. */
void users_rekey(Transaction *transaction);

/* Whose the token is, with their name; anonymous if it is nobody's. */
Viewer users_with_token(Transaction *transaction, const char *token, char **name);

/* The same for a name. They are anonymous unless they have a password, which is yet to check. */
Viewer users_with_name(Transaction *transaction, const char *given, char **name,
                       char **password_hash);

char *users_name(Transaction *transaction, int64_t id);
int64_t users_last_id(Transaction *transaction);

/* The id behind a name, or one that looks like it; or 0. */
int64_t users_find(Transaction *transaction, const char *name);

/* Gives the new token, or NULL if the name is taken. A revoked user comes back. */
char *users_add(Transaction *transaction, const char *name);

void users_set_role(Transaction *transaction, int64_t id, Role role);

/* NULL leaves them without one. It ends their sessions. */
void users_set_password(Transaction *transaction, int64_t id, const char *password_hash);

/* These give a new token: one in place of the link's, and one for a browser that has shown the
 * password. */
char *users_replace_token(Transaction *transaction, int64_t id);
char *users_begin_session(Transaction *transaction, int64_t id);
void users_end_session(Transaction *transaction, const char *token);

/* Their submissions stay. False if there is no such user, or it is the admin. */
bool users_revoke(Transaction *transaction, const char *name);

/* [{"name", "admin", "role", "revoked"}] */
json_t *users_list(Transaction *transaction);
