/* Finds out what works on this machine. */
#pragma once

#include "judge/engine/run/engine.h"

/*
 * {"ok", "sandbox": {"level", "leaks", "advice", "error"}, "cache", "languages": [{"name", "title",
 * "status", "self_tested", "path", "version", "error"}]}, where a status is "ok", "missing" or
 * "broken". A missing language leaves "ok" true. NULL means ERROR_CANCELLED.
 */
json_t *doctor_examine(Engine *engine, GError **error);
