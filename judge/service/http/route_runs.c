/* POST /api/v1/problems/{slug}/runs: a trial run, which is a bulk job and leaves no trace. */
#include "judge/base/fields.h"
#include "judge/base/tidy.h"
#include "judge/service/http/grading.h"
#include "judge/service/http/handlers.h"
#include "judge/service/http/redact.h"

/* All tests of a trial are samples or the user's own, but a judge error may quote anything. */
static bool reply_run(Request *request, const Report *report, G_GNUC_UNUSED json_t *context,
                      G_GNUC_UNUSED GError **error)
{
    if (report->verdict == VERDICT_JE)
        g_message("a trial run on %s failed: %s", request->subject, report_cause_of_fault(report));
    g_autoptr(json_t) whole = report_to_json(report);
    g_autoptr(json_t) redacted = redact_result(whole, true);
    json_t *run =
        document_pick(redacted, NAMES("problem", "language", "verdict", "time_ms", "memory_kib",
                                      "limits", "message", "compile", "test_count", "tests"));
    FOR_EACH_ITEM (test, json_object_get(whole, "tests"))
        if (!document_says(test, "verdict", "JE"))
            json_object_update_new(
                json_array_get(json_object_get(run, "tests"), test_index),
                document_pick(test, NAMES("stdout", "stderr", "exit_code", "signal")));
    return reply_json(request, MHD_HTTP_OK, run);
}

static json_t *read_trial(json_t *body, bool binary, GError **error)
{
    if (!json_object_get(body, "input") && !json_object_get(body, "input_base64"))
        return json_object();
    g_autoptr(GBytes) sent = request_bytes(body, "input", MAX_INPUT_BYTES, error);
    g_autoptr(GBytes) input = !sent    ? NULL
                              : binary ? g_bytes_ref(sent)
                                       : tidy_bytes(sent, "input", error);
    return input ? json_pack("{so}", "input_base64", document_base64(input)) : NULL;
}

static json_t *read_job(const Request *request, bool binary, GError **error)
{
    g_autoptr(json_t) body = request_body(
        request, NAMES("language", "source", "source_base64", "input", "input_base64"), error);
    g_autoptr(GBytes) source = body ? request_bytes(body, "source", MAX_SOURCE_BYTES, error) : NULL;
    json_t *trial = source ? read_trial(body, binary, error) : NULL;
    return trial ? json_pack("{ss sO* so so}", "problem", request->subject, "language",
                             json_object_get(body, "language"), "source_base64",
                             document_base64(source), "trial", trial)
                 : NULL;
}

static bool check_pace(Request *request, GError **error)
{
    int64_t wait_us = pace_take(&request->service->runs, request->viewer.user, RUNS_AT_ONCE,
                                RUN_INTERVAL_SECONDS * G_TIME_SPAN_SECOND);
    return !wait_us || refuse(error, MHD_HTTP_TOO_MANY_REQUESTS,
                              "you have made many runs in a short time; the next may start in %d s",
                              (int)(wait_us / G_TIME_SPAN_SECOND) + 1);
}

bool post_run(Request *request, GError **error)
{
    ProblemFacts facts;
    if (!find_problem(request, request->subject, &facts, error))
        return false;
    if (facts.broken)
        return refuse(error, MHD_HTTP_CONFLICT, "%s cannot be judged, as its files have a fault",
                      request->subject);
    g_autoptr(json_t) job = read_job(request, facts.binary, error);
    g_auto(BulkOrder) order = { .trial = true };
    return job && grading_order(request, job, &order, error) && check_pace(request, error) &&
           grading_await(request, &order, reply_run, NULL);
}
