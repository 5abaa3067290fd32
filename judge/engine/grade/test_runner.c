#include "judge/engine/grade/test_runner.h"

#include "judge/base/spool.h"
#include "judge/base/text.h"
#include "judge/base/tidy.h"
#include "judge/engine/run/outcome.h"
#include "judge/engine/task/attempt.h"

enum { STDERR_LINES = 20, MAX_DISTURBANCES = 2, QUOTED_STDERR_BYTES = 300 };

/* It owns the spool that `spec` may name for stderr. */
static void attempt_free(Attempt *attempt)
{
    execution_clear(&attempt->execution);
    assessment_clear(&attempt->assessment);
    fd_close(&attempt->spec.stderr_fd);
    g_free(attempt);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Attempt, attempt_free)

/* With nothing to compare it to, the output is the result. */
static bool shows_ending(const Attempt *attempt)
{
    const Problem *problem = attempt->evaluator->problem;
    return attempt->test && (!attempt->test->has_answer || problem->shows_output) &&
           problem->type->needs_answer && !problem->type->driven;
}

static Attempt *attempt_once(const TestRunner *runner, const Attempt *plan, GError **error)
{
    const TaskType *type = runner->evaluator->problem->type;
    g_autoptr(Attempt) attempt = g_memdup2(plan, sizeof *plan);
    if (((runner->keep_all_output || shows_ending(plan)) &&
         (attempt->spec.stderr_fd = spool_new(plan->spec.limits.stderr_bytes, error)) < 0) ||
        !type->run(attempt, error))
        return NULL;
    RunResult *run = &attempt->execution.run;
    RunSpec naming = plan->spec;
    if (!attempt->jury_decided && execution_names_denied_call(run, &naming)) {
        g_autoptr(Attempt) again = g_memdup2(plan, sizeof *plan);
        again->spec = naming;
        if (type->run(again, NULL))
            memcpy(run->denied_call, again->execution.run.denied_call, sizeof run->denied_call);
    }
    return g_steal_pointer(&attempt);
}

/* A pause of the machine can be billed as CPU time, and a signal may have come from outside. */
static Attempt *attempt_run(const TestRunner *runner, const Attempt *plan, GError **error)
{
    for (int disturbances = 0;; disturbances++) {
        g_autoptr(Attempt) attempt = attempt_once(runner, plan, error);
        if (!attempt || !attempt->execution.run.disturbed || disturbances == MAX_DISTURBANCES ||
            (!attempt->jury_decided &&
             outcome_verdict(runner->command, &attempt->execution.run) == VERDICT_AC))
            return g_steal_pointer(&attempt);
    }
}

/* It finished, but between the limit and the cut-off: noise may be all that put it there. */
static bool is_borderline(const TestRunner *runner, const Attempt *attempt)
{
    const RunResult *run = &attempt->execution.run;
    return !attempt->jury_decided && run->stop == RUN_STOP_NONE &&
           outcome_verdict(runner->command, run) == VERDICT_TLE &&
           run->cpu_us <= runner->command->limits.time_ms * 10 * CUT_OFF_PERCENT;
}

static Attempt *best_attempt(const TestRunner *runner, const Attempt *plan, CaseResult *result,
                             GError **error)
{
    g_autoptr(Attempt) best = NULL;
    do {
        g_autoptr(Attempt) attempt = attempt_run(runner, plan, error);
        if (!attempt)
            return NULL;
        const RunResult *run = &attempt->execution.run;
        Measurement measured = { run->cpu_us, run->wall_us, run->memory_bytes };
        result->attempts[result->attempt_count++] = measured;
        if (!best || measured.cpu_us < result->best.cpu_us) {
            result->best = measured;
            result->warm = run->warm;
            g_clear_pointer(&best, attempt_free);
            best = g_steal_pointer(&attempt);
        }
    } while (!runner->single_attempt && result->attempt_count < MAX_ATTEMPTS &&
             is_borderline(runner, best));
    return g_steal_pointer(&best);
}

/* An exception that ends only a thread leaves the exit code 0, and the output short. */
static void tell_of_crash(const TestRunner *runner, const RunResult *run, CaseResult *result)
{
    if (result->verdict != VERDICT_WA ||
        !outcome_shows(run, (const char *const *)runner->command->language->crash_signs))
        return;
    g_autofree char *words = outcome_last_words(run);
    g_autofree char *quoted = text_shortened(words, strlen(words), QUOTED_STDERR_BYTES);
    g_autofree char *difference = result->message;
    result->message =
        g_strdup_printf("%s; it exited with 0 after an exception, as when a thread crashes: %s",
                        difference ? difference : "rejected", quoted);
}

static bool decide(const TestRunner *runner, Attempt *attempt, CaseResult *result, GError **error)
{
    const RunResult *run = &attempt->execution.run;
    result->verdict = attempt->jury_decided ? VERDICT_AC : outcome_verdict(runner->command, run);
    if (result->verdict == VERDICT_OLE &&
        (result->message = problem_check_answer_size(runner->evaluator->problem,
                                                     (int64_t)attempt->answer->length))) {
        result->verdict = VERDICT_JE;
        return true;
    }
    if (result->verdict != VERDICT_AC) {
        result->message = program_explain(runner->solution, runner->command, run);
        /* A zygote that has started is proof enough of a working toolchain. */
        return run->warm ||
               program_confirm_verdict(attempt->slot, runner->solution, result->verdict, error);
    }
    Assessment *assessment = &attempt->assessment;
    if (!runner->evaluator->problem->type->assess(attempt, error))
        return false;
    result->verdict = assessment->verdict;
    result->fraction = assessment->fraction;
    result->message = g_steal_pointer(&assessment->message);
    result->hint = g_steal_pointer(&assessment->hint);
    tell_of_crash(runner, run, result);
    return true;
}

