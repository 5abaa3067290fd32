#include "judge/service/db/idempotency.h"

#include "judge/service/db/sql.h"

enum { KEPT_MS = 24 * 60 * 60 * 1000 };

void idempotency_expire(Transaction *transaction)
{
    sql_run(transaction, "DELETE FROM idempotency_keys WHERE made_at < ?",
            INTEGER(database_now_ms() - KEPT_MS));
}

int64_t idempotency_find(Transaction *transaction, int64_t user, const char *key,
                         const char *request_digest)
{
    idempotency_expire(transaction);
    return sql_integer(transaction,
                       "SELECT iif(request_digest = ?, made, -1) FROM idempotency_keys"
                       " WHERE user = ? AND key = ?",
                       TEXT(request_digest), INTEGER(user), TEXT(key));
}

void idempotency_record(Transaction *transaction, int64_t user, const char *key,
                        const char *request_digest, int64_t made)
{
    sql_run(transaction, "INSERT OR IGNORE INTO idempotency_keys VALUES (?, ?, ?, ?, ?)",
            INTEGER(user), TEXT(key), TEXT(request_digest), INTEGER(made),
            INTEGER(database_now_ms()));
}
