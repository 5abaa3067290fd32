#include "judge/authoring/bench/findings.h"

#include "judge/base/list.h"
#include "judge/base/text.h"

#include <math.h>

enum { FINDINGS_FORMAT = 1 };

static const double BUSY_LOAD = 0.4;
static const double NOISY_SPREAD = 0.25; /* between the quartiles, of the median */
static const double NOISE_FLOOR_MS = 10;

/* Two benchmarks are not interleaved, so they must be further apart than two solutions in one. */
static const double SLOWDOWN_RATIO = 1.2;
static const double SLOWDOWN_GAP_MS = 2;

static double median_of(const Contender *contender)
{
    return samples_quantile(contender->worst->samples, 0.5);
}

/* The lowest time limit of the problem that it would keep. */
static double need_of(const Contender *contender)
{
    return median_of(contender) / contender->source->language->time_factor;
}

static json_t *tests_to_json(const Contender *contender)
{
    json_t *tests = json_array();
    for (guint i = 0; i < contender->tests->len; i++) {
        const TestTiming *timing = &g_array_index(contender->tests, TestTiming, i);
        double ms = timing->samples ? samples_quantile(timing->samples, 0.5) : timing->warm_up_ms;
        json_array_append_new(tests,
                              json_pack("{so ss sf si}", "name", document_text(timing->test->name),
                                        "verdict", VERDICT_NAMES[timing->verdict], "time_ms", ms,
                                        "runs", timing->samples ? (int)timing->samples->len : 0));
    }
    return tests;
}

static json_t *contender_to_json(const Contender *contender, const Problem *problem)
{
    const TestTiming *worst = contender->worst;
    json_t *object =
        json_pack("{so so ss so si so}", "file", document_text(contender->file), "language",
                  document_text(contender->source->language->name), "verdict",
                  VERDICT_NAMES[contender->verdict], "message", document_text(contender->message),
                  "runs", worst ? (int)worst->samples->len : 0, "worst_test",
                  document_text(worst ? worst->test->name : NULL));
    const char *const *keys = NAMES("min_ms", "median_ms", "max_ms");
    for (int i = 0; keys[i]; i++)
        json_object_set_new(object, keys[i],
                            worst ? json_real(samples_quantile(worst->samples, i / 2.0))
                                  : json_null());
    json_object_update_new(
        object, json_pack("{so sI sb so}", "limit_fraction",
                          worst ? json_real(need_of(contender) / (double)problem->limits.time_ms)
                                : json_null(),
                          "memory_kib", (json_int_t)(contender->memory_bytes / KIB), "cut_off",
                          contender->cut_off, "tests", tests_to_json(contender)));
    return object;
}

static int by_median(gconstpointer left, gconstpointer right)
{
    double a = median_of(*(Contender *const *)left);
    double b = median_of(*(Contender *const *)right);
    return (a > b) - (a < b);
}

/* Each against the next slower one. A wrong solution's time means little, so it is left out. */
static json_t *compare_neighbours(const GPtrArray *contenders)
{
    g_autoptr(GPtrArray) ranked = g_ptr_array_new();
    FOR_EACH (Contender *, contender, contenders)
        if (contender->verdict == VERDICT_AC ||
            (contender->verdict == VERDICT_TLE && !contender->cut_off))
            g_ptr_array_add(ranked, contender);
    g_ptr_array_sort(ranked, by_median);
    json_t *comparisons = json_array();
    for (guint i = 1; i < ranked->len; i++) {
        const Contender *faster = ranked->pdata[i - 1];
        const Contender *slower = ranked->pdata[i];
        json_array_append_new(
            comparisons, json_pack("{so so sf sb}", "faster", document_text(faster->file), "slower",
                                   document_text(slower->file), "ratio",
                                   median_of(slower) / MAX(median_of(faster), 0.001), "differ",
                                   samples_differ(faster->worst->samples, slower->worst->samples)));
    }
    return comparisons;
}

/* What the manifest says a solution should get counts for more than what today's limit gives it. */
static bool is_meant_to_get(const Contender *contender, Verdict verdict)
{
    bool is_right = contender->verdict == VERDICT_AC || contender->verdict == VERDICT_TLE;
    if (!contender->spec)
        return contender->verdict == verdict;
    VerdictSet meant =
        contender->spec->expect & (VERDICT_SET(VERDICT_AC) | VERDICT_SET(VERDICT_TLE));
    return is_right && meant == VERDICT_SET(verdict);
}

