/* What is remembered of tries at passwords: the right ones, so that their slow hash is checked
 * once, and how many were wrong. Start from zero. Any thread may call. */
#pragma once

#include "judge/base/lock.h"

#include <sys/socket.h>

/* From one address, a user has this many wrong guesses, and then one more for each pause. */
enum { FREE_GUESSES = 10, GUESS_PAUSE_SECONDS = 30 };

typedef struct {
    Lock lock;
    unsigned char key[32];
    GHashTable *right; /* user -> Digest */
    GHashTable *wrong; /* user and address -> when they are forgiven */
} Guesses;

typedef struct {
    int64_t user;
    const struct sockaddr *from; /* may be NULL */
    const char *password, *hash;
} Guess;

bool guesses_allow(Guesses *guesses, Guess guess);
bool guesses_know(Guesses *guesses, Guess guess);
void guesses_note(Guesses *guesses, Guess guess, bool right);
void guesses_clear(Guesses *guesses);