static bool add_detail(const TestRunner *runner, const Attempt *attempt, CaseResult *result,
                       GError **error)
{
    g_auto(Content) question = { 0 };
    g_auto(Content) output = { .data = "" };
    if (!(attempt->input < 0 ? blob_open(&attempt->test->input, true, &question, error)
                             : content_from_fd(&question, attempt->input, "the input", error)) ||
        (attempt->execution.output >= 0 &&
         !evaluator_read_output(runner->evaluator, attempt->execution.output, &output, error)))
        return false;
    g_autofree char *errors = outcome_stderr(&attempt->execution.run, STDERR_LINES);
    result->detail = json_pack("{so ss}", "input", excerpt_new(&question, NULL), "stderr", errors);
    if (runner->evaluator->problem->type->needs_answer)
        assessment_add_excerpts(&attempt->assessment, attempt->answer, &output, result->detail);
    if (runner->keep_all_output &&
        !(document_set_file(result->detail, "stdout", attempt->execution.output, error) &&
          document_set_file(result->detail, "stderr", attempt->spec.stderr_fd, error)))
        return false;
    program_name_in_member(runner->solution, result->detail, "stderr");
    return true;
}

static bool add_stream(json_t *ending, const char *key, int fd, size_t max_bytes, GError **error)
{
    g_auto(Content) content = { 0 };
    if (!content_from_fd(&content, fd, key, error))
        return false;
    bool cut = max_bytes && content.length > max_bytes;
    g_autofree char *text = text_from_bytes(content.data, cut ? max_bytes : content.length);
    json_object_set_new(ending, key, json_pack("s+", text, cut ? "\n(cut here)\n" : ""));
    if (cut || !content.length || g_utf8_validate_len(content.data, content.length, NULL))
        return true;
    g_autofree char *other_key = g_strconcat(key, "_base64", NULL);
    g_autofree char *encoded = g_base64_encode((const guchar *)content.data, content.length);
    json_object_set_new(ending, other_key, json_string(encoded));
    return true;
}

static bool add_ending(const Attempt *attempt, CaseResult *result, GError **error)
{
    const RunResult *run = &attempt->execution.run;
    result->ending = json_pack("{si si}", "exit_code", run->exit_code, "signal", run->signal);
    size_t max_bytes = attempt->evaluator->problem->shown_bytes;
    return add_stream(result->ending, "stdout", attempt->execution.output, max_bytes, error) &&
           add_stream(result->ending, "stderr", attempt->spec.stderr_fd, max_bytes, error);
}

static CaseResult *run_test(const TestRunner *runner, Slot *slot, int input, const Content *answer,
                            const Case *test, Fd *output, GError **error)
{
    g_autoptr(CaseResult) result = g_new0(CaseResult, 1);
    const Attempt plan = {
        slot, runner->evaluator, runner->command, runner->command->spec,     input, answer,
        test, runner->series,    EXECUTION_INIT,  .outputs = runner->outputs
    };
    g_autoptr(Attempt) attempt = best_attempt(runner, &plan, result, error);
    if (!attempt || !content_check_unchanged(answer, error) ||
        !decide(runner, attempt, result, error) || !content_check_unchanged(answer, error))
        return NULL;
    if (((result->verdict != VERDICT_AC || runner->keep_all_output) &&
         !add_detail(runner, attempt, result, error)) ||
        (shows_ending(attempt) && !add_ending(attempt, result, error)))
        return NULL;
    if (output)
        *output = g_steal_fd(&attempt->execution.output);
    return g_steal_pointer(&result);
}

CaseResult *test_run(const TestRunner *runner, Slot *slot, int input, const Content *answer,
                     Fd *output, GError **error)
{
    return run_test(runner, slot, input, answer, NULL, output, error);
}

CaseResult *test_run_case(const TestRunner *runner, Slot *slot, const Case *test, GError **error)
{
    bool binary = runner->evaluator->problem->binary;
    g_autoptr(GError) fault = NULL;
    g_auto(Content) answer = { .data = "" };
    g_auto(Fd) input = runner->series ? -1 : blob_spool(&test->input, binary, &fault);
    g_autoptr(Evaluator) evaluator = evaluator_for_test(runner->evaluator, test->spec);
    TestRunner own = *runner;
    own.evaluator = evaluator;
    CaseResult *result = NULL;
    if (!fault && (!test->has_answer || blob_open(&test->answer, binary, &answer, &fault)))
        result = run_test(&own, slot, input, &answer, test, NULL, &fault);
    if (!result && error_kind(fault) == ERROR_CANCELLED) {
        g_propagate_error(error, g_steal_pointer(&fault));
        return NULL;
    }
    if (!result) {
        result = g_new0(CaseResult, 1);
        result->verdict = VERDICT_JE;
        result->message = g_strdup(fault->message);
    }
    if (result->verdict == VERDICT_JE) {
        g_autofree char *cause = result->message;
        result->message = g_strdup_printf("on test %s, %s", test->name, cause);
    }
    result->name = g_strdup(test->name);
    result->sample = test->sample;
    return result;
}