static char *suggest(const Problem *problem, const GPtrArray *contenders, int64_t *limit_ms)
{
    const Contender *accepted = NULL;
    const Contender *slow = NULL;
    FOR_EACH (const Contender *, contender, contenders) {
        if (is_meant_to_get(contender, VERDICT_AC) &&
            (!accepted || need_of(contender) > need_of(accepted)))
            accepted = contender;
        /* One that only slept is stopped by any limit. */
        bool slept = contender->cut_off && need_of(contender) < (double)problem->limits.time_ms;
        if (is_meant_to_get(contender, VERDICT_TLE) && !slept &&
            (!slow || need_of(contender) < need_of(slow)))
            slow = contender;
    }
    if (!accepted || accepted->cut_off)
        return g_strdup(accepted ? "a solution that should be accepted was cut off"
                                 : "no solution is accepted");
    *limit_ms = suggest_time_limit(need_of(accepted), slow ? need_of(slow) : INFINITY);
    g_autofree char *accepted_time = text_duration(median_of(accepted));
    if (!slow)
        return g_strdup_printf("the slowest accepted solution, %s, takes %s, and none is too slow",
                               accepted->file, accepted_time);
    g_autofree char *slow_time = text_duration(median_of(slow));
    return g_strdup_printf(
        "%sthe slowest accepted solution, %s, takes %s, and the fastest too-slow one, %s, %s%s",
        *limit_ms ? "" : "no limit separates them with a safe margin: ", accepted->file,
        accepted_time, slow->file, slow->cut_off ? "over " : "", slow_time);
}

static json_t *find_warnings(const GPtrArray *contenders, double outside_load)
{
    json_t *warnings = json_array();
    if (outside_load >= BUSY_LOAD)
        json_array_append_new(
            warnings, json_sprintf("the machine is too busy to tell small differences: other "
                                   "programs wanted %.0f%% of its cores",
                                   100 * outside_load));
    FOR_EACH (const Contender *, contender, contenders) {
        if (!contender->worst || median_of(contender) < NOISE_FLOOR_MS)
            continue;
        const Samples *samples = contender->worst->samples;
        double spread = (samples_quantile(samples, 0.75) - samples_quantile(samples, 0.25)) /
                        median_of(contender);
        g_autofree char *text = g_strdup_printf("the times of %s are noisy: they spread by %.0f%%",
                                                contender->file, 100 * spread);
        if (spread > NOISY_SPREAD)
            json_array_append_new(warnings, document_text(text));
    }
    return warnings;
}

json_t *findings_to_json(const Problem *problem, const GPtrArray *contenders,
                         const BenchOptions *options, double outside_load)
{
    json_t *solutions = json_array();
    FOR_EACH (const Contender *, contender, contenders)
        json_array_append_new(solutions, contender_to_json(contender, problem));
    int64_t limit_ms = 0;
    g_autofree char *reason = suggest(problem, contenders, &limit_ms);
    return json_pack("{si so so sI so so so so so so}", "format", FINDINGS_FORMAT, "problem",
                     document_text(problem->place.slug), "title", document_text(problem->title),
                     "time_limit_ms", (json_int_t)problem->limits.time_ms, "cut_off_multiple",
                     document_number(options->cut_off_percent / 100.0), "suggested_time_limit_ms",
                     limit_ms ? json_integer(limit_ms) : json_null(), "suggestion_reason",
                     document_text(reason), "solutions", solutions, "comparisons",
                     compare_neighbours(contenders), "warnings",
                     find_warnings(contenders, outside_load));
}

/* A time that is passed over in silence would let a slowdown through. */
static bool check_baseline(Node problem, GError **error)
{
    Node solutions = node_key(problem, "solutions");
    if (!node_format(problem, FINDINGS_FORMAT, error))
        return false;
    if (!json_is_array(solutions.value))
        return node_fail(problem, error, "expected the output of `judge bench --json`");
    for (size_t i = 0; i < json_array_size(solutions.value); i++) {
        Node median = node_key(node_item(solutions, i), "median_ms");
        double ms = 0;
        if (!json_is_null(median.value) && !node_number(median, 0, 1e12, &ms, error))
            return false;
    }
    return true;
}

