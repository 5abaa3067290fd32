#include "judge/cmd/judge/report_view.h"

#include "judge/base/text.h"
#include "judge/cmd/judge/terminal.h"
#include "judge/engine/model/naming.h"

enum { MAX_LOG_LINES = 60 };

static Verdict verdict_of(const json_t *object)
{
    return verdict_from_name(document_string_at(object, "verdict"));
}

void report_view_test(const json_t *test, int name_width)
{
    Verdict verdict = verdict_of(test);
    g_autofree char *time = text_duration(document_number_at(test, "time_ms"));
    g_autofree char *memory = text_size(document_integer_at(test, "memory_kib") * KIB);
    terminal_print(STYLE_PLAIN, "  ");
    terminal_cell(STYLE_PLAIN, name_width + 2, document_string_at(test, "name"));
    terminal_cell(terminal_verdict_style(verdict), 3, VERDICT_NAMES[verdict]);
    if (!json_is_null(json_object_get(test, "time_ms"))) {
        terminal_cell(STYLE_PLAIN, -10, time);
        terminal_cell(STYLE_PLAIN, -11, memory);
    }
    double fraction = document_number_at(test, "fraction");
    if (verdict == VERDICT_AC && json_object_get(test, "fraction") && fraction < 1)
        terminal_print(STYLE_WARN, "  %.4g%% of the points", 100 * fraction);
    FOR_EACH_ITEM (attempt, json_object_get(test, "attempts"))
        terminal_print(STYLE_FAINT, "%s%.1f ms", attempt_index ? ", " : "  attempts: ",
                       document_number_at(attempt, "time_ms"));
    if (verdict != VERDICT_AC && *document_string_at(test, "message"))
        terminal_print(STYLE_PLAIN, "  %s", document_string_at(test, "message"));
    terminal_print(STYLE_PLAIN, "\n");
}

static void print_line(const json_t *line, int number_width)
{
    terminal_print(STYLE_FAINT, "  %*.0f | ", number_width, document_number_at(line, "line"));
    terminal_print(STYLE_PLAIN, "%s", document_string_at(line, "text"));
    terminal_print(STYLE_MARK, "%s", document_string_at(line, "marked"));
    terminal_print(STYLE_PLAIN, "%s\n", document_string_at(line, "rest"));
    if (!json_object_get(line, "marked"))
        return;
    int width = terminal_width_of(document_string_at(line, "marked"));
    g_autofree char *carets = g_strnfill((size_t)MAX(width, 1), '^');
    terminal_print(STYLE_FAINT, "  %*s | ", number_width, "");
    terminal_print(STYLE_BAD, "%*s%s", terminal_width_of(document_string_at(line, "text")), "",
                   carets);
    terminal_print(STYLE_PLAIN, "\n");
}

static void print_excerpt(const char *title, const json_t *lines)
{
    if (!json_is_array(lines))
        return;
    terminal_print(STYLE_BOLD, "%s", title);
    terminal_print(STYLE_PLAIN, "%s\n", json_array_size(lines) ? "" : " (empty)");
    const json_t *last = json_array_get(lines, json_array_size(lines) - 1);
    int number_width = MAX(g_snprintf(NULL, 0, "%.0f", document_number_at(last, "line")), 3);
    double previous = 0;
    FOR_EACH_ITEM (line, lines) {
        if (document_number_at(line, "line") > previous + 1)
            terminal_print(STYLE_FAINT, "  %*s\n", number_width, "...");
        previous = document_number_at(line, "line");
        print_line(line, number_width);
    }
}

static void print_text(const char *title, const char *text)
{
    if (!*text)
        return;
    terminal_print(STYLE_BOLD, "%s", title);
    terminal_print(STYLE_PLAIN, "\n");
    terminal_block(STYLE_PLAIN, 2, text);
}

void report_view_detail(const json_t *detail)
{
    print_excerpt("input", json_object_get(detail, "input"));
    print_excerpt("expected", json_object_get(detail, "expected"));
    print_excerpt("output", json_object_get(detail, "output"));
    print_text("full output", document_string_at(detail, "stdout"));
    print_text("stderr", document_string_at(detail, "stderr"));
}

static const json_t *first_failure(const json_t *report)
{
    FOR_EACH_ITEM (test, json_object_get(report, "tests"))
        if (verdict_of(test) != VERDICT_AC)
            return test;
    return NULL;
}

char *report_view_rename(const char *messages, const char *file)
{
    g_autofree char *name = file ? g_path_get_basename(file) : NULL;
    return file ? naming_replace(messages, name, file) : g_strdup(messages);
}

