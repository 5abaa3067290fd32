/* What the routes work with. All of it is borrowed, and safe to use from any thread. */
#pragma once

#include "judge/queue/database.h"

typedef struct {
    Database *database;
    const GPtrArray *languages;
} Service;