json_t *findings_load_baseline(const char *path, GError **error)
{
    g_autoptr(json_t) document = document_load(path, error);
    if (!document)
        return NULL;
    Node root = { .value = document };
    Node problems = node_key(root, "problems");
    bool many = json_is_array(problems.value);
    bool sound = many ? node_format(root, FINDINGS_FORMAT, error) : check_baseline(root, error);
    for (size_t i = 0; sound && i < json_array_size(problems.value); i++)
        sound = check_baseline(node_item(problems, i), error);
    if (sound)
        return many ? json_incref(problems.value) : json_pack("[O]", document);
    g_prefix_error(error, "%s: ", path);
    return NULL;
}

/* By the whole name, else by its last part, since the same file can be spelled in several ways. */
static const json_t *find_by_name(const json_t *list, const char *key, const char *name)
{
    g_autofree char *wanted = g_path_get_basename(name);
    const json_t *similar = NULL;
    FOR_EACH_ITEM (entry, list) {
        g_autofree char *last = g_path_get_basename(document_string_at(entry, key));
        if (document_says(entry, key, name))
            return entry;
        if (g_str_equal(last, wanted))
            similar = entry;
    }
    return similar;
}

void findings_compare(json_t *findings, const json_t *baseline, BaselineCount *count)
{
    const json_t *before =
        find_by_name(baseline, "problem", document_string_at(findings, "problem"));
    FOR_EACH_ITEM (now, json_object_get(findings, "solutions")) {
        const json_t *old = find_by_name(json_object_get(before, "solutions"), "file",
                                         document_string_at(now, "file"));
        if (!json_is_number(json_object_get(old, "median_ms")) ||
            !json_is_number(json_object_get(now, "median_ms")))
            continue;
        double old_ms = document_number_at(old, "median_ms");
        bool slower = document_number_at(now, "min_ms") > old_ms * SLOWDOWN_RATIO + SLOWDOWN_GAP_MS;
        json_object_update_new(now, json_pack("{sf sb}", "baseline_ms", old_ms, "slower", slower));
        count->compared++;
        count->slower += slower;
    }
}

static void remark_on_solution(GPtrArray *remarks, const json_t *findings, const json_t *solution)
{
    const char *file = document_string_at(solution, "file");
    if (document_flag_at(solution, "cut_off"))
        list_add_text(remarks, "%s was cut off, at %g times the limit or by the wall clock.", file,
                      document_number_at(findings, "cut_off_multiple"));
    if (!json_object_get(solution, "baseline_ms"))
        return;
    g_autofree char *before = text_duration(document_number_at(solution, "baseline_ms"));
    g_autofree char *now = text_duration(document_number_at(solution, "median_ms"));
    list_add_text(remarks, "%s is %s than the baseline: %s, now %s.", file,
                  document_flag_at(solution, "slower") ? "SLOWER" : "no slower", before, now);
}

GStrv findings_remarks(const json_t *findings)
{
    GPtrArray *remarks = g_ptr_array_new_null_terminated(1, NULL, true);
    FOR_EACH_ITEM (entry, json_object_get(findings, "comparisons")) {
        const char *faster = document_string_at(entry, "faster");
        const char *slower = document_string_at(entry, "slower");
        g_ptr_array_add(remarks,
                        document_flag_at(entry, "differ")
                            ? g_strdup_printf("%s is really faster than %s, %.2f times.", faster,
                                              slower, document_number_at(entry, "ratio"))
                            : g_strdup_printf("%s and %s are within noise.", faster, slower));
    }
    FOR_EACH_ITEM (entry, json_object_get(findings, "solutions"))
        remark_on_solution(remarks, findings, entry);
    double limit_ms = document_number_at(findings, "suggested_time_limit_ms");
    const char *reason = document_string_at(findings, "suggestion_reason");
    g_ptr_array_add(remarks,
                    limit_ms > 0
                        ? g_strdup_printf("Suggested time limit: %.0f ms; %s.", limit_ms, reason)
                        : g_strdup_printf("No time limit to suggest; %s.", reason));
    FOR_EACH_ITEM (entry, json_object_get(findings, "warnings"))
        list_add_text(remarks, "Warning: %s.", json_string_value(entry));
    return (GStrv)g_ptr_array_free(remarks, false);
}
