#include "judge/service/db/users.h"

#include "judge/base/digest.h"
#include "judge/service/contest/user_name.h"
#include "judge/service/db/events.h"
#include "judge/service/db/sql.h"

enum { TOKEN_BYTES = 24, MAX_SESSIONS = 50 };

char *token_new(void)
{
    guchar random[TOKEN_BYTES];
    char hex[2 * TOKEN_BYTES + 1];
    randombytes_buf(random, sizeof random);
    return g_strdup(sodium_bin2hex(hex, sizeof hex, random, sizeof random));
}

static Digest hash_token(const char *token)
{
    return digest_of_data(token, strlen(token));
}

json_t *token_id(const char *token)
{
    return json_sprintf("%.8s", hash_token(token).hex);
}

void users_set_admin(Transaction *transaction, const char *token)
{
    Digest hash = hash_token(token);
    sql_run(transaction,
            "INSERT INTO users (id, name, folded_name, token_hash)"
            " VALUES (?1, 'admin', 'admin', ?2)"
            " ON CONFLICT (id) DO UPDATE SET token_hash = ?2",
            INTEGER(ADMIN_ID), TEXT(hash.hex));
}

/* Of two names that an older release let in although they look alike, one keeps its old key. */
void users_rekey(Transaction *transaction)
{
    FOR_EACH_ROW (row, transaction, "SELECT id, name FROM users ORDER BY id") {
        g_autofree char *key = user_name_key(row_text(row, 1));
        sql_run(transaction,
                "UPDATE OR IGNORE users SET folded_name = ?1 WHERE id = ?2 AND folded_name != ?1",
                TEXT(key), INTEGER(row_integer(row, 0)));
    }
}

#define ROLE "iif(id = 1, 'admin', iif(judge, 'judge', iif(grader, 'grader', 'user')))"

const char *const ROLE_NAMES[] = { "visitor", "worker", "user", "grader", "judge", "admin", NULL };

static Viewer viewer_of(Cursor *row, char **name)
{
    *name = g_strdup(row_text(row, 1));
    return (Viewer){ (Role)row_choice(row, 2, ROLE_NAMES), row_integer(row, 0) };
}

/* The index only narrows the search; the comparison that decides takes constant time. */
Viewer users_with_token(Transaction *transaction, const char *token, char **name)
{
    Digest hash = hash_token(token), stored;
    FOR_EACH_ROW (
        row, transaction,
        "SELECT id, name, " ROLE ", token_hash FROM users"
        " WHERE substr(token_hash, 1, 8) = substr(?1, 1, 8) UNION ALL"
        " SELECT id, name, " ROLE ", s.token_hash FROM sessions s CROSS JOIN users"
        " ON id = user WHERE s.token_hash BETWEEN substr(?1, 1, 8) AND substr(?1, 1, 8) || 'g'",
        TEXT(hash.hex))
        if (digest_parse(row_text(row, 3), &stored) &&
            sodium_memcmp(&stored, &hash, sizeof hash) == 0)
            return viewer_of(row, name);
    return (Viewer){ 0 };
}

Viewer users_with_name(Transaction *transaction, const char *given, char **name,
                       char **password_hash)
{
    int64_t id = users_find(transaction, given);
    FOR_EACH_ROW (row, transaction,
                  "SELECT id, name, " ROLE ", password_hash FROM users"
                  " WHERE id = ? AND password_hash NOT NULL",
                  INTEGER(id)) {
        *password_hash = g_strdup(row_text(row, 3));
        return viewer_of(row, name);
    }
    return (Viewer){ 0 };
}

char *users_name(Transaction *transaction, int64_t id)
{
    return sql_text(transaction, "SELECT name FROM users WHERE id = ?", INTEGER(id));
}

int64_t users_last_id(Transaction *transaction)
{
    return sql_integer(transaction, "SELECT max(id) FROM users");
}

