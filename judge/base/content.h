/* The bytes of a file of any size, read without the judge growing by that size. */
#pragma once

#include "judge/base/file.h"

#include <sys/types.h>

/* Long scans go in steps of this size and release what lies behind them. */
enum { CONTENT_WINDOW = 4 * MIB };

typedef struct {
    const char *data;
    size_t length;
    GBytes *owner;
    bool mapped;
    /* For content_check_unchanged(); `path` is NULL unless a named file is mapped. */
    char *path;
    ino_t inode;
    off_t stored_bytes;
    struct timespec modified;
} Content;

void content_clear(Content *content);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Content, content_clear)

/* A regular file is read from its start; a pipe is read to its end. */
bool content_from_fd(Content *content, int fd, const char *name, GError **error);
bool content_from_file(Content *content, const char *path, GError **error);
void content_from_bytes(Content *content, GBytes *bytes);

/* A large file is mapped, so it shows what is written to it later, and reading what was cut off
 * raises SIGBUS. Fails with ERROR_JUDGE if that has happened since content_from_file(). */
bool content_check_unchanged(const Content *content, GError **error);

/* Lets the pages between two offsets go. They can still be read, at the cost of a fault. */
void content_release(const Content *content, size_t from, size_t to);

/* The offset of the first `byte` at or after `from`, or the length if there is none. */
size_t content_find(const Content *content, size_t from, char byte);

/* The number, from 1, of the line that holds `offset`, and optionally where that line starts. */
size_t content_line_at(const Content *content, size_t offset, size_t *line_start);
