#include "judge/service/db/database.h"

#include "judge/base/lock.h"
#include "judge/base/resource.h"
#include "judge/service/db/connection.h"
#include "judge/service/db/events.h"
#include "judge/service/db/sql.h"

enum { BUSY_TIMEOUT_MS = 5000 };

/* Entry N takes the schema from version N to N + 1. */
static const char *const MIGRATIONS[] = { "service/db/schema/1.sql", "service/db/schema/2.sql",
                                          "service/db/schema/3.sql", "service/db/schema/4.sql",
                                          "service/db/schema/5.sql", "service/db/schema/6.sql" };

struct Database {
    char *path;
    DatabaseListener *listener;
    void *listener_data;

    Lock write_lock; /* held throughout a transaction that writes */
    Transaction *writer;

    Lock readers_lock;
    GQueue idle_readers;
};

static void finalize(void *statement)
{
    sqlite3_finalize(statement);
}

static void close_connection(void *data)
{
    Transaction *connection = data;
    g_hash_table_unref(connection->statements);
    sqlite3_close(connection->handle);
    g_clear_error(&connection->failure);
    g_array_unref(connection->finished);
    g_free(connection);
}

void connection_fail(Transaction *connection)
{
    bool from_system = sqlite3_errcode(connection->handle) == SQLITE_IOERR;
    if (!connection->failure)
        error_set(&connection->failure, ERROR_JUDGE,
                  from_system ? sqlite3_system_errno(connection->handle) : 0, "the database: %s",
                  sqlite3_errmsg(connection->handle));
}

static void run_script(Transaction *connection, const char *script)
{
    if (!connection->failure && sqlite3_exec(connection->handle, script, NULL, NULL, NULL))
        connection_fail(connection);
}

static Transaction *open_connection(Database *database, const char *path, int flags, GError **error)
{
    Transaction *connection = g_new0(Transaction, 1);
    connection->database = database;
    connection->finished = g_array_new(false, false, sizeof(Finished));
    connection->statements = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, finalize);
    if (sqlite3_open_v2(path, &connection->handle, flags | SQLITE_OPEN_NOMUTEX, NULL) ||
        sqlite3_busy_timeout(connection->handle, BUSY_TIMEOUT_MS)) {
        error_set(error, ERROR_JUDGE, 0, "%s", sqlite3_errmsg(connection->handle));
        g_clear_pointer(&connection, close_connection);
    }
    return connection;
}

