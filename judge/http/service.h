/* What the routes work with. All of it is borrowed, and safe to use from any thread. */
#pragma once

#include "judge/http/metrics.h"
#include "judge/http/round.h"

typedef struct Hub Hub;

typedef struct {
    Database *database;
    const GPtrArray *languages;
    const Round *round;     /* NULL: everything is open for practice */
    const char *public_url; /* how people reach the page */
    Hub *hub;
    Metrics *metrics;

    /* Brings a problem's row up to date with the workspace. It takes any name, and maybe long. */
    void (*reread)(void *catalog, const char *slug, bool even_if_unchanged);
    void *catalog;
} Service;
