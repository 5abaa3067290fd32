/* Written as text, because a tree of JSON for each cell of a large board is several times slower.
 */
#include "judge/contest/row_text.h"

#include "judge/base/fields.h"
#include "judge/base/list.h"

/* `opening` is whatever comes before the value, such as `,"time":`. No value is negative. */
static void add_integer(GString *text, const char *opening, int64_t value)
{
    char digits[24];
    char *start = digits + sizeof digits;
    for (uint64_t rest = (uint64_t)value; rest || start == digits + sizeof digits; rest /= 10)
        *--start = (char)('0' + rest % 10);
    g_string_append_len(g_string_append(text, opening), start, digits + sizeof digits - start);
}

void score_append(GString *text, double score)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (score >= 0 && score <= INT32_MAX && score == (int32_t)score)
        add_integer(text, "", (int32_t)score);
    else
        g_string_append(text, g_ascii_formatd(digits, sizeof digits, "%.12g", score));
}

static void add_string(GString *text, const char *opening, const char *value)
{
    g_string_append(text, opening);
    if (contest_id_is_valid(value)) { /* nothing to escape */
        g_string_append_c(g_string_append(g_string_append_c(text, '"'), value), '"');
        return;
    }
    g_autoptr(json_t) string = document_text(value);
    g_autofree char *quoted = document_line(string);
    g_string_append(text, quoted);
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

void row_append_rank(GString *text, size_t rank)
{
    add_integer(text, "{\"rank\":", (int64_t)rank);
    g_string_append_c(text, ',');
}

void row_append(GString *text, const TeamRow *row, RowForm form, const Team *const *first)
{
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
    g_string_append(text, "]}");
}