static bool migrate(Database *database, GError **error)
{
    Transaction *writer = database->writer;
    /* Closing must not fold the log into a file that we refuse. */
    sqlite3_db_config(writer->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    int64_t version = sql_integer(writer, "PRAGMA user_version");
    if (writer->failure)
        return fail(error, ERROR_INPUT, "%s; restore a backup", writer->failure->message);
    if (version < 0 || version > (int64_t)G_N_ELEMENTS(MIGRATIONS))
        return fail(error, ERROR_INPUT,
                    "schema version %d is newer than this judged reads (%zu); upgrade judged",
                    (int)version, G_N_ELEMENTS(MIGRATIONS));
    sqlite3_db_config(writer->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    run_script(writer, "PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON;"
                       "PRAGMA temp_store = MEMORY; PRAGMA secure_delete = OFF;"
                       "PRAGMA wal_autocheckpoint = 4000");
    g_autoptr(Transaction) transaction = transaction_begin(database, TRANSACTION_DURABLE);
    for (; version < (int64_t)G_N_ELEMENTS(MIGRATIONS); version++) {
        g_autofree char *mark = g_strdup_printf("PRAGMA user_version = %d", (int)version + 1);
        run_script(transaction, resource_get(MIGRATIONS[version])->data);
        run_script(transaction, mark);
    }
    return transaction_commit(&transaction, error);
}

Database *database_open(const char *path, GError **error)
{
    /* Counting its memory costs SQLite a lock for each allocation. Only the first call can work. */
    (void)sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    g_autoptr(Database) database = g_new(Database, 1);
    *database = (Database){ g_strdup(path), .write_lock = { LOCK_CONNECTION } };
    database->writer =
        open_connection(database, path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error);
    Transaction *reader = database->writer && migrate(database, error)
                              ? open_connection(database, path, SQLITE_OPEN_READONLY, error)
                              : NULL;
    if (!reader) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    g_queue_push_head(&database->idle_readers, reader);
    return g_steal_pointer(&database);
}

void database_close(Database *database)
{
    if (!database)
        return;
    g_queue_clear_full(&database->idle_readers, close_connection);
    g_clear_pointer(&database->writer, close_connection);
    g_free(database->path);
    g_free(database);
}

/* Runs one statement on a file as it is, without migrating it, and gives its first column. */
static GStrv query_file(const char *path, const char *sql, const char *argument, GError **error)
{
    Transaction *reader = open_connection(NULL, path, SQLITE_OPEN_READONLY, error);
    if (!reader) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    FOR_EACH_ROW (row, reader, sql, TEXT(argument))
        g_strv_builder_add(texts, row_text(row, 0));
    bool read = transaction_check(reader, error) || fail_within(error, "cannot copy %s: ", path);
    close_connection(reader);
    return read ? g_strv_builder_end(texts) : NULL;
}

GStrv database_copy(const char *from, const char *to, GError **error)
{
    g_auto(GStrv) nothing = query_file(from, "VACUUM INTO ?", to, error);
    return nothing ? query_file(to, "SELECT snapshot FROM problems WHERE snapshot IS NOT ?", NULL,
                                error)
                   : NULL;
}

void database_listen(Database *database, DatabaseListener *listener, void *data)
{
    database->listener = listener;
    database->listener_data = data;
}

static Transaction *take_idle_reader(Database *database, bool waits)
{
    WITH_LOCK(&database->readers_lock);
    while (waits && database->idle_readers.length == 0)
        lock_wait(&database->readers_lock);
    return g_queue_pop_head(&database->idle_readers);
}

/* There are as many readers as threads have read at once, so a slow query holds up no other. */
static Transaction *take_reader(Database *database)
{
    Transaction *reader = take_idle_reader(database, false);
    if (!reader)
        reader = open_connection(database, database->path, SQLITE_OPEN_READONLY, NULL);
    return reader ? reader : take_idle_reader(database, true);
}

Transaction *transaction_begin(Database *database, TransactionKind kind)
{
    Transaction *transaction = kind == TRANSACTION_READ ? take_reader(database) : database->writer;
    if (kind != TRANSACTION_READ)
        lock_take(&database->write_lock);
    if (kind != TRANSACTION_READ && kind != transaction->kind)
        run_script(transaction, kind == TRANSACTION_DURABLE ? "PRAGMA synchronous = FULL"
                                                            : "PRAGMA synchronous = NORMAL");
    transaction->kind = transaction->failure ? TRANSACTION_READ : kind;
    transaction->changes_before = sqlite3_total_changes64(transaction->handle);
    sql_run(transaction, kind == TRANSACTION_READ ? "BEGIN" : "BEGIN IMMEDIATE");
    return transaction;
}

void transaction_abandon(Transaction *transaction)
{
    Database *database = transaction->database;
    g_clear_error(&transaction->failure);
    g_array_set_size(transaction->finished, 0);
    if (!sqlite3_get_autocommit(transaction->handle))
        sql_run(transaction, "ROLLBACK"); /* If this fails, the next transaction says so. */
    if (transaction == database->writer) {
        lock_release(&database->write_lock);
        return;
    }
    WITH_LOCK(&database->readers_lock);
    g_queue_push_head(&database->idle_readers, transaction);
    lock_notify_one(&database->readers_lock);
}

bool transaction_check(const Transaction *transaction, GError **error)
{
    return !transaction->failure || fail(error, ERROR_JUDGE, "%s", transaction->failure->message);
}

bool transaction_commit(Transaction **transaction, GError **error)
{
    Transaction *ending = g_steal_pointer(transaction);
    Database *database = ending->database;
    sql_run(ending, "COMMIT");
    bool changed = sqlite3_total_changes64(ending->handle) != ending->changes_before;
    bool committed = transaction_check(ending, error);
    g_autoptr(GArray) finished = committed && changed ? g_array_copy(ending->finished) : NULL;
    transaction_abandon(ending);
    if (finished && database->listener)
        database->listener(database->listener_data, finished);
    return committed;
}

json_t *transaction_yield(Transaction **transaction, json_t *value, GError **error)
{
    if (transaction_commit(transaction, error))
        return value;
    json_decref(value);
    return NULL;
}

int64_t database_now_ms(void)
{
    return g_get_real_time() / 1000;
}
