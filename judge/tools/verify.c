#include "judge/tools/verify.h"

#include "judge/base/list.h"

#include "judge/base/text.h"
#include "judge/prepare/regen.h"
#include "judge/tools/audit.h"

#include <math.h>

enum { SLOW_MARGIN_PERCENT = 150, MAX_STALE_LISTED = 10 };

static const double SCORE_TOLERANCE = 0.005;

static void free_check(void *data)
{
    SolutionCheck *check = data;
    report_free(check->report);
    g_free(check->mismatch);
    g_free(check);
}

static Verification *verification_new(void)
{
    Verification *verification = g_new0(Verification, 1);
    verification->errors = g_ptr_array_new_null_terminated(0, g_free, true);
    verification->warnings = g_ptr_array_new_null_terminated(0, g_free, true);
    verification->solutions = g_ptr_array_new_with_free_func(free_check);
    return verification;
}

void verification_free(Verification *verification)
{
    g_ptr_array_unref(verification->errors);
    g_ptr_array_unref(verification->warnings);
    g_ptr_array_unref(verification->solutions);
    g_strfreev(verification->test_names);
    g_free(verification);
}

static void record_error(Verification *verification, const GError *error)
{
    g_ptr_array_add(verification->errors, g_strdup(error->message));
    verification->bad_input |= error_kind(error) == ERROR_INPUT;
    verification->judge_error |= error_kind(error) == ERROR_JUDGE;
}

Verification *verification_from_error(const GError *error)
{
    Verification *verification = verification_new();
    record_error(verification, error);
    return verification;
}

static GStrv verdict_names(VerdictSet set)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (Verdict verdict = VERDICT_AC; verdict < VERDICT_COUNT; verdict++)
        if (verdict_in(verdict, set))
            g_strv_builder_add(builder, VERDICT_NAMES[verdict]);
    return g_strv_builder_end(builder);
}

/* The first failure that `allow` does not excuse; failing that, an expected one; else AC. */
static Verdict telling_verdict(const SolutionSpec *spec, const Report *report)
{
    if (report->cases->len == 0 || report->verdict == VERDICT_JE)
        return report->verdict;
    Verdict telling = VERDICT_AC;
    FOR_EACH (const CaseResult *, result, report->cases) {
        if (result->verdict == VERDICT_AC)
            continue;
        if (!verdict_in(result->verdict, spec->allow))
            return result->verdict;
        if (verdict_in(result->verdict, spec->expect))
            telling = result->verdict;
    }
    return telling;
}

static char *find_mismatch(const SolutionSpec *spec, const Report *report)
{
    Verdict verdict = telling_verdict(spec, report);
    if (!verdict_in(verdict, spec->expect)) {
        g_auto(GStrv) names = verdict_names(spec->expect);
        g_autofree char *expected = g_strjoinv(" or ", names);
        return g_strdup_printf("expected %s, got %s", expected,
                               VERDICT_NAMES[verdict == VERDICT_AC ? report->verdict : verdict]);
    }
    double score = spec->has_score ? spec->score : report->max_score;
    if ((spec->has_score || spec->reference) && fabs(report->score - score) > SCORE_TOLERANCE)
        return g_strdup_printf("expected a score of %g, got %g", score, report->score);
    return NULL;
}

static void free_source(void *source)
{
    source_free(source);
}

static GPtrArray *load_solutions(Engine *engine, const Problem *problem, GError **error)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(free_source);
    FOR_EACH (const SolutionSpec *, spec, problem->solutions) {
        Source *source = problem_load_solution(problem, spec, engine_languages(engine), error);
        if (!source)
            return NULL;
        g_ptr_array_add(sources, source);
    }
    return g_steal_pointer(&sources);
}

typedef struct {
    const Problem *problem;
    const GPtrArray *sources;
} Prebuild;

