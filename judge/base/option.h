/* What the command lines of judge and judged share. */
#pragma once

#include <glib.h>

/* Rows of a GOptionEntry table. Text is taken as a file's name: any bytes, in any locale. */
#define OPTION_FLAG(name, target, help)                                                            \
    {                                                                                              \
        name, 0, 0, G_OPTION_ARG_NONE, target, help, NULL                                          \
    }
#define OPTION_LETTER(name, letter, target, value, help)                                           \
    {                                                                                              \
        name, letter, 0, G_OPTION_ARG_FILENAME, target, help, value                                \
    }
#define OPTION_TEXT(name, target, value, help) OPTION_LETTER(name, 0, target, value, help)

/* The words for g_option_context_parse_strv(), which wants a program's name first, and does not
 * know "-j4". */
GStrv option_words(const char *program, char *const *arguments);
