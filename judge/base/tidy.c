#include "judge/base/tidy.h"

enum { PIECE_BYTES = 32 * KIB };

static bool starts_with(const Content *content, const char *prefix)
{
    return content->length >= strlen(prefix) && memcmp(content->data, prefix, strlen(prefix)) == 0;
}

static bool is_utf16(const Content *content)
{
    return starts_with(content, "\xFF\xFE") || starts_with(content, "\xFE\xFF");
}

size_t tidy_mark_length(const char *text, size_t length)
{
    const Content content = { .data = text, .length = length };
    return starts_with(&content, TIDY_UTF8_MARK) ? strlen(TIDY_UTF8_MARK) : 0;
}

bool tidy_has_byte_order_mark(const Content *content)
{
    return starts_with(content, TIDY_UTF8_MARK) || is_utf16(content);
}

void tidy_skip_utf8_mark(Content *content)
{
    size_t skipped = tidy_mark_length(content->data, content->length);
    if (skipped) {
        content->data += skipped;
        content->length -= skipped;
    }
}

static void replace_content(Content *content, char *data, size_t length)
{
    g_autoptr(GBytes) bytes = g_bytes_new_take(data, length);
    content_clear(content);
    content_from_bytes(content, bytes);
}

bool tidy_decode(Content *content, const char *name, GError **error)
{
    if (is_utf16(content)) {
        size_t length = 0;
        char *text = g_convert(content->data, (gssize)content->length, "UTF-8", "UTF-16", NULL,
                               &length, NULL);
        if (!text)
            return fail(error, ERROR_INPUT, "%s: starts as UTF-16 but is not; save it as UTF-8",
                        name);
        replace_content(content, text, length);
    }
    tidy_skip_utf8_mark(content);
    size_t length = content->length;
    if (content_find(content, 0, '\n') == length && content_find(content, 0, '\r') < length) {
        char *text = g_memdup2(content->data, length);
        for (size_t at = 0; at < length; at++)
            if (text[at] == '\r')
                text[at] = '\n';
        replace_content(content, text, length);
    }
    return true;
}

bool tidy_open(Content *content, const char *path, bool binary, GError **error)
{
    return content_from_file(content, path, error) && (binary || tidy_decode(content, path, error));
}

/* Copies a piece without the CRs that end a line or the file. Each run of CRs is looked at once,
 * however many pieces it spans: `run_end` remembers where it stops. */
static size_t drop_returns(const Content *content, size_t from, size_t to, size_t *run_end,
                           char *out)
{
    const char *data = content->data;
    size_t length = 0;
    for (size_t at = from; at < to; at++) {
        if (data[at] == '\r') {
            if (*run_end <= at)
                for (*run_end = at; *run_end < content->length && data[*run_end] == '\r';)
                    ++*run_end;
            if (*run_end == content->length || data[*run_end] == '\n')
                continue;
        }
        out[length++] = data[at];
    }
    return length;
}

bool tidy_stream(const Content *content, bool binary, TidySink *sink, void *target)
{
    char buffer[PIECE_BYTES];
    size_t run_end = 0;
    for (size_t from = 0, to; from < content->length; from = to) {
        to = MIN(from + PIECE_BYTES, content->length);
        bool clean = binary || !memchr(content->data + from, '\r', to - from);
        size_t length = clean ? to - from : drop_returns(content, from, to, &run_end, buffer);
        if (!sink(clean ? content->data + from : buffer, length, target))
            return false;
        if (to % CONTENT_WINDOW == 0)
            content_release(content, to - CONTENT_WINDOW, to);
    }
    return binary || content->length == 0 || content->data[content->length - 1] == '\n' ||
           sink("\n", 1, target);
}

static bool write_piece(const char *data, size_t length, void *fd)
{
    return fd_write(*(int *)fd, data, length);
}

bool tidy_write(const Content *content, bool binary, int fd)
{
    return tidy_stream(content, binary, write_piece, &fd);
}

static bool append(const char *data, size_t length, void *text)
{
    g_string_append_len(text, data, (gssize)length);
    return true;
}

GBytes *tidy_bytes(GBytes *bytes, const char *name, GError **error)
{
    g_auto(Content) content = { 0 };
    content_from_bytes(&content, bytes);
    if (!tidy_decode(&content, name, error))
        return NULL;
    GString *text = g_string_sized_new(content.length + 1);
    tidy_stream(&content, false, append, text);
    return g_string_free_to_bytes(text);
}

GBytes *tidy_read(const char *path, size_t max_bytes, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(path, max_bytes, error);
    return bytes ? tidy_bytes(bytes, path, error) : NULL;
}
