#include "judge/authoring/bench/page.h"

#include "judge/authoring/bench/findings.h"
#include "judge/base/list.h"
#include "judge/base/resource.h"
#include "judge/base/text.h"

#include <math.h>

/* A plot's box, in SVG units. */
enum { WIDTH = 900, LEFT = 64, RIGHT = 890, TOP = 14, BOTTOM = 174, HEIGHT = 262 };
enum { MAX_LABELS = 64, LABEL_BYTES = 18, MAX_BAR_WIDTH = 40 };

/* Markup from a literal format; every argument is escaped. */
G_GNUC_PRINTF(2, 3) static void add(GString *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(page, markup);
}

/* Times run from a millisecond to many seconds, so the scale is logarithmic. */
typedef struct {
    double low_ms, high_ms, limit_ms;
    size_t test_count;
} Scale;

static double height_of(const Scale *scale, double ms)
{
    double share =
        log(MAX(ms, scale->low_ms) / scale->low_ms) / log(scale->high_ms / scale->low_ms);
    return BOTTOM - share * (BOTTOM - TOP);
}

static Scale choose_scale(const json_t *problem)
{
    double limit_ms = document_number_at(problem, "time_limit_ms");
    Scale scale = { 0.1, limit_ms * 1.5, limit_ms, 1 };
    FOR_EACH_ITEM (solution, json_object_get(problem, "solutions")) {
        scale.high_ms = MAX(scale.high_ms, document_number_at(solution, "max_ms") * 1.2);
        scale.test_count =
            MAX(scale.test_count, json_array_size(json_object_get(solution, "tests")));
    }
    return scale;
}

static void add_axis(GString *page, const Scale *scale)
{
    for (int power = -1; pow(10, power) <= scale->high_ms; power++) {
        double ms = pow(10, power);
        double y = height_of(scale, ms);
        add(page, "<line class=\"grid\" x1=\"%d\" x2=\"%d\" y1=\"%.1f\" y2=\"%.1f\"/>", LEFT, RIGHT,
            y, y);
        add(page, "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%g %s</text>\n", LEFT - 8, y + 4,
            ms < 1000 ? ms : ms / 1000, ms < 1000 ? "ms" : "s");
    }
}

static void add_bar(GString *page, const Scale *scale, size_t index, const json_t *test)
{
    double step = MIN((double)(RIGHT - LEFT) / (double)scale->test_count, MAX_BAR_WIDTH);
    double x = LEFT + step * (double)index;
    double y = height_of(scale, document_number_at(test, "time_ms"));
    const char *name = document_string_at(test, "name");
    const char *verdict = document_string_at(test, "verdict");
    g_autofree char *time = text_duration(document_number_at(test, "time_ms"));
    g_autofree char *label = text_shortened(name, strlen(name), LABEL_BYTES);
    add(page,
        "<rect class=\"bar %s\" x=\"%.2f\" y=\"%.1f\" width=\"%.2f\" height=\"%.1f\"><title>%s: "
        "%s, %s</title></rect>",
        verdict, x + step * 0.1, y, step * 0.8, BOTTOM - y, name, time, verdict);
    if (index % ((scale->test_count + MAX_LABELS - 1) / MAX_LABELS) == 0)
        add(page,
            "<text class=\"name\" text-anchor=\"end\" transform=\"translate(%.1f %d) "
            "rotate(-50)\">%s</text>\n",
            x + step / 2 + 3, BOTTOM + 10, label);
}

static void add_plot(GString *page, const Scale *scale, const json_t *solution)
{
    const char *file = document_string_at(solution, "file");
    const char *verdict = document_string_at(solution, "verdict");
    add(page, "<h3>%s <span class=\"verdict %s\">%s</span></h3>\n", file, verdict, verdict);
    add(page,
        "<div class=\"wide\" tabindex=\"0\"><svg viewBox=\"0 0 %d %d\" role=\"img\" "
        "aria-label=\"Time for each test of %s\">\n",
        WIDTH, HEIGHT, file);
    add_axis(page, scale);
    FOR_EACH_ITEM (test, json_object_get(solution, "tests"))
        add_bar(page, scale, test_index, test);
    double y = height_of(scale, scale->limit_ms);
    add(page, "<line class=\"limit\" x1=\"%d\" x2=\"%d\" y1=\"%.1f\" y2=\"%.1f\"/>", LEFT, RIGHT, y,
        y);
    add(page,
        "<text class=\"limit\" x=\"%d\" y=\"%.1f\" text-anchor=\"end\">limit %.0f "
        "ms</text></svg></div>\n",
        RIGHT, y - 5, scale->limit_ms);
}