/* Only fills the cache, on every core; grading reports whatever fails here. */
static bool prebuild(Slot *slot, size_t index, void *data, GError **error)
{
    const Prebuild *work = data;
    BuildOptions options = { .solves = work->problem };
    program_free(program_build(slot, work->sources->pdata[index], options, NULL));
    return engine_check_cancelled(slot_engine(slot), error);
}

static void begin(const VerifyOptions *options, const char *step)
{
    if (options->begun)
        options->begun(step, options->data);
}

static bool should_be_slow(const SolutionSpec *spec)
{
    return verdict_in(VERDICT_TLE, spec->expect) && !verdict_in(VERDICT_AC, spec->expect);
}

static bool is_clearly_slow(const Report *report)
{
    FOR_EACH (const CaseResult *, result, report->cases)
        if (result->verdict == VERDICT_TLE &&
            (result->best.cpu_us >= report->limits.time_ms * 10 * SLOW_MARGIN_PERCENT ||
             result->best.cpu_us <= report->limits.time_ms * 1000))
            return true; /* Under the limit, it was the wall clock that stopped it. */
    return false;
}

/* Its first slow test was a near thing, so see whether any test stops it under a wider limit. */
static bool warn_if_barely_slow(Engine *engine, const Revision *revision, const Source *source,
                                const SolutionSpec *spec, Verification *verification,
                                GError **error)
{
    Problem lenient = *revision->problem;
    lenient.limits.time_ms = lenient.limits.time_ms * SLOW_MARGIN_PERCENT / 100;
    Revision again = *revision;
    again.problem = &lenient;
    GradeOptions options = { .passed_over = VERDICT_SET_ALL & ~VERDICT_SET(VERDICT_TLE) };
    g_autoptr(Report) report = grade(engine, &again, source, &options, error);
    if (!report)
        return false;
    FOR_EACH (const CaseResult *, result, report->cases)
        if (result->verdict == VERDICT_TLE)
            return true;
    g_autofree char *time = text_duration((double)report_worst(report).cpu_us / 1000);
    g_ptr_array_add(
        verification->warnings,
        g_strdup_printf("%s should be too slow, but takes %s, under 1.5 times the limit; "
                        "a faster machine may accept it",
                        spec->name, time));
    return true;
}

static bool warn_of_margins(Engine *engine, const Revision *revision, const Source *source,
                            const SolutionCheck *check, Verification *verification, GError **error)
{
    const Report *report = check->report;
    int64_t worst_us = report_worst(report).cpu_us;
    if (check->mismatch)
        return true;
    if (report->verdict == VERDICT_AC &&
        !verdict_in(VERDICT_TLE, check->spec->expect | check->spec->allow) &&
        worst_us > report->limits.time_ms * 1000 / 2) {
        g_autofree char *time = text_duration((double)worst_us / 1000);
        g_ptr_array_add(verification->warnings,
                        g_strdup_printf("%s is accepted, but takes %s, over half the limit; "
                                        "a slower machine may reject it",
                                        check->spec->name, time));
    }
    return !should_be_slow(check->spec) || telling_verdict(check->spec, report) != VERDICT_TLE ||
           is_clearly_slow(report) ||
           warn_if_barely_slow(engine, revision, source, check->spec, verification, error);
}

static bool check_solutions(Engine *engine, const Revision *revision, const VerifyOptions *options,
                            Verification *verification, GError **error)
{
    const Problem *problem = revision->problem;
    g_autoptr(GPtrArray) sources = load_solutions(engine, problem, error);
    Prebuild work = { problem, sources };
    begin(options, "compiling");
    if (!sources || !engine_for_each(engine, sources->len, 0, prebuild, &work, error))
        return false;
    FOR_EACH (const SolutionSpec *, spec, problem->solutions) {
        begin(options, spec->name);
        GradeOptions grading = { .passed_over = options->all_tests ? VERDICT_SET_ALL : spec->allow,
                                 .cut_off_percent =
                                     should_be_slow(spec) ? SLOW_MARGIN_PERCENT : 0 };
        Report *report = grade(engine, revision, sources->pdata[spec_index], &grading, error);
        if (!report)
            return false;
        SolutionCheck *check = g_new(SolutionCheck, 1);
        *check = (SolutionCheck){ spec, report, find_mismatch(spec, report) };
        g_ptr_array_add(verification->solutions, check);
        verification->judge_error |= check->mismatch && report->verdict == VERDICT_JE;
        if (options->checked)
            options->checked(check, options->data);
        if (!warn_of_margins(engine, revision, sources->pdata[spec_index], check, verification,
                             error))
            return false;
    }
    return true;
}

