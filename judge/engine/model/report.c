#include "judge/engine/model/report.h"

#include "judge/base/list.h"

void case_result_free(CaseResult *result)
{
    if (!result)
        return;
    g_free(result->name);
    g_free(result->message);
    g_free(result->hint);
    json_decref(result->detail);
    json_decref(result->ending);
    g_free(result);
}

static void free_case(void *result)
{
    case_result_free(result);
}

static void free_group(void *data)
{
    GroupResult *group = data;
    g_free(group->name);
    g_free(group->worst_test);
    g_free(group);
}

Report *report_new(const Problem *problem, const char *language)
{
    Report *report = g_new0(Report, 1);
    if (problem) {
        report->problem = g_strdup(problem->place.slug);
        report->max_score = problem_max_score(problem);
        report->limits = problem->limits;
    }
    report->time_factor = 1;
    report->language = g_strdup(language);
    report->cases = g_ptr_array_new_with_free_func(free_case);
    report->groups = g_ptr_array_new_with_free_func(free_group);
    return report;
}

void report_free(Report *report)
{
    if (!report)
        return;
    g_free(report->problem);
    g_free(report->language);
    g_free(report->isolation);
    g_free(report->worker);
    g_free(report->revision);
    g_free(report->message);
    g_free(report->compile_log);
    g_ptr_array_unref(report->cases);
    g_ptr_array_unref(report->groups);
    g_free(report);
}

void report_add_case(Report *report, CaseResult *result)
{
    Measurement *worst = &report->worst;
    worst->cpu_us = MAX(worst->cpu_us, result->best.cpu_us);
    worst->wall_us = MAX(worst->wall_us, result->best.wall_us);
    worst->memory_bytes = MAX(worst->memory_bytes, result->best.memory_bytes);
    g_ptr_array_add(report->cases, result);
}

const char *report_cause_of_fault(const Report *report)
{
    const char *cause = report->message;
    for (guint i = report->cases->len; i-- > 0;) {
        const CaseResult *result = report->cases->pdata[i];
        if (result->verdict == VERDICT_JE)
            cause = result->message;
    }
    return cause ? cause : "";
}

json_t *measurement_add_to_json(json_t *object, Measurement measurement)
{
    json_object_set_new(object, "time_ms", json_real((double)measurement.cpu_us / 1000));
    json_object_set_new(object, "wall_ms", json_real((double)measurement.wall_us / 1000));
    json_object_set_new(object, "memory_kib", json_integer(measurement.memory_bytes / KIB));
    return object;
}

static json_t *text_or_empty(const char *text)
{
    return document_text(text ? text : "");
}

json_t *case_result_to_json(const CaseResult *result)
{
    json_t *object = json_pack("{so ss sb so}", "name", document_text(result->name), "verdict",
                               VERDICT_NAMES[result->verdict], "sample", result->sample, "fraction",
                               document_number(result->fraction));
    measurement_add_to_json(object, result->best);
    json_object_set_new(object, "message", text_or_empty(result->message));
    if (result->hint)
        json_object_set_new(object, "hint", document_text(result->hint));
    if (result->warm)
        json_object_set_new(object, "warm", json_true());
    if (result->attempt_count > 1) {
        json_t *attempts = json_array();
        for (size_t i = 0; i < result->attempt_count; i++)
            json_array_append_new(attempts,
                                  measurement_add_to_json(json_object(), result->attempts[i]));
        json_object_set_new(object, "attempts", attempts);
    }
    if (result->ending)
        json_object_update(object, result->ending);
    if (result->detail)
        json_object_set(object, "detail", result->detail);
    return object;
}

static json_t *add_outcome(json_t *object, Verdict verdict, double score, double max_score)
{
    json_object_set_new(object, "verdict", json_string(VERDICT_NAMES[verdict]));
    json_object_set_new(object, "score", document_number(score));
    json_object_set_new(object, "max_score", document_number(max_score));
    return object;
}

json_t *report_to_json(const Report *report)
{
    json_t *object =
        json_pack("{si so so}", "format", REPORT_FORMAT, "problem", document_text(report->problem),
                  "language", document_text(report->language));
    add_outcome(object, report->verdict, report->score, report->max_score);
    measurement_add_to_json(object, report->worst);
    json_object_update_new(
        object,
        json_pack("{sI so ss? so sI s{sb sf so}}", "source_bytes", (json_int_t)report->source_bytes,
                  "limits", limits_to_json(&report->limits), "isolation", report->isolation,
                  "message", text_or_empty(report->message), "test_count",
                  (json_int_t)report->test_count, "compile", "cached", report->compile_cached,
                  "time_ms", (double)report->compile_us / 1000, "log",
                  text_or_empty(report->compile_log)));
    if (report->time_factor != 1)
        json_object_set_new(object, "time_factor", document_number(report->time_factor));
    if (report->groups->len) {
        json_t *groups = json_array();
        FOR_EACH (const GroupResult *, group, report->groups) {
            json_t *entry = json_pack("{so so* so*}", "name", document_text(group->name), "skipped",
                                      group->skipped ? json_true() : NULL, "worst_test",
                                      group->worst_test ? document_text(group->worst_test) : NULL);
            json_array_append_new(
                groups, add_outcome(entry, group->verdict, group->score, group->max_score));
        }
        json_object_set_new(object, "groups", groups);
    }
    json_t *tests = json_array();
    FOR_EACH (const CaseResult *, result, report->cases)
        json_array_append_new(tests, case_result_to_json(result));
    json_object_set_new(object, "tests", tests);
    json_object_update_new(
        object, json_pack("{ss* ss*}", "worker", report->worker, "revision", report->revision));
    return object;
}
