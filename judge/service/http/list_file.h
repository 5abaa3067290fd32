/* A JSON reply that may be too large to keep in memory for each slow reader. It is written to a
 * nameless file. */
#pragma once

#include "judge/service/http/request.h"

#include <stdio.h>

/* Start from zero. */
typedef struct {
    FILE *stream;
    bool in_list;
} ListFile;

bool list_file_open(ListFile *file, GError **error);
void list_file_clear(ListFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ListFile, list_file_clear)

/* Any text; and an item of a list, after a comma if it follows another. The reply tells of a
 * failure to write. */
void list_file_write(ListFile *file, const char *text);
void list_file_add(ListFile *file, const char *item);

bool list_file_reply(ListFile *file, Request *request, GError **error);
