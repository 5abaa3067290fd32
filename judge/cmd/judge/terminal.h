/* Everything that the command line prints goes through here, so that users' text cannot act on
 * the terminal. Callers take turns; nothing here locks. */
#pragma once

#include "judge/base/document.h"
#include "judge/engine/model/verdict.h"

typedef enum {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_FAINT,
    STYLE_GOOD,
    STYLE_BAD,
    STYLE_WARN,
    STYLE_MARK
} Style;

/* Decides on colour and live progress, and makes SIGBUS a judge error. With `json`, stdout gets
 * terminal_json() alone. */
void terminal_init(bool json);

Style terminal_verdict_style(Verdict verdict);

void terminal_print(Style style, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Pads to `width` columns; a negative width pads on the left. */
void terminal_cell(Style style, int width, const char *text);
int terminal_width_of(const char *text);

/* Prints each line of `text` indented. */
void terminal_block(Style style, int indent, const char *text);

/* A line on a terminal that the next output replaces; nothing in a pipe. */
void terminal_progress(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* "judge: ..." on stderr. */
void terminal_complain(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* A file for another program. Only a terminal gets it with its control characters spelled out. */
void terminal_file(GBytes *file);

/* Takes over the document. */
void terminal_json(json_t *document);

/* Removes the progress line and flushes. False if output was lost. */
bool terminal_flush(void);
