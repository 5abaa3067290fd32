/* What the server refuses past; docs/api.md states each. */
#pragma once

#include "judge/base/file.h"

enum {
    MAX_BODY_BYTES = 8 * MIB,
    MAX_SOURCE_BYTES = 1 * MIB,
    MAX_INPUT_BYTES = 4 * MIB,
    MAX_UPLOADING_BYTES = 32 * MIB, /* in all of one user's unanswered requests */
    MAX_JSON_DEPTH = 16,
    MAX_JSON_VALUES = 10000,
    MAX_WAITING_JOBS = 120, /* of one user */
    MAX_NAME_LETTERS = 64,
    MAX_USERS_AT_ONCE = 1000,
    MAX_KEY_BYTES = 200,
    DEFAULT_PAGE_ROWS = 50,
    MAX_PAGE_ROWS = 1000,
    MAX_CONNECTIONS = 2048,
    MAX_SLEEPERS = 1024, /* one user's event streams and waiting requests */
    IDLE_SECONDS = 30,
};