static void print_log(const json_t *report, const char *file)
{
    g_autofree char *log =
        report_view_rename(document_string_at(json_object_get(report, "compile"), "log"), file);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(log), "\n", MAX_LOG_LINES + 1);
    for (int i = 0; lines[i]; i++)
        terminal_print(STYLE_PLAIN, "%s\n",
                       i < MAX_LOG_LINES ? lines[i] : "(--json gives the rest)");
}

static void print_groups(const json_t *groups)
{
    FOR_EACH_ITEM (group, groups) {
        terminal_print(STYLE_PLAIN, "%sgroup ", group_index ? "" : "\n");
        terminal_cell(STYLE_PLAIN, 12, document_string_at(group, "name"));
        terminal_print(terminal_verdict_style(verdict_of(group)), " %-3s",
                       VERDICT_NAMES[verdict_of(group)]);
        terminal_print(STYLE_PLAIN, "  %g of %g%s\n", document_number_at(group, "score"),
                       document_number_at(group, "max_score"),
                       document_flag_at(group, "skipped") ? " (skipped)" : "");
    }
}

static void print_last_line(const json_t *report, const json_t *failure)
{
    Verdict verdict = verdict_of(report);
    /* A contest's feedback may leave out tests and times. */
    size_t ran =
        json_object_get(report, "feedback") ? 0 : json_array_size(json_object_get(report, "tests"));
    terminal_print(terminal_verdict_style(verdict), "%s", VERDICT_NAMES[verdict]);
    terminal_print(STYLE_PLAIN, "  %s", verdict_meaning(verdict));
    if (failure && verdict_of(failure) == verdict)
        terminal_print(STYLE_PLAIN, " on %s", document_string_at(failure, "name"));
    else if (verdict == VERDICT_AC && !json_object_get(report, "feedback"))
        terminal_print(STYLE_PLAIN, ", %zu test%s", ran, ran == 1 ? "" : "s");
    double score = document_number_at(report, "score");
    if (json_is_number(json_object_get(report, "score")) &&
        (json_is_array(json_object_get(report, "groups")) ||
         (verdict == VERDICT_AC && score < document_number_at(report, "max_score"))))
        terminal_print(STYLE_PLAIN, ", score %g of %g", score,
                       document_number_at(report, "max_score"));
    if (ran) {
        double limit_ms = document_number_at(json_object_get(report, "limits"), "time_ms");
        g_autofree char *time = text_duration(document_number_at(report, "time_ms"));
        g_autofree char *memory = text_size(document_integer_at(report, "memory_kib") * KIB);
        terminal_print(STYLE_PLAIN, "; slowest %s of %.0f ms (%.0f%%), peak memory %s", time,
                       limit_ms, 100 * document_number_at(report, "time_ms") / MAX(limit_ms, 1),
                       memory);
        if (json_object_get(report, "time_factor"))
            terminal_print(STYLE_PLAIN, "; %s gets %g times the time limit",
                           document_string_at(report, "language"),
                           document_number_at(report, "time_factor"));
    }
    terminal_print(STYLE_PLAIN, "\n");
}

void report_view_conclusion(const json_t *report, const char *file)
{
    const json_t *failure = first_failure(report);
    const json_t *shown = failure ? failure : json_array_get(json_object_get(report, "tests"), 0);
    if (json_object_get(shown, "detail")) {
        terminal_print(STYLE_PLAIN, "\n");
        report_view_detail(json_object_get(shown, "detail"));
    }
    if (*document_string_at(failure, "hint"))
        terminal_print(STYLE_WARN, "hint: %s\n", document_string_at(failure, "hint"));
    if (verdict_of(report) == VERDICT_CE)
        print_log(report, file);
    const char *message = document_string_at(report, "message");
    if (verdict_of(report) == VERDICT_JE && *message)
        terminal_complain("%s", message);
    else
        terminal_block(STYLE_PLAIN, 0, message);
    print_groups(json_object_get(report, "groups"));
    terminal_print(STYLE_PLAIN, "\n");
    print_last_line(report, failure);
}

void report_view_whole(const json_t *report, const char *file)
{
    const json_t *tests = json_object_get(report, "tests");
    int name_width = 0;
    FOR_EACH_ITEM (test, tests)
        name_width = MAX(name_width, terminal_width_of(document_string_at(test, "name")));
    FOR_EACH_ITEM (test, tests)
        report_view_test(test, name_width);
    report_view_conclusion(report, file);
}