int64_t users_find(Transaction *transaction, const char *name)
{
    g_autofree char *old_key = user_name_fold(name);
    g_autofree char *key = user_name_key(name);
    return sql_integer(
        transaction,
        "SELECT id FROM users WHERE folded_name IN (?1, ?2) ORDER BY folded_name != ?1",
        TEXT(old_key), TEXT(key));
}

/* A revoked user comes back only under their own name, never under one that looks like it. */
char *users_add(Transaction *transaction, const char *name)
{
    int64_t id = users_find(transaction, name);
    g_autofree char *stored = users_name(transaction, id);
    g_autofree char *stored_fold = user_name_fold(stored ? stored : name);
    g_autofree char *fold = user_name_fold(name);
    if (!g_str_equal(stored_fold, fold))
        return NULL;
    g_autofree char *key = user_name_key(name);
    g_autofree char *token = token_new();
    Digest hash = hash_token(token);
    bool added = sql_run(transaction,
                         "INSERT INTO users (id, name, folded_name, token_hash)"
                         " VALUES (nullif(?1, 0), ?2, ?3, ?4)"
                         " ON CONFLICT (id) DO UPDATE SET token_hash = ?4 WHERE token_hash IS NULL",
                         INTEGER(id), TEXT(name), TEXT(key), TEXT(hash.hex));
    return added ? g_steal_pointer(&token) : NULL;
}

void users_set_role(Transaction *transaction, int64_t id, Role role)
{
    sql_run(transaction, "UPDATE users SET grader = ?, judge = ? WHERE id = ?",
            INTEGER(role == ROLE_GRADER), INTEGER(role == ROLE_JUDGE), INTEGER(id));
}

void users_set_password(Transaction *transaction, int64_t id, const char *password_hash)
{
    sql_run(transaction, "UPDATE users SET password_hash = ? WHERE id = ?", TEXT(password_hash),
            INTEGER(id));
    sql_run(transaction, "DELETE FROM sessions WHERE user = ?", INTEGER(id));
}

char *users_replace_token(Transaction *transaction, int64_t id)
{
    char *token = token_new();
    Digest hash = hash_token(token);
    sql_run(transaction, "UPDATE users SET token_hash = ? WHERE id = ?", TEXT(hash.hex),
            INTEGER(id));
    events_add(transaction, EVENT_USERS, json_pack("{sI}", "id", (json_int_t)id));
    return token;
}

char *users_begin_session(Transaction *transaction, int64_t id)
{
    char *token = token_new();
    Digest hash = hash_token(token);
    sql_run(transaction, "INSERT INTO sessions VALUES (?, ?)", TEXT(hash.hex), INTEGER(id));
    sql_run(transaction,
            "DELETE FROM sessions WHERE rowid IN"
            " (SELECT rowid FROM sessions WHERE user = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            INTEGER(id), INTEGER(MAX_SESSIONS));
    return token;
}

void users_end_session(Transaction *transaction, const char *token)
{
    Digest hash = hash_token(token);
    sql_run(transaction, "DELETE FROM sessions WHERE token_hash = ?", TEXT(hash.hex));
}

bool users_revoke(Transaction *transaction, const char *name)
{
    json_t *user = sql_row(transaction,
                           "UPDATE users SET token_hash = NULL WHERE id = ? AND id != ?"
                           " RETURNING id, name",
                           INTEGER(users_find(transaction, name)), INTEGER(ADMIN_ID));
    if (!user)
        return false;
    users_set_password(transaction, document_integer_at(user, "id"), NULL);
    events_add(transaction, EVENT_REVOCATION, user);
    return true;
}

json_t *users_list(Transaction *transaction)
{
    return sql_rows(transaction,
                    "SELECT name, id = ? AS 'admin:bool', " ROLE " AS role,"
                    " token_hash IS NULL AS 'revoked:bool', substr(token_hash, 1, 8) AS token_id"
                    " FROM users ORDER BY folded_name",
                    INTEGER(ADMIN_ID));
}
