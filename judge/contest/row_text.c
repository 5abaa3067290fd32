/* Written as text, because a tree of JSON for each cell of a large board is several times slower.
 */
#include "judge/contest/row_text.h"

#include "judge/base/fields.h"
#include "judge/base/list.h"

#include <inttypes.h>

void score_append(GString *text, double score)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(text, g_ascii_formatd(digits, sizeof digits, "%.12g", score));
}

/* `opening` is whatever comes before the value, such as `,"time":`. */
static void add_integer(GString *text, const char *opening, int64_t value)
{
    char digits[24];
    g_snprintf(digits, sizeof digits, "%" PRId64, value);
    g_string_append(g_string_append(text, opening), digits);
}

static void add_string(GString *text, const char *opening, const char *value)
{
    g_autoptr(json_t) string = document_text(value);
    g_autofree char *quoted = document_line(string);
    g_string_append(g_string_append(text, opening), quoted);
}

static void add_total(GString *text, const TeamRow *row, RowForm form)
{
    const ContestRule *rule = row->book->contest->rule;
    if (rule->scored)
        score_append(g_string_append(text, ",\"score\":{\"score\":"), row->total.score);
    else
        add_integer(text, ",\"score\":{\"num_solved\":", row->total.solved);
    if (!rule->scored || (rule->timed && form != ROW_PLAIN))
        add_integer(text, ",\"total_time\":", row->total.penalty_minutes);
    if (team_row_has_scored(row))
        add_integer(text, ",\"time\":", row->total.minutes);
    g_string_append_c(text, '}');
}

static void add_subtasks(GString *text, const TeamRow *row, const ContestProblem *problem)
{
    g_autoptr(GArray) scores = team_row_subtasks(row, problem);
    g_string_append(text, ",\"subtasks\":[");
    for (guint i = 0; i < scores->len; i++)
        score_append(g_string_append(text, i ? "," : ""), g_array_index(scores, double, i));
    g_string_append_c(text, ']');
}

static void add_cell(GString *text, const TeamRow *row, const ContestProblem *problem, RowForm form,
                     bool first)
{
    const Cell *cell = &row->cells[problem->column].cell;
    bool scored = row->book->contest->rule->scored;
    add_string(text, "{\"problem_id\":", problem->id);
    add_integer(text, ",\"num_judged\":", cell->judged);
    add_integer(text, ",\"num_pending\":", cell->pending);
    if (scored)
        score_append(g_string_append(text, ",\"score\":"), cell->score);
    if (!scored || form != ROW_PLAIN)
        g_string_append(text, cell->solved ? ",\"solved\":true" : ",\"solved\":false");
    if (cell->last_gain)
        add_integer(text, ",\"time\":", cell->minutes);
    if (first && form != ROW_PLAIN)
        g_string_append(text, ",\"first\":true");
    if (form == ROW_OWN)
        add_subtasks(text, row, problem);
    g_string_append_c(text, '}');
}

char *row_to_text(const TeamRow *row, RowForm form, const Team *const *first)
{
    g_autoptr(GString) text = g_string_sized_new(1024);
    add_string(text, "\"team_id\":", row->team->id);
    const char *organization = team_organization(row->team, row->book);
    if (form != ROW_PLAIN)
        add_string(text, ",\"name\":", team_shown_name(row->team));
    if (form != ROW_PLAIN && organization)
        add_string(text, ",\"organization\":", organization);
    add_total(text, row, form);
    g_string_append(text, ",\"problems\":[");
    const char *comma = "";
    FOR_EACH (const ContestProblem *, problem, row->book->problems) {
        if (form != ROW_PLAIN && !row->cells[problem->column].tried)
            continue;
        add_cell(g_string_append(text, comma), row, problem, form,
                 first[problem->column] == row->team);
        comma = ",";
    }
    /* A copy, because thousands are kept and a GString has room to spare. */
    return g_strdup(g_string_append(text, "]}")->str);
}
