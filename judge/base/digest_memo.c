#include "judge/base/digest_memo.h"

/* A small file costs no more to read than to remember. */
enum { MIN_REMEMBERED_BYTES = 4 * KIB };
enum { FINE_GRAIN_US = 20000, COARSE_GRAIN_US = 2000000 };

typedef struct {
    Digest digest;
    bool used;
} Known;

struct DigestMemo {
    GHashTable *known; /* the facts of a file, as text -> Known */
};

DigestMemo *digest_memo_new(void)
{
    DigestMemo *memo = g_new(DigestMemo, 1);
    memo->known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return memo;
}

void digest_memo_free(DigestMemo *memo)
{
    g_hash_table_unref(memo->known);
    g_free(memo);
}

static gboolean is_unused(G_GNUC_UNUSED void *key, void *value, G_GNUC_UNUSED void *data)
{
    Known *known = value;
    bool unused = !known->used;
    known->used = false;
    return unused;
}

void digest_memo_prune(DigestMemo *memo)
{
    g_hash_table_foreach_remove(memo->known, is_unused, NULL);
}

bool file_has_settled(const struct stat *status)
{
    struct timespec time = status->st_ctim;
    int64_t age_us = g_get_real_time() - (time.tv_sec * G_USEC_PER_SEC + time.tv_nsec / 1000);
    return ABS(age_us) > (time.tv_nsec ? FINE_GRAIN_US : COARSE_GRAIN_US);
}

/* NULL if the file is not to be remembered. A new link changes ctime, so copies go without. */
static char *key_of(const char *path, DigestKind kind)
{
    struct stat status;
    if (stat(path, &status) < 0 || status.st_size < MIN_REMEMBERED_BYTES ||
        (kind == DIGEST_OF_ORIGINAL && !file_has_settled(&status)))
        return NULL;
    struct timespec changed = kind == DIGEST_OF_ORIGINAL ? status.st_ctim : (struct timespec){ 0 };
    return g_strdup_printf("%d %jx %jx %jx %lx.%lx %lx.%lx", kind == DIGEST_OF_TIDIED_COPY,
                           (uintmax_t)status.st_dev, (uintmax_t)status.st_ino,
                           (uintmax_t)status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                           changed.tv_sec, changed.tv_nsec);
}

static bool hash_file(const char *path, DigestKind kind, Digest *digest, GError **error)
{
    if (kind == DIGEST_OF_TIDIED_COPY)
        return digest_of_file(path, false, digest, error);
    Hasher hasher;
    hasher_init(&hasher);
    if (!file_read_pieces(path, hasher_add_piece, &hasher, error))
        return false;
    *digest = hasher_finish(&hasher);
    return true;
}

bool digest_memo_file(DigestMemo *memo, const char *path, DigestKind kind, Digest *digest,
                      GError **error)
{
    g_autofree char *key = memo ? key_of(path, kind) : NULL;
    Known *known = key && kind != DIGEST_OF_NEW_COPY ? g_hash_table_lookup(memo->known, key) : NULL;
    if (known) {
        known->used = true;
        *digest = known->digest;
        return true;
    }
    if (!hash_file(path, kind, digest, error))
        return false;
    if (key)
        g_hash_table_replace(memo->known, g_steal_pointer(&key),
                             g_memdup2(&(Known){ *digest, true }, sizeof(Known)));
    return true;
}
