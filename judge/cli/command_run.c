/* judge run */
#include "judge/base/list.h"
#include "judge/base/text.h"
#include "judge/cli/report_view.h"
#include "judge/cli/subcommands.h"
#include "judge/cli/terminal.h"
#include "judge/grade/grade.h"

typedef struct {
    gboolean all;
    char *language, *tolerance, *checker;
    LimitOptions limits;
} RunOptions;

static void run_options_clear(RunOptions *options)
{
    g_free(options->language);
    g_free(options->tolerance);
    g_free(options->checker);
    limit_options_clear(&options->limits);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RunOptions, run_options_clear)

static bool override_manifest(Problem *problem, const RunOptions *options, GError **error)
{
    if (options->tolerance && options->checker)
        return fail(error, ERROR_INPUT, "--float and --checker exclude each other");
    if (options->tolerance || options->checker)
        g_clear_pointer(&problem->checker, program_spec_free);
    if (options->checker)
        problem->checker = program_spec_new(options->checker, NULL);
    if (options->tolerance) {
        Comparator *comparator = &problem->comparator;
        if (!option_number("--float", options->tolerance, 0, 1e18, &comparator->absolute, error))
            return false;
        comparator->kind = COMPARE_FLOAT;
        comparator->relative = comparator->absolute;
    }
    return limit_options_apply(&options->limits, &problem->limits, error);
}

static void show_compiled(const Program *program, G_GNUC_UNUSED void *data)
{
    g_autofree char *time = text_duration((double)program->compile_us / 1000);
    if (program->bundle)
        terminal_print(
            STYLE_FAINT, "%s: %s, %s%s\n", program->label, program->toolchain->language->title,
            program->cached ? "from the cache" : "built in ", program->cached ? "" : time);
    terminal_progress("running the tests");
}

static void show_test(const CaseResult *result, size_t index, size_t count, void *name_width)
{
    g_autoptr(json_t) test = case_result_to_json(result);
    report_view_test(test, *(int *)name_width);
    terminal_progress("%zu of %zu tests", index + 1, count);
}

static ExitCode grade_once(Invocation *invocation, const RunOptions *options, GError **error)
{
    const char *file = invocation->arguments[1];
    g_autoptr(Problem) problem = invocation_problem(invocation, invocation->arguments[0], error);
    if (!problem || !override_manifest(problem, options, error))
        return EXIT_BAD_INPUT;
    const GPtrArray *languages = engine_languages(invocation->engine);
    g_autoptr(Source) source =
        problem_load_file(problem, file, options->language, languages, error);
    g_autoptr(Revision) revision = source ? revision_new(problem, languages, error) : NULL;
    if (!revision)
        return EXIT_BAD_INPUT;

    int name_width = 0;
    GradeOptions grading = { .passed_over = options->all ? VERDICT_SET_ALL : 0 };
    if (!invocation->json) {
        FOR_EACH (const Case *, test, revision->cases)
            name_width = MAX(name_width, terminal_width_of(test->name));
        grading.observer = (Observer){ show_compiled, show_test, &name_width };
    }
    terminal_progress("compiling %s", file);
    g_autoptr(Report) report = grade(invocation->engine, revision, source, &grading, error);
    if (!report)
        return EXIT_JUDGE_ERROR;
    g_autoptr(json_t) result = report_to_json(report);
    if (invocation->json)
        terminal_json(json_incref(result));
    else
        report_view_conclusion(result, file);
    if (report->verdict == VERDICT_JE && report->message && invocation->json)
        terminal_complain("%s", report->message);
    return exit_code_of_verdict(report->verdict);
}

ExitCode command_run(Invocation *invocation, GError **error)
{
    g_auto(RunOptions) options = { 0 };
    const GOptionEntry entries[] = {
        OPTION_FLAG("all", &options.all, "Go on after a failure"),
        OPTION_LANGUAGE(&options.language),
        OPTION_LIMITS(options.limits),
        OPTION_TEXT("float", &options.tolerance, "EPS",
                    "Accept numbers within EPS, absolute or relative"),
        OPTION_TEXT("checker", &options.checker, "FILE", "Judge outputs with this testlib checker"),
        G_OPTION_ENTRY_NULL,
    };
    if (!invocation_parse(invocation, entries, error))
        return EXIT_BAD_INPUT;
    return grade_once(invocation, &options, error);
}
