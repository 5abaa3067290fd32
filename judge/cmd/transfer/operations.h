/* One function for each row of the table in main.c: a JSON request in, a JSON reply out. */
#pragma once

#include "judge/base/document.h"

/* {"url", "method", "headers": [LINE], "body"} gives {"status", "body"}, where both bodies are
 * JSON, and the reply's is absent if it was not. With "wants_file", it also comes in base64, as
 * "file". ERROR_JUDGE means that no reply came. */
json_t *transfer_http(const json_t *request, GError **error);

/* {"url", "headers"} posts each line that comes on TRANSFER_LINES_FD, and prints the line
 * "STATUS BODY" for it, or "0 CAUSE" if no reply came. */
enum { TRANSFER_LINES_FD = 3 };
json_t *transfer_relay(const json_t *request, GError **error);

/* {"archive", "folder"}, both escaped as in a URL, gives {}. Unzipping also takes
 * "max_mib" and "max_entries", in place of the limits for a package, and "no_links". */
json_t *transfer_unzip(const json_t *request, GError **error);
json_t *transfer_zip(const json_t *request, GError **error);

/* {"name", "text"} gives {"document"}. */
json_t *transfer_toml(const json_t *request, GError **error);

/* {"text", "title", "pictures": [NAME]} gives {"html", "latex"}. */
json_t *transfer_markdown(const json_t *request, GError **error);

/* {"port"} prints the line {"port"}, then {"task"} or {"refused"} for each POST, until nobody
 * reads stdout any more. */
json_t *transfer_listen(const json_t *request, GError **error);
