/* The half of report.h that reads what report_to_json() wrote, perhaps on another machine. */
#include "judge/engine/model/report.h"

#include <math.h>

#define MAX_FIGURE 1e15

static bool read_text(Node node, char **text, GError **error)
{
    return json_is_null(node.value) || node_string(node, text, error);
}

static bool read_figure(Node object, const char *key, double scale, int64_t *out, GError **error)
{
    double value = 0;
    bool read = node_number(node_key(object, key), 0, MAX_FIGURE, &value, error);
    *out = llround(value * scale);
    return read;
}

static bool read_measurement(Node node, Measurement *measurement, GError **error)
{
    return read_figure(node, "time_ms", 1000, &measurement->cpu_us, error) &&
           read_figure(node, "wall_ms", 1000, &measurement->wall_us, error) &&
           read_figure(node, "memory_kib", KIB, &measurement->memory_bytes, error);
}

static bool read_verdict(Node object, Verdict *verdict, GError **error)
{
    Node node = node_key(object, "verdict");
    int index = VERDICT_JE;
    bool read = node_require(node, error) && node_choice(node, VERDICT_NAMES, &index, error);
    *verdict = (Verdict)index;
    return read;
}

static bool read_scores(Node node, double *score, double *max_score, GError **error)
{
    return node_require(node_key(node, "score"), error) &&
           node_require(node_key(node, "max_score"), error) &&
           node_number(node_key(node, "score"), 0, MAX_FIGURE, score, error) &&
           node_number(node_key(node, "max_score"), 0, MAX_FIGURE, max_score, error);
}

static json_t *read_ending(const json_t *test)
{
    json_t *ending = json_object_get(test, "stdout") ? json_object() : NULL;
    for (const char *const *key =
             NAMES("stdout", "stdout_base64", "stderr", "stderr_base64", "exit_code", "signal");
         ending && *key; key++)
        if (json_object_get(test, *key))
            json_object_set(ending, *key, json_object_get(test, *key));
    return ending;
}

CaseResult *case_result_from_json(Node node, GError **error)
{
    g_autoptr(CaseResult) result = g_new0(CaseResult, 1);
    result->name = g_strdup("");
    result->detail = json_incref(json_object_get(node.value, "detail"));
    result->ending = read_ending(node.value);
    Node attempts = node_key(node, "attempts");
    result->attempt_count = MIN(json_array_size(attempts.value), MAX_ATTEMPTS);
    for (size_t i = 0; i < result->attempt_count; i++)
        if (!read_measurement(node_item(attempts, i), &result->attempts[i], error))
            return NULL;
    bool read = read_verdict(node, &result->verdict, error) &&
                node_string(node_key(node, "name"), &result->name, error) &&
                node_boolean(node_key(node, "sample"), &result->sample, error) &&
                node_boolean(node_key(node, "warm"), &result->warm, error) &&
                node_number(node_key(node, "fraction"), 0, MAX_FIGURE, &result->fraction, error) &&
                read_measurement(node, &result->best, error) &&
                read_text(node_key(node, "message"), &result->message, error) &&
                read_text(node_key(node, "hint"), &result->hint, error);
    return read ? g_steal_pointer(&result) : NULL;
}

static bool read_lists(Report *report, Node tests, Node groups, GError **error)
{
    if (!node_require(tests, error) || !node_array(tests, error) || !node_array(groups, error))
        return false;
    for (size_t i = 0; i < json_array_size(tests.value); i++) {
        CaseResult *result = case_result_from_json(node_item(tests, i), error);
        if (!result)
            return false;
        g_ptr_array_add(report->cases, result);
    }
    for (size_t i = 0; i < json_array_size(groups.value); i++) {
        Node node = node_item(groups, i);
        GroupResult *group = g_new0(GroupResult, 1);
        group->name = g_strdup("");
        g_ptr_array_add(report->groups, group);
        if (!node_string(node_key(node, "name"), &group->name, error) ||
            !node_boolean(node_key(node, "skipped"), &group->skipped, error) ||
            !node_string(node_key(node, "worst_test"), &group->worst_test, error) ||
            !read_verdict(node, &group->verdict, error) ||
            !read_scores(node, &group->score, &group->max_score, error))
            return false;
    }
    return true;
}

static bool read_limits(Node node, Limits *limits, GError **error)
{
    return read_figure(node, "time_ms", 1, &limits->time_ms, error) &&
           read_figure(node, "memory_mib", 1, &limits->memory_mib, error) &&
           read_figure(node, "output_mib", 1, &limits->output_mib, error);
}

Report *report_from_json(Node node, GError **error)
{
    g_autoptr(Report) report = report_new(NULL, NULL);
    Node compile = node_key(node, "compile");
    int64_t source_bytes = 0, test_count = 0;
    bool read =
        node_format(node, REPORT_FORMAT, error) && read_verdict(node, &report->verdict, error) &&
        read_scores(node, &report->score, &report->max_score, error) &&
        read_measurement(node, &report->worst, error) &&
        read_text(node_key(node, "problem"), &report->problem, error) &&
        read_text(node_key(node, "language"), &report->language, error) &&
        read_text(node_key(node, "isolation"), &report->isolation, error) &&
        read_text(node_key(node, "message"), &report->message, error) &&
        read_text(node_key(node, "revision"), &report->revision, error) &&
        read_figure(node, "source_bytes", 1, &source_bytes, error) &&
        read_figure(node, "test_count", 1, &test_count, error) &&
        read_limits(node_key(node, "limits"), &report->limits, error) &&
        node_number(node_key(node, "time_factor"), 0, MAX_FIGURE, &report->time_factor, error) &&
        node_boolean(node_key(compile, "cached"), &report->compile_cached, error) &&
        read_figure(compile, "time_ms", 1000, &report->compile_us, error) &&
        read_text(node_key(compile, "log"), &report->compile_log, error) &&
        read_lists(report, node_key(node, "tests"), node_key(node, "groups"), error);
    report->source_bytes = (size_t)source_bytes;
    report->test_count = (size_t)test_count;
    return read ? g_steal_pointer(&report) : NULL;
}
