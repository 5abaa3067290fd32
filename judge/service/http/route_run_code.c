/* SandboxFusion's POST /run_code, translated to a job and back. */
#include "judge/base/fields.h"
#include "judge/base/text.h"
#include "judge/service/http/grading.h"
#include "judge/service/http/handlers.h"
#include "judge/service/job/ending.h"

#include <math.h>
#include <signal.h>

enum { DEFAULT_SECONDS = 10, DEFAULT_MEMORY_MIB = 2048, OUTPUT_MIB = 16 };

/* Where its name for a language is not ours. */
static const char *const LANGUAGES[][2] = {
    { "nodejs", "javascript" },
    { "js", "javascript" },
    { "ts", "typescript" },
};

const Manners RUN_CODE_MANNERS = {
    NULL, "put the token into the URL, as in http://any:TOKEN@HOST/run_code", "detail"
};

bool get_ping(Request *request, G_GNUC_UNUSED GError **error)
{
    return reply_bytes(request, MHD_HTTP_OK, "application/json",
                       g_bytes_new_static("\"pong\"", strlen("\"pong\"")));
}

static json_t *show_text(GBytes *bytes, const char *note)
{
    size_t length = 0;
    const char *data = g_bytes_get_data(bytes, &length);
    json_t *exact = note ? NULL : json_stringn(data, length);
    if (exact)
        return exact;
    g_autofree char *text = text_from_bytes(data, length);
    return note ? json_sprintf("%s\njudge: %s\n", text, note) : json_string(text);
}

static json_t *show_step(bool timed_out, int64_t wall_us, int code, json_t *output, json_t *errors)
{
    return json_pack("{ss sf so so so}", "status", timed_out ? "TimeLimitExceeded" : "Finished",
                     "execution_time", (double)wall_us / G_USEC_PER_SEC, "return_code",
                     timed_out ? json_null() : json_integer(code), "stdout", output, "stderr",
                     errors);
}

/* The reply has no place for our other verdicts, so they read as a kill with a note on stderr. */
static json_t *show_run(const Ending *ending)
{
    bool stopped = verdict_in(ending->verdict, VERDICT_SET(VERDICT_MLE) | VERDICT_SET(VERDICT_OLE) |
                                                   VERDICT_SET(VERDICT_RF));
    int code = ending->signal ? -ending->signal : ending->exit_code;
    return show_step(ending->verdict == VERDICT_TLE, ending->measured.wall_us,
                     stopped && !code ? -SIGKILL : code, show_text(ending->output, NULL),
                     show_text(ending->errors, stopped ? ending->message : NULL));
}

static bool reply_run(Request *request, const Report *report, G_GNUC_UNUSED json_t *context,
                      G_GNUC_UNUSED GError **error)
{
    g_auto(Ending) ending = ending_of(report, request->service->languages);
    bool faulty = ending.verdict == VERDICT_JE;
    json_t *compilation = ending.compiles && !faulty
                              ? show_step(false, report->compile_us, ending.verdict == VERDICT_CE,
                                          json_string(""), show_text(ending.compiler_output, NULL))
                              : NULL;
    return reply_json(request, MHD_HTTP_OK,
                      json_pack("{ss so so? so? sn s{}}", "status",
                                faulty                         ? "SandboxError"
                                : ending.verdict == VERDICT_AC ? "Success"
                                                               : "Failed",
                                "message", document_text(faulty ? ending.message : ""),
                                "compile_result", compilation, "run_result",
                                ending.ran && !faulty ? show_run(&ending) : NULL,
                                "executor_pod_name", "files"));
}

/* A null stands for the default. */
static Node field(json_t *body, const char *key)
{
    Node node = node_key((Node){ .value = body }, key);
    node.value = json_is_null(node.value) ? NULL : node.value;
    return node;
}

static bool refuse_files(Node node, GError **error)
{
    return !node.value || (json_is_object(node.value) && !json_object_size(node.value)) ||
           (json_is_array(node.value) && !json_array_size(node.value)) ||
           node_fail(node, error, "this server passes no files in or out; use stdin and stdout");
}

static bool check_text(Node node, GError **error)
{
    return !node.value || json_is_string(node.value) || node_fail(node, error, "expected a string");
}

static json_t *translate(json_t *body, GError **error)
{
    Node code = field(body, "code"), name = field(body, "language"), input = field(body, "stdin");
    double seconds = DEFAULT_SECONDS;
    int64_t memory_mib = -1;
    if (!node_require(code, error) || !check_text(code, error) || !node_require(name, error) ||
        !check_text(name, error) || !check_text(input, error) ||
        !node_number(field(body, "run_timeout"), 0.001, LIMIT_MAX_TIME_MS / 1000.0, &seconds,
                     error) ||
        !node_integer(field(body, "memory_limit_MB"), -1, LIMIT_MAX_MIB, &memory_mib, error) ||
        !refuse_files(field(body, "files"), error) ||
        !refuse_files(field(body, "fetch_files"), error))
        return NULL;
    const char *language = json_string_value(name.value);
    for (size_t i = 0; i < G_N_ELEMENTS(LANGUAGES); i++)
        if (g_str_equal(language, LANGUAGES[i][0]))
            language = LANGUAGES[i][1];
    /* Tests in Java are often assertions, which only a debug build checks. Its limits are wider. */
    bool debug = g_str_equal(language, "java");
    int64_t share = debug ? grade_debug_limits((Limits){ .memory_mib = 1 }).memory_mib : 1;
    json_int_t mib = ((memory_mib > 0 ? memory_mib : DEFAULT_MEMORY_MIB) + share - 1) / share;
    json_int_t ms = llround(seconds * 1000);
    return json_pack("{ss sO s[{sO*}] s{sI sI si} sI sb sb}", "language", language, "source",
                     code.value, "tests", "input", input.value, "limits", "time_ms", ms,
                     "memory_mib", mib, "output_mib", OUTPUT_MIB, "wall_ms", ms, "binary", true,
                     "debug", debug);
}

bool post_run_code(Request *request, GError **error)
{
    g_autoptr(json_t) body = request_body(request, NULL, error);
    g_autoptr(json_t) job = body ? translate(body, error) : NULL;
    g_auto(BulkOrder) order = { 0 };
    if (job && grading_order(request, job, &order, error))
        return grading_await(request, &order, reply_run, NULL);
    if (error_kind(*error) != ERROR_INPUT)
        return false;
    json_t *message = document_text((*error)->message);
    g_clear_error(error);
    return reply_json(request, MHD_HTTP_UNPROCESSABLE_CONTENT,
                      json_pack("{s[{s[s] so ss}]}", "detail", "loc", "body", "msg", message,
                                "type", "value_error"));
}
