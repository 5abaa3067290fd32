#include "judge/service/contest/password.h"

#include "judge/base/file.h"
#include "judge/base/threads.h"

#include <sodium.h>

/* The least that OWASP advises, since a whole hall signs in within a minute. */
enum { PASSES = 3, MEMORY_BYTES = 12 * MIB };
enum { LETTERS = 12, HASHING_THREADS = 4 };

char *password_new(void)
{
    static const char alphabet[] = "abcdefghjkmnpqrstuvwxyz23456789";
    char *password = g_malloc0(LETTERS + 1);
    for (int i = 0; i < LETTERS; i++)
        password[i] = alphabet[randombytes_uniform(sizeof alphabet - 1)];
    return password;
}

char *password_hash(const char *password, GError **error)
{
    char hash[crypto_pwhash_STRBYTES];
    if (strlen(password) > MAX_PASSWORD_BYTES)
        return fail_null(error, ERROR_INPUT, "a password may have at most %d bytes",
                         MAX_PASSWORD_BYTES);
    if (crypto_pwhash_str(hash, password, strlen(password), PASSES, MEMORY_BYTES) != 0)
        return fail_null(error, ERROR_JUDGE, "there is not enough memory to hash a password");
    return g_strdup(hash);
}

bool password_matches(const char *password, const char *hash)
{
    return crypto_pwhash_str_verify(hash, password, strlen(password)) == 0;
}

typedef struct {
    const char *password;
    char *hash;
    GError *error;
} Hashing;

static void hash_one(void *data)
{
    Hashing *hashing = data;
    thread_step_back();
    hashing->hash = password_hash(hashing->password, &hashing->error);
}

GStrv password_hash_all(const char *const *passwords, GError **error)
{
    guint count = g_strv_length((char **)passwords);
    g_autofree Hashing *hashings = g_new0(Hashing, count);
    Pool pool = { 0 };
    g_autoptr(GError) fault = NULL;
    bool started = pool_start(&pool, "hashes", HASHING_THREADS, hash_one, &fault);
    for (guint i = 0; started && i < count; i++)
        if (*(hashings[i].password = passwords[i]))
            pool_push(&pool, &hashings[i], G_MAXUINT);
    pool_stop(&pool);
    g_auto(GStrv) hashes = g_new0(char *, count + 1);
    for (guint i = 0; i < count; i++) {
        hashes[i] = hashings[i].hash ? hashings[i].hash : g_strdup("");
        if (!fault)
            fault = g_steal_pointer(&hashings[i].error);
        g_clear_error(&hashings[i].error);
    }
    if (!fault)
        return g_steal_pointer(&hashes);
    g_propagate_error(error, g_steal_pointer(&fault));
    return NULL;
}
