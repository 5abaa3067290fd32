/*
 * A FIFO between a manager and a copy of the solution. The judge holds both ends, so that no open()
 * blocks, nobody gets SIGPIPE, and the reader sees the end only when the judge lets it. Nothing
 * here depends on who writes, since older managers use each FIFO the other way round.
 */
#pragma once

#include "judge/base/file.h"

typedef struct {
    Fd read, write; /* `write` is closed once the reader may see the end */
    bool unheard;   /* its writer has filled it after the other side ended */
} Channel;

#define CHANNEL_INIT ((Channel){ -1, -1, false })
void channel_clear(Channel *channel);

bool channel_make(Channel *channel, int folder, const char *name, GError **error);

/* Another descriptor, opened with `flags`; or -1. */
int channel_reopen(const Channel *channel, int flags, GError **error);

/* Lets the reader see the end, once no program writes. */
void channel_release(Channel *channel);

/* To be called every few milliseconds. It releases a channel that its writer has closed, and wakes
 * a reader that opens a released one late. `one_sided` says that one of its programs has ended. */
bool channel_tend(Channel *channel, bool one_sided, GError **error);

/* Throws away what has been written to an unheard channel. */
bool channel_discard(Channel *channel, GError **error);
