/* Puts the daemon's parts together, runs until a signal, and takes them apart in order. */
#pragma once

#include "judge/base/error.h"

/* NULL and 0 choose the defaults. */
typedef struct {
    char *workspace, *listen, *data, *round, *public_url;
    unsigned jobs;
} DaemonOptions;

bool daemon_run(const DaemonOptions *options, GError **error);
