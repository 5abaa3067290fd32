#include "judge/service/http/guesses.h"

#include "judge/base/digest.h"

#include <netdb.h>
#include <netinet/in.h>

enum { SWEEP_EVERY = 4096 };
static const int64_t PAUSE_US = (int64_t)GUESS_PAUSE_SECONDS * G_USEC_PER_SEC;

static void prepare(Guesses *guesses)
{
    if (guesses->right)
        return;
    randombytes_buf(guesses->key, sizeof guesses->key);
    guesses->right = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    guesses->wrong = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static char *name_guesser(Guess guess)
{
    char host[NI_MAXHOST] = "";
    socklen_t length = guess.from && guess.from->sa_family == AF_INET6 ? sizeof(struct sockaddr_in6)
                                                                       : sizeof(struct sockaddr_in);
    if (guess.from && getnameinfo(guess.from, length, host, sizeof host, NULL, 0, NI_NUMERICHOST))
        host[0] = '\0';
    return g_strdup_printf("%" G_GINT64_FORMAT " %s", guess.user, host);
}

static Digest fingerprint(const Guesses *guesses, Guess guess)
{
    Hasher hasher;
    hasher_init(&hasher);
    hasher_add(&hasher, guesses->key, sizeof guesses->key);
    hasher_add_text(&hasher, guess.hash);
    hasher_add_text(&hasher, guess.password);
    return hasher_finish(&hasher);
}

bool guesses_allow(Guesses *guesses, Guess guess)
{
    g_autofree char *guesser = name_guesser(guess);
    WITH_LOCK(&guesses->lock);
    prepare(guesses);
    const int64_t *forgiven_us = g_hash_table_lookup(guesses->wrong, guesser);
    return !forgiven_us || *forgiven_us - g_get_monotonic_time() <= (FREE_GUESSES - 1) * PAUSE_US;
}

bool guesses_know(Guesses *guesses, Guess guess)
{
    WITH_LOCK(&guesses->lock);
    prepare(guesses);
    Digest given = fingerprint(guesses, guess);
    const Digest *right = g_hash_table_lookup(guesses->right, GSIZE_TO_POINTER(guess.user));
    return right && sodium_memcmp(right, &given, sizeof given) == 0;
}

static gboolean is_forgiven(G_GNUC_UNUSED void *guesser, void *forgiven_us, void *now_us)
{
    return *(int64_t *)forgiven_us <= *(int64_t *)now_us;
}

void guesses_note(Guesses *guesses, Guess guess, bool right)
{
    WITH_LOCK(&guesses->lock);
    prepare(guesses);
    if (right) {
        Digest digest = fingerprint(guesses, guess);
        g_hash_table_insert(guesses->right, GSIZE_TO_POINTER(guess.user),
                            g_memdup2(&digest, sizeof digest));
        return;
    }
    char *guesser = name_guesser(guess);
    int64_t now_us = g_get_monotonic_time();
    const int64_t *earlier_us = g_hash_table_lookup(guesses->wrong, guesser);
    int64_t forgiven_us = MAX(earlier_us ? *earlier_us : 0, now_us) + PAUSE_US;
    if (g_hash_table_insert(guesses->wrong, guesser, g_memdup2(&forgiven_us, sizeof forgiven_us)) &&
        g_hash_table_size(guesses->wrong) % SWEEP_EVERY == 0)
        g_hash_table_foreach_remove(guesses->wrong, is_forgiven, &now_us);
}

void guesses_clear(Guesses *guesses)
{
    g_clear_pointer(&guesses->right, g_hash_table_unref);
    g_clear_pointer(&guesses->wrong, g_hash_table_unref);
}
