#include "judge/authoring/tools/audit.h"

#include "judge/authoring/tools/bounds.h"
#include "judge/base/list.h"
#include "judge/base/spool.h"
#include "judge/base/tidy.h"
#include "judge/engine/check/compare.h"
#include "judge/engine/prepare/setter_programs.h"

enum { MAX_EMPTY_OUTPUT_TRIALS = 8 };

#define JUNK "\x01junk \x7f -\xff\n"
typedef struct {
    Digest digest;
    char *complaint;
    GString *printed;
    const char *marked_file; /* one that starts with a byte order mark */
} Inspection;

typedef struct {
    const Revision *revision;
    SetterPrograms *programs;
    Inspection *inspections;
    GPtrArray *errors, *warnings;
} Audit;

static void audit_clear(Audit *audit)
{
    for (size_t i = 0; i < audit->revision->cases->len; i++) {
        g_free(audit->inspections[i].complaint);
        if (audit->inspections[i].printed)
            g_string_free(audit->inspections[i].printed, true);
    }
    g_free(audit->inspections);
    setter_programs_free(audit->programs);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Audit, audit_clear)

static bool inspect(Slot *slot, size_t index, void *data, GError **error)
{
    const Audit *audit = data;
    const Problem *problem = audit->revision->problem;
    const Case *test = audit->revision->cases->pdata[index];
    Inspection *inspection = &audit->inspections[index];
    g_auto(Content) input = { 0 };
    g_auto(Content) answer = { 0 };
    if (!engine_check_cancelled(slot_engine(slot), error) ||
        !content_from_file(&input, test->input.path, error) ||
        (test->has_answer && !content_from_file(&answer, test->answer.path, error)))
        return false;
    if (!problem->binary) {
        inspection->marked_file = tidy_has_byte_order_mark(&input)    ? test->input.path
                                  : tidy_has_byte_order_mark(&answer) ? test->answer.path
                                                                      : NULL;
        if (!tidy_decode(&input, test->input.path, error))
            return false;
    }
    inspection->digest = digest_of_content(&input, problem->binary);
    inspection->printed = g_string_new(NULL);
    if (problem->validators->len == 0)
        return true;
    g_auto(Fd) spool = spool_from_content(&input, problem->binary, error);
    return spool >= 0 &&
           (setter_validate_test(audit->programs, slot, test, spool, &inspection->complaint,
                                 inspection->printed, error) ||
            fail_within(error, "test %s: ", test->name));
}

static void report_inspections(const Audit *audit)
{
    g_autoptr(GHashTable) first_with = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(Bounds) bounds = bounds_new();
    FOR_EACH (const Case *, test, audit->revision->cases) {
        Inspection *inspection = &audit->inspections[test_index];
        if (inspection->complaint)
            list_add_text(audit->errors, "test %s: invalid input: %s", test->name,
                          inspection->complaint);
        const char *twin = g_hash_table_lookup(first_with, inspection->digest.hex);
        if (twin)
            list_add_text(audit->warnings, "test %s is a duplicate of test %s", test->name, twin);
        else
            g_hash_table_insert(first_with, inspection->digest.hex, test->name);
        if (inspection->marked_file)
            list_add_text(audit->warnings,
                          "%s starts with a byte order mark, which other judges may not ignore",
                          inspection->marked_file);
        if (audit->revision->problem->groups->len && test->groups->len == 0 && !test->sample)
            list_add_text(audit->warnings, "test %s is in no group, so it earns no points",
                          test->name);
        bounds_add(bounds, inspection->printed->str);
    }
    bounds_warn(bounds, audit->warnings);
}

/* `start` is NULL, or a valid input that the junk will follow. */
static bool accepts_junk(const Audit *audit, Slot *slot, const char *start, bool *accepted,
                         GError **error)
{
    bool binary = audit->revision->problem->binary;
    g_auto(Content) valid = { .data = "" };
    if (start && !tidy_open(&valid, start, binary, error))
        return false;
    g_auto(Fd) junk = spool_new((int64_t)valid.length, error);
    if (junk < 0)
        return false;
    if (!tidy_write(&valid, binary, junk) || !fd_write(junk, JUNK, strlen(JUNK)))
        return fail_errno(error, ERROR_JUDGE, "cannot write a temporary file");
    /* A validator that breaks a limit on junk has not accepted it. */
    g_autofree char *complaint = NULL;
    const Case *first = audit->revision->cases->pdata[0];
    *accepted = setter_validate_test(audit->programs, slot, first, junk, &complaint, NULL, NULL) &&
                !complaint;
    return true;
}

