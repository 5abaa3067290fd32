/* What the server refuses past; docs/api.md states each. */
#pragma once

#include "judge/bulk/job.h"

enum {
    MAX_SOURCE_BYTES = 1 * MIB,
    MAX_OUTPUTS_BYTES = 5 * MIB, /* in base64, this still fits a request */
    MAX_INPUT_BYTES = 4 * MIB,
    MAX_JSON_DEPTH = 16,
    MAX_WAITING_JOBS = 120, /* of one user */
    RUNS_AT_ONCE = 10, /* trial runs that a user may make in a row; then one in each interval */
    RUN_INTERVAL_SECONDS = 6,
    MAX_USERS_AT_ONCE = 1000,
    MAX_QUESTIONS = 500, /* of one team in one contest */
    MAX_MESSAGE_TEXT_BYTES = 16 * KIB,
    MAX_KEY_BYTES = 200,
    DEFAULT_PAGE_ROWS = 50,
    MAX_PAGE_ROWS = 1000,
    MAX_CONNECTIONS = 16384,
    MAX_ANONYMOUS = 4096,        /* connections that have not shown a token */
    MAX_SLEEPERS = 1024,         /* one user's event streams and waiting requests */
    CONNECTION_BYTES = 16 * KIB, /* the buffer of each, which must hold a request's headers */
    IDLE_SECONDS = 30,
};

typedef struct {
    int body_mib;
    int uploading_mib; /* in all of one token's unanswered requests */
    int json_values;
} BodyLimits;

/* A worker's result may hold 100,000 tests, or a challenge's answer. */
static const BodyLimits USER_LIMITS = { 8, 32, 10000 };
static const BodyLimits WORKER_LIMITS = { 64, 256, 4000000 };

/* A recorded contest may have a few hundred thousand objects. */
static const BodyLimits CONTEST_LIMITS = { 64, 128, 8000000 };

/* A job of our own format has the bounds of verbatim.h in place of this count of values. */
static const BodyLimits GRADER_LIMITS = { BULK_MAX_JOB_BYTES / MIB, 2 * (BULK_MAX_JOB_BYTES / MIB),
                                          10000 };
