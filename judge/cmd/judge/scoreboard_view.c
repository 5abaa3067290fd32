#include "judge/cmd/judge/scoreboard_view.h"

#include "judge/cmd/judge/table.h"

/* "2/45" is solved at the second try in minute 45, "3/-" is three failures, and "1?" is pending. */
static void add_cell(Table *table, const json_t *cell)
{
    g_autoptr(GString) text = g_string_new(NULL);
    double judged = document_number_at(cell, "num_judged");
    double pending = document_number_at(cell, "num_pending");
    bool solved = document_flag_at(cell, "solved");
    bool scores = json_object_get(cell, "score") != NULL;
    if (judged > 0 && scores)
        g_string_printf(text, "%.10g", document_number_at(cell, "score"));
    else if (solved)
        g_string_printf(text, "%.0f/%.0f", judged, document_number_at(cell, "time"));
    else if (judged > 0)
        g_string_printf(text, "%.0f/-", judged);
    if (document_flag_at(cell, "first"))
        g_string_prepend_c(text, '*');
    if (pending > 0)
        g_string_append_printf(text, "%s%.0f?", text->len ? "+" : "", pending);
    Style style = solved                                  ? STYLE_GOOD
                  : pending > 0                           ? STYLE_WARN
                  : document_number_at(cell, "score") > 0 ? STYLE_PLAIN
                                                          : STYLE_BAD;
    table_cell(table, text->len ? style : STYLE_FAINT, "%s", text->len ? text->str : ".");
}

static void add_figure(Table *table, Style style, const json_t *object, const char *key)
{
    if (json_is_number(json_object_get(object, key)))
        table_cell(table, style, "%.10g", document_number_at(object, key));
    else
        table_cell(table, style, "%s", "");
}

static void add_row(Table *table, const json_t *problems, const json_t *row)
{
    const json_t *score = json_object_get(row, "score");
    add_figure(table, STYLE_FAINT, row, "rank");
    table_cell(table, STYLE_BOLD, "%s", document_string_at(row, "name"));
    add_figure(table, STYLE_BOLD, score, "num_solved");
    add_figure(table, STYLE_BOLD, score, "score");
    add_figure(table, STYLE_PLAIN, score, "total_time");
    g_autoptr(json_t) cells = json_object();
    FOR_EACH_ITEM (cell, json_object_get(row, "problems"))
        json_object_set(cells, document_string_at(cell, "problem_id"), cell);
    FOR_EACH_ITEM (problem, problems)
        add_cell(table, json_object_get(cells, document_string_at(problem, "id")));
    table_end_row(table);
}

void scoreboard_view(const json_t *problems, const json_t *rows, bool frozen)
{
    if (frozen)
        terminal_print(STYLE_WARN, "The scoreboard is frozen.\n");
    if (json_array_size(rows) == 0) {
        terminal_print(STYLE_PLAIN, "nobody yet\n");
        return;
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "rank", "team", "solved", "score", "time", NULL);
    FOR_EACH_ITEM (problem, problems)
        g_strv_builder_add(builder, document_string_at(problem, "label"));
    g_auto(GStrv) names = g_strv_builder_end(builder);
    Table *table = table_new("rlrrr");
    table_heading(table, (const char *const *)names);
    FOR_EACH_ITEM (row, rows)
        add_row(table, problems, row);
    table_print(table);
}