static bool try_junk(const Audit *audit, Slot *slot, GError **error)
{
    const Case *first = audit->revision->cases->pdata[0];
    bool alone = false;
    bool trailing = false;
    if (!accepts_junk(audit, slot, NULL, &alone, error) ||
        !accepts_junk(audit, slot, first->input.path, &trailing, error))
        return false;
    if (alone)
        list_add_text(audit->warnings, "the validator accepts junk");
    else if (trailing)
        list_add_text(
            audit->warnings,
            "the validator accepts junk after the input of test %s; make it check for the end "
            "of the file",
            first->name);
    return true;
}

static bool try_empty_output(const Audit *audit, Slot *slot, GError **error)
{
    bool binary = audit->revision->problem->binary;
    const Evaluator *evaluator = setter_evaluator(audit->programs, slot, error);
    g_auto(Fd) nothing = evaluator ? spool_new(0, error) : -1;
    if (nothing < 0)
        return false;
    int trials = 0;
    FOR_EACH (const Case *, test, audit->revision->cases) {
        g_auto(Content) answer = { 0 };
        Difference difference;
        if (!blob_open(&test->answer, binary, &answer, error))
            return false;
        if (compare(&(Comparator){ .kind = COMPARE_TOKENS }, &answer, &(Content){ .data = "" },
                    &difference))
            continue;
        g_auto(Assessment) assessment = { 0 };
        g_auto(Fd) input = blob_spool(&test->input, binary, error);
        g_autoptr(Evaluator) own = evaluator_for_test(evaluator, test->spec);
        if (input < 0 || !evaluator_assess(own, slot, input, &answer, nothing, &assessment, error))
            return false;
        if (assessment.verdict == VERDICT_AC)
            list_add_text(audit->warnings, "the checker accepts empty output on test %s",
                          test->name);
        if (assessment.verdict == VERDICT_JE)
            list_add_text(audit->warnings, "given empty output on test %s, %s", test->name,
                          assessment.message);
        if (assessment.verdict != VERDICT_WA || ++trials == MAX_EMPTY_OUTPUT_TRIALS)
            break;
    }
    return true;
}

/* The conversion of a package says why it leaves a solution out. */
static bool is_warned_of(const Problem *problem, const char *solution)
{
    g_autofree char *words = g_strdup_printf("the solution %s ", solution);
    FOR_EACH (const char *, warning, problem->warnings)
        if (g_str_has_prefix(warning, words))
            return true;
    return false;
}

static bool find_unlisted_solutions(const Audit *audit, const GPtrArray *languages, GError **error)
{
    const Problem *problem = audit->revision->problem;
    g_autoptr(GPtrArray) names = file_list_tree(problem->place.solutions, error);
    if (!names)
        return false;
    FOR_EACH (const char *, name, names) {
        g_autofree char *path = g_canonicalize_filename(name, problem->place.solutions);
        bool listed = !language_of_file(languages, name, NULL);
        FOR_EACH (const SolutionSpec *, spec, problem->solutions) {
            g_autofree char *known = g_canonicalize_filename(spec->path, NULL);
            listed |= file_is_within(path, known);
        }
        if (!listed && !is_warned_of(problem, name))
            list_add_text(audit->warnings,
                          "the solution %s is not listed in the manifest, so nothing checks it",
                          name);
    }
    return true;
}

bool audit_problem(Engine *engine, const Revision *revision, GPtrArray *errors, GPtrArray *warnings,
                   GError **error)
{
    const Problem *problem = revision->problem;
    size_t count = revision->cases->len;
    g_auto(Audit) audit = { revision, setter_programs_new(engine, problem),
                            g_new0(Inspection, count), errors, warnings };
    if (!engine_for_each(engine, count, 0, inspect, &audit, error))
        return false;
    report_inspections(&audit);
    g_autoptr(Slot) slot = engine_take_slot(engine);
    return (!problem_has_common_validator(problem) || try_junk(&audit, slot, error)) &&
           (!problem->checker || !problem->type->needs_answer ||
            try_empty_output(&audit, slot, error)) &&
           find_unlisted_solutions(&audit, engine_languages(engine), error);
}