static void add_row(GString *page, const json_t *solution)
{
    const char *verdict = document_string_at(solution, "verdict");
    add(page,
        "<tr><th scope=\"row\">%s<td><span class=\"verdict %s\">%s</span><td class=\"extra\">%s",
        document_string_at(solution, "file"), verdict, verdict,
        document_string_at(solution, "worst_test"));
    if (document_number_at(solution, "runs") == 0) {
        add(page, "<td class=\"extra\"><td><td class=\"extra\" colspan=\"2\"><td>\n");
        return;
    }
    const char *bound = document_flag_at(solution, "cut_off") ? "> " : "";
    for (const char *const *key = NAMES("min_ms", "median_ms", "max_ms"); *key; key++) {
        g_autofree char *time = text_duration(document_number_at(solution, *key));
        add(page, "<td class=\"number%s\">%s%s", g_str_equal(*key, "median_ms") ? "" : " extra",
            bound, time);
    }
    g_autofree char *memory = text_size(document_integer_at(solution, "memory_kib") * KIB);
    double percent = 100 * document_number_at(solution, "limit_fraction");
    g_autofree char *share = g_strdup_printf("%.*f%%", percent < 1 ? 2 : 1, percent);
    add(page,
        "<td class=\"number extra\">%s<td class=\"number\">%s%s"
        "<span class=\"share\"><span class=\"%s\" style=\"width:%.1f%%\"></span></span>\n",
        memory, bound, share, verdict, MIN(percent, 100));
}

static double share_of(const json_t *solution)
{
    return document_number_at(solution, "runs") > 0 ? document_number_at(solution, "limit_fraction")
                                                    : INFINITY;
}

static int by_share(gconstpointer left, gconstpointer right)
{
    double a = share_of(*(json_t *const *)left);
    double b = share_of(*(json_t *const *)right);
    return (a > b) - (a < b);
}

static void add_problem(GString *page, const json_t *problem)
{
    g_autoptr(GPtrArray) solutions = g_ptr_array_new();
    FOR_EACH_ITEM (entry, json_object_get(problem, "solutions"))
        g_ptr_array_add(solutions, entry);
    g_ptr_array_sort(solutions, by_share);
    add(page, "<h2>%s <small>%s, %.0f ms</small></h2>\n", document_string_at(problem, "title"),
        document_string_at(problem, "problem"), document_number_at(problem, "time_limit_ms"));
    add(page, "<table><thead><tr><th>Solution<th>Verdict<th class=\"extra\">Worst test"
              "<th class=\"number extra\">Minimum<th class=\"number\">Median"
              "<th class=\"number extra\">Maximum<th class=\"number extra\">Memory"
              "<th class=\"number\">Share of the limit<tbody>\n");
    FOR_EACH (const json_t *, entry, solutions)
        add_row(page, entry);
    add(page, "</table><ul>\n");
    g_auto(GStrv) remarks = findings_remarks(problem);
    for (char **remark = remarks; *remark; remark++)
        add(page, "<li>%s\n", *remark);
    add(page, "</ul>\n");
    Scale scale = choose_scale(problem);
    FOR_EACH (const json_t *, entry, solutions)
        if (document_number_at(entry, "runs") > 0)
            add_plot(page, &scale, entry);
}

char *page_render(const json_t *problems)
{
    GString *page = g_string_new(resource_get("authoring/bench/page.html")->data);
    FOR_EACH_ITEM (problem, problems)
        add_problem(page, problem);
    return g_string_free(g_string_append(page, "</main></html>\n"), false);
}
