/* Passwords and their hashes, which are Argon2id and take some tens of milliseconds each. */
#pragma once

#include "judge/base/error.h"

enum { MAX_PASSWORD_BYTES = 200 };

/* About 59 random bits, without letters that are easily mistaken on paper. */
char *password_new(void);

char *password_hash(const char *password, GError **error);
bool password_matches(const char *password, const char *hash);

/* The hashes of a NULL-terminated list, made on several threads. An empty password gives "". */
GStrv password_hash_all(const char *const *passwords, GError **error);
