/* For the targets that choose among related parsers by the first byte. */
#pragma once

#include "judge/base/document.h"

/* A NUL follows `text`, uncounted. */
typedef bool TextParser(const char *text, size_t length);
typedef bool JsonParser(json_t *root);

/* Has one of the two functions. */
typedef struct {
    char letter;
    TextParser *text;
    JsonParser *json;
} Parser;

/* Gives the rest of the data to the parser of its first byte. A zeroed Parser ends the list. */
bool parsers_run(const Parser *parsers, const char *data, size_t length);

/* Every refusal must come with a reason, and nothing else may. Returns `accepted`. */
static inline bool explained(bool accepted, const GError *error)
{
    g_assert(accepted == (error == NULL));
    return accepted;
}

/* A file that cannot be made below `root` is left out. */
void put_file(const char *root, const char *name, const char *text, size_t length);

/* Each file starts with a line "@@ NAME", and the text before the first goes to `main_file`. */
void put_files(const char *root, const char *main_file, const char *data, size_t length);
