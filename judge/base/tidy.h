/* Undoes what editors do to text: byte order marks, line ends and a missing final newline. */
#pragma once

#include "judge/base/content.h"

/* Leaves plain UTF-8: drops a byte order mark, converts the UTF-16 that one declares, and turns
 * CR into LF in a file that has only those. CRLF stays. */
bool tidy_decode(Content *content, const char *name, GError **error);

/* content_from_file(), then tidy_decode() unless `binary`. */
bool tidy_open(Content *content, const char *path, bool binary, GError **error);

#define TIDY_UTF8_MARK "\xEF\xBB\xBF"

/* The length of that mark if the text starts with it, else 0. */
size_t tidy_mark_length(const char *text, size_t length);

bool tidy_has_byte_order_mark(const Content *content);
void tidy_skip_utf8_mark(Content *content);

/* Gives decoded content to `sink` in pieces, with LF line ends and a final newline, or unchanged
 * if `binary`. Stops when the sink returns false. */
typedef bool TidySink(const char *data, size_t length, void *target);
bool tidy_stream(const Content *content, bool binary, TidySink *sink, void *target);
bool tidy_write(const Content *content, bool binary, int fd); /* sets errno */

/* Both steps at once, for text that fits in memory. A NUL follows the result, uncounted. */
GBytes *tidy_bytes(GBytes *bytes, const char *name, GError **error);
GBytes *tidy_read(const char *path, size_t max_bytes, GError **error);
