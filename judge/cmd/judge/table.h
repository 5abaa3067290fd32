/* Rows of text, printed in columns that are as wide as they need to be. */
#pragma once

#include "judge/cmd/judge/terminal.h"

typedef struct Table Table;

/* `sides` has an 'l' or an 'r' for each column that is aligned on that side; any further
 * columns are aligned on the right, and always shown. */
Table *table_new(const char *sides);

/* Cells fill a row until table_end_row(). */
void table_cell(Table *table, Style style, const char *format, ...) G_GNUC_PRINTF(3, 4);
void table_end_row(Table *table);
void table_heading(Table *table, const char *const *names);

/* Leaves out the columns that are empty below their heading, and frees the table. */
void table_print(Table *table);
