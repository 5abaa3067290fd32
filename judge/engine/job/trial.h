/* A problem cut down to what a contestant may run freely: its samples, or an input of their own. */
#pragma once

#include "judge/engine/model/revision.h"

enum { TRIAL_MAX_SAMPLES = 20, TRIAL_SHOWN_BYTES = 64 * KIB };

typedef struct Trial Trial;

/* With `input` NULL, it has the samples. It borrows from `whole`. Errors are ERROR_INPUT. */
Trial *trial_new(const Revision *whole, GBytes *input, GError **error);
void trial_free(Trial *trial);

const Revision *trial_revision(const Trial *trial);
