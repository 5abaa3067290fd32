#include "judge/cmd/judge/table.h"

typedef struct {
    char *text; /* NULL ends a row */
    Style style;
} Cell;

typedef struct {
    int width;
    bool is_used;
} Column;

struct Table {
    const char *sides;
    GArray *cells, *columns;
    guint column;
    bool in_heading;
};

Table *table_new(const char *sides)
{
    Table table = { sides, g_array_new(false, true, sizeof(Cell)),
                    g_array_new(false, true, sizeof(Column)) };
    return g_memdup2(&table, sizeof table);
}

void table_cell(Table *table, Style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Cell cell = { g_strdup_vprintf(format, arguments), style };
    va_end(arguments);
    g_array_append_val(table->cells, cell);
    g_array_set_size(table->columns, MAX(table->columns->len, table->column + 1));
    Column *column = &g_array_index(table->columns, Column, table->column++);
    column->width = MAX(column->width, terminal_width_of(cell.text));
    column->is_used |= *cell.text && (!table->in_heading || table->column > strlen(table->sides));
}

void table_end_row(Table *table)
{
    g_array_set_size(table->cells, table->cells->len + 1);
    table->column = 0;
    table->in_heading = false;
}

void table_heading(Table *table, const char *const *names)
{
    table->in_heading = true;
    for (; *names; names++)
        table_cell(table, STYLE_FAINT, "%s", *names);
    table_end_row(table);
}

void table_print(Table *table)
{
    int gap = 0; /* Owed, so that no line ends in spaces. */
    for (guint i = 0, at = 0; i < table->cells->len; i++, at++) {
        const Cell *cell = &g_array_index(table->cells, Cell, i);
        if (!cell->text) {
            terminal_print(STYLE_PLAIN, "\n");
            gap = 0;
            at = G_MAXUINT;
            continue;
        }
        const Column *column = &g_array_index(table->columns, Column, at);
        int padding = column->width - terminal_width_of(cell->text);
        bool is_left = at < strlen(table->sides) && table->sides[at] == 'l';
        if (column->is_used && *cell->text) {
            terminal_print(STYLE_PLAIN, "%*s", gap + (is_left ? 0 : padding), "");
            terminal_cell(cell->style, 0, cell->text);
            gap = 2 + (is_left ? padding : 0);
        } else if (column->is_used) {
            gap += column->width + 2;
        }
        g_free(cell->text);
    }
    g_array_unref(table->cells);
    g_array_unref(table->columns);
    g_free(table);
}
