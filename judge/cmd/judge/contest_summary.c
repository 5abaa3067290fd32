/* How a contest's settings and state are shown. */
#include "judge/base/fields.h"
#include "judge/cmd/judge/contest_actions.h"
#include "judge/cmd/judge/table.h"

static const char *status_of(const json_t *summary)
{
    bool frozen = document_flag_at(summary, "frozen");
    if (json_is_string(json_object_get(json_object_get(summary, "state"), "finalized")))
        return frozen ? "final, frozen" : "final";
    if (document_says(summary, "phase", "ended"))
        return frozen ? "ended, frozen" : "ended";
    if (document_says(summary, "phase", "running"))
        return frozen ? "running, frozen" : "running";
    return *document_string_at(summary, "start") ? "scheduled" : "not scheduled";
}

void contest_view_list(const json_t *reply)
{
    const json_t *contests = json_object_get(reply, "contests");
    Table *table = table_new("lllrl");
    FOR_EACH_ITEM (contest, contests) {
        g_autofree char *start = call_show_time(contest, "start");
        g_autofree char *duration = call_show_duration(contest, "duration");
        table_cell(table, STYLE_BOLD, "%s", document_string_at(contest, "id"));
        table_cell(table, STYLE_PLAIN, "%s", status_of(contest));
        table_cell(table, STYLE_PLAIN, "%s", start);
        table_cell(table, STYLE_PLAIN, "%s", duration);
        table_cell(table, STYLE_PLAIN, "%s", document_string_at(contest, "name"));
        table_end_row(table);
    }
    table_print(table);
    if (json_array_size(contests) == 0)
        terminal_print(STYLE_PLAIN, "no contests yet\n");
}

/* Takes over the text, and adds nothing if it is empty. */
static void add_line(Table *table, const char *name, char *text)
{
    if (*text) {
        table_cell(table, STYLE_FAINT, "%s", name);
        table_cell(table, STYLE_PLAIN, "%s", text);
        table_end_row(table);
    }
    g_free(text);
}

static char *show_value(const json_t *value)
{
    if (json_is_boolean(value))
        return g_strdup(json_is_true(value) ? "yes" : "no");
    if (json_is_number(value))
        return document_line(value);
    GString *text = g_string_new(json_string_value(value));
    FOR_EACH_ITEM (item, value) {
        g_autofree char *shown = show_value(item);
        g_string_append_printf(text, "%s%s", item_index ? "," : "", shown);
    }
    return g_string_free(text, false);
}

/* Settings go by the names of the flags that set them. */
static void add_settings(Table *table, const json_t *summary)
{
    add_line(table, "start", call_show_time(summary, "start"));
    add_line(table, "end", call_show_time(summary, "end"));
    for (const RequestFlag *flag = SETTING_FLAGS; flag->name; flag++)
        if (flag->kind != FLAG_OFF && !g_strv_contains(NAMES("name", "start"), flag->name))
            add_line(table, flag->name,
                     flag->kind == FLAG_TIME ? call_show_time(summary, flag->key)
                     : flag->kind == FLAG_DURATION
                         ? call_show_duration(summary, flag->key)
                         : show_value(json_object_get(summary, flag->key)));
}

void contest_view_summary(const json_t *reply)
{
    terminal_cell(STYLE_BOLD, 0, document_string_at(reply, "name"));
    terminal_print(STYLE_PLAIN, " (%s): %s\n", document_string_at(reply, "id"), status_of(reply));
    Table *table = table_new("ll");
    add_settings(table, reply);
    add_line(table, "your team",
             show_value(json_object_get(json_object_get(reply, "team"), "name")));
    add_line(table, "your run ends", call_show_time(json_object_get(reply, "virtual"), "end"));
    if (document_integer_at(reply, "open_questions"))
        add_line(table, "unanswered", show_value(json_object_get(reply, "open_questions")));
    table_print(table);
    table = table_new("lll");
    FOR_EACH_ITEM (problem, json_object_get(reply, "problems")) {
        if (problem_index == 0)
            table_end_row(table);
        table_cell(table, STYLE_BOLD, "%s", document_string_at(problem, "label"));
        table_cell(table, STYLE_PLAIN, "%s", document_string_at(problem, "slug"));
        table_cell(table, STYLE_PLAIN, "%s", document_string_at(problem, "name"));
        table_end_row(table);
    }
    table_print(table);
}

void contest_view_deleted(G_GNUC_UNUSED const json_t *reply)
{
    terminal_print(STYLE_PLAIN, "Deleted. Its problems and users stay.\n");
}

void contest_view_virtual(const json_t *reply)
{
    g_autofree char *end = call_show_time(json_object_get(reply, "virtual"), "end");
    if (*end)
        terminal_print(
            STYLE_PLAIN,
            "Your run ends at %s; follow it with `judge contest scoreboard %s --virtual`\n", end,
            document_string_at(reply, "id"));
    else
        terminal_print(STYLE_PLAIN, "Your run has ended.\n");
}
