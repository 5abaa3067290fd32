/* One function for each row of the table in main.c: a JSON request in, a JSON reply out. */
#pragma once

#include "judge/base/document.h"

/* {"url", "method", "headers": [LINE], "body"} gives {"status", "body"}, where both bodies are
 * JSON, and the reply's is absent if it was not. ERROR_JUDGE means that no reply came. */
json_t *transfer_http(const json_t *request, GError **error);
