/* What the server refuses past; docs/api.md states each. */
#pragma once

#include "judge/base/file.h"

enum {
    MAX_BODY_BYTES = 8 * MIB,
    MAX_SOURCE_BYTES = 1 * MIB,
    MAX_KEY_BYTES = 200,
    DEFAULT_PAGE_ROWS = 50,
    MAX_PAGE_ROWS = 1000,
    MAX_CONNECTIONS = 4096,
    IDLE_SECONDS = 30,
};