static bool check_freshness(Engine *engine, const Problem *problem, Verification *verification,
                            GError **error)
{
    RegenOptions options = { .dry_run = true, .skip_checks = true };
    g_autoptr(Regeneration) result = regen_problem(engine, problem, options, error);
    if (!result)
        return false;
    FOR_EACH (const char *, fault, result->faults)
        g_ptr_array_add(verification->errors, g_strdup(fault));
    g_autoptr(GString) stale = g_string_new(NULL);
    guint count = 0;
    const GPtrArray *lists[] = { result->changed, result->added, result->removed };
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        FOR_EACH (const char *, file, lists[i])
            if (++count <= MAX_STALE_LISTED + 1)
                g_string_append_printf(stale, "%s%s", stale->len ? ", " : "",
                                       count > MAX_STALE_LISTED ? "..." : file);
    if (count && result->faults->len == 0)
        g_ptr_array_add(verification->errors, g_strdup_printf("stale: %s; run `judge regen %s`",
                                                              stale->str, problem->place.slug));
    return true;
}

static bool check_problem(Engine *engine, const Problem *problem, const VerifyOptions *options,
                          Verification *verification, GError **error)
{
    begin(options, "checking the tests");
    g_autoptr(Revision) revision = prepare_revision(engine, problem, error);
    if (!revision)
        return false;
    verification->test_names = g_new0(char *, revision->cases->len + 1);
    FOR_EACH (const Case *, test, revision->cases)
        verification->test_names[test_index] = g_strdup(test->name);
    return check_freshness(engine, problem, verification, error) &&
           audit_problem(engine, revision, verification->errors, verification->warnings, error) &&
           check_solutions(engine, revision, options, verification, error);
}

Verification *verify_problem(Engine *engine, const Problem *problem, const VerifyOptions *options,
                             GError **error)
{
    g_autoptr(Verification) verification = verification_new();
    g_autoptr(GError) fault = NULL;
    if (!check_problem(engine, problem, options, verification, &fault))
        record_error(verification, fault);
    return engine_check_cancelled(engine, error) ? g_steal_pointer(&verification) : NULL;
}

bool verification_holds(const Verification *verification)
{
    FOR_EACH (const SolutionCheck *, check, verification->solutions)
        if (check->mismatch)
            return false;
    return verification->errors->len == 0;
}

static json_t *check_to_json(const SolutionCheck *check)
{
    g_auto(GStrv) expect = verdict_names(check->spec->expect);
    return json_pack("{so sb so sb so so}", "file", document_text(check->spec->name), "reference",
                     check->spec->reference, "expect", document_texts((const char *const *)expect),
                     "ok", !check->mismatch, "mismatch", document_text(check->mismatch), "result",
                     report_to_json(check->report));
}

json_t *verification_to_json(const Verification *verification, const char *problem)
{
    json_t *solutions = json_array();
    FOR_EACH (const SolutionCheck *, check, verification->solutions)
        json_array_append_new(solutions, check_to_json(check));
    return json_pack("{so sb so so so}", "problem", document_text(problem), "ok",
                     verification_holds(verification), "errors",
                     document_texts((const char *const *)verification->errors->pdata), "warnings",
                     document_texts((const char *const *)verification->warnings->pdata),
                     "solutions", solutions);
}
