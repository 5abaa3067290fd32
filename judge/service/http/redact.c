#include "judge/service/http/redact.h"

#include "judge/base/fields.h"

static json_t *public_test(const json_t *test)
{
    json_t *shown = document_pick(
        test, NAMES("name", "verdict", "sample", "fraction", "time_ms", "wall_ms", "memory_kib"));
    json_object_set_new(shown, "message", json_string(""));
    return shown;
}

json_t *redact_running_test(const CaseResult *test)
{
    g_autoptr(json_t) whole = case_result_to_json(test);
    return public_test(whole);
}

/* Keys are let through by name, so that one added to reports later stays hidden. A judge error
 * may quote anything, even on a sample. */
json_t *redact_result(const json_t *result, bool source_visible)
{
    json_t *shown = document_pick(
        result, NAMES("format", "problem", "language", "verdict", "score", "max_score", "time_ms",
                      "wall_ms", "memory_kib", "source_bytes", "limits", "isolation", "test_count",
                      "groups", "worker", "revision", "solved", "stale", "judged_at", "cause"));
    const json_t *compile = json_object_get(result, "compile");
    json_t *compilation = document_pick(compile, NAMES("cached", "time_ms"));
    json_object_set_new(compilation, "log",
                        json_string(source_visible ? document_string_at(compile, "log") : ""));
    json_t *tests = json_array();
    FOR_EACH_ITEM (test, json_object_get(result, "tests")) {
        json_t *entry = public_test(test);
        if (source_visible && document_flag_at(test, "sample") &&
            !document_says(test, "verdict", "JE"))
            json_object_update_new(entry, document_pick(test, NAMES("message", "detail")));
        json_array_append_new(tests, entry);
    }
    const char *message = document_says(result, "verdict", "JE")
                              ? "the judge is at fault; the admin can see why"
                          : document_says(result, "verdict", "CE") && source_visible
                              ? document_string_at(result, "message")
                              : "";
    json_object_update_new(
        shown, json_pack("{ss so so}", "message", message, "compile", compilation, "tests", tests));
    return shown;
}

void redact_submission(json_t *submission, bool source_visible)
{
    const json_t *result = json_object_get(submission, "result");
    if (json_is_object(result))
        json_object_set_new(submission, "result", redact_result(result, source_visible));
    json_t *history = json_object_get(submission, "history");
    FOR_EACH_ITEM (earlier, history)
        json_array_set_new(history, earlier_index, redact_result(earlier, source_visible));
}

void redact_problem(json_t *problem)
{
    if (*document_string_at(problem, "error"))
        json_object_set_new(problem, "error",
                            json_string("its files have a fault; the admin can see which"));
    FOR_EACH_ITEM (reference, json_object_get(problem, "references")) {
        json_object_del(reference, "message");
        json_object_del(reference, "failed_test");
    }
}

Disclosure disclosure_of(Viewer viewer, Target target, int64_t now_ms)
{
    return target.frozen && !access_allows(viewer, ACTION_SEE_RESULT, target, now_ms)
               ? DISCLOSE_NOTHING
               : (Disclosure)access_feedback(viewer, target, now_ms);
}

static void blank(json_t *object, const char *const *keys)
{
    for (; *keys; keys++)
        if (json_object_get(object, *keys))
            json_object_set_new(object, *keys, json_null());
}

static bool is_worst_of_a_group(const json_t *test, const json_t *groups)
{
    FOR_EACH_ITEM (group, groups)
        if (document_says(group, "worst_test", document_string_at(test, "name")))
            return true;
    return false;
}

/* The samples, and the first secret test that earned least, in each subtask and in all. */
static json_t *pick_tests(const json_t *tests, const json_t *groups)
{
    const json_t *worst = NULL;
    FOR_EACH_ITEM (test, tests)
        if (document_number_at(test, "fraction") <
            (worst ? document_number_at(worst, "fraction") : 1))
            worst = test;
    json_t *picked = json_array();
    FOR_EACH_ITEM (test, tests) {
        bool is_sample = document_flag_at(test, "sample");
        if (!is_sample)
            blank(test, NAMES("time_ms", "wall_ms", "memory_kib"));
        if (is_sample || test == worst || is_worst_of_a_group(test, groups))
            json_array_append(picked, test);
    }
    return picked;
}

static void limit_result(json_t *result, Disclosure disclosure, bool is_scored)
{
    if (!json_is_object(result))
        return;
    const json_t *tests = json_object_get(result, "tests");
    blank(result, NAMES("time_ms", "wall_ms", "memory_kib"));
    json_object_set_new(result, "feedback", json_string(FEEDBACK_NAMES[disclosure]));
    if (tests)
        json_object_set_new(result, "tests",
                            disclosure == DISCLOSE_SUBTASKS
                                ? pick_tests(tests, json_object_get(result, "groups"))
                                : json_array());
    if (disclosure == DISCLOSE_VERDICT)
        json_object_del(result, "groups");
    if (disclosure == DISCLOSE_VERDICT && !is_scored && !document_says(result, "verdict", "AC"))
        json_object_set_new(result, "score", json_integer(0));
}

/* A frozen one looks as it did when it came. Even its size is a hint of what it is. */
void redact_for_contest(json_t *submission, Disclosure disclosure, const Calendar *calendar)
{
    if (disclosure == DISCLOSE_TESTS)
        return;
    blank(submission, NAMES("progress"));
    if (disclosure == DISCLOSE_NOTHING) {
        json_object_del(submission, "progress");
        json_object_update_existing_new(
            submission, json_pack("{ss sn s[] si sb ss}", "status", "queued", "result", "history",
                                  "source_bytes", 0, "overridden", false, "waiting_reason",
                                  "the scoreboard is frozen"));
        return;
    }
    const Listing *listing = calendar_find(calendar, document_string_at(submission, "contest"));
    limit_result(json_object_get(submission, "result"), disclosure, listing->is_scored);
    FOR_EACH_ITEM (earlier, json_object_get(submission, "history"))
        limit_result(earlier, disclosure, listing->is_scored);
}
