/* What judging one solution found. report_to_json() is its one outward form. */
#pragma once

#include "judge/engine/model/problem.h"

enum { REPORT_FORMAT = 1, MAX_ATTEMPTS = 3 };

typedef struct {
    int64_t cpu_us;
    int64_t wall_us;
    int64_t memory_bytes;
} Measurement;

typedef struct {
    char *name;
    bool sample;
    Verdict verdict;
    double fraction; /* of the test's points, 0 to 1 */
    Measurement best;
    Measurement attempts[MAX_ATTEMPTS];
    size_t attempt_count;
    char *message; /* may be NULL */
    char *hint;    /* advice for whoever runs the judge; may be NULL */
    /* NULL, or excerpts (see check/excerpt.h) under "input", "expected" and "output", and the
     * tail of "stderr" as a string. On request, all of "stdout" and "stderr". */
    json_t *detail;
    /* NULL, unless the test has no answer: "stdout", "stderr", "exit_code" and "signal". An output
     * that is not text also comes as "stdout_base64" or "stderr_base64". */
    json_t *ending;
    bool warm; /* the figures leave out the interpreter's start */
} CaseResult;

typedef struct {
    char *name;
    Verdict verdict;
    double score, max_score;
    bool skipped; /* its verdict is that of a group that it depends on, so its tests did not run */
    char *worst_test; /* the first of those that earned least; NULL if none fell short */
} GroupResult;

typedef struct {
    char *problem;
    char *language;
    Verdict verdict;
    double score, max_score;
    Measurement worst; /* of each figure, over the tests that ran */
    Limits limits;
    double time_factor; /* the language's, which the time limit already includes */
    size_t source_bytes;
    size_t test_count; /* of the problem, whether they ran or not */
    char *isolation;   /* the sandbox's level; NULL if there was none */
    char *message;     /* why it is CE or JE, when no test says so; may be NULL */
    bool compile_cached;
    int64_t compile_us;
    char *compile_log;
    GPtrArray *cases;  /* CaseResult, in test order */
    GPtrArray *groups; /* GroupResult */

    /* NULL unless a daemon has stored it. */
    char *worker, *revision;
} Report;

/* Either may be NULL. */
Report *report_new(const Problem *problem, const char *language);
void report_free(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)

void case_result_free(CaseResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CaseResult, case_result_free)

/* Takes over the result. */
void report_add_case(Report *report, CaseResult *result);

/* Why the verdict is JE. */
const char *report_cause_of_fault(const Report *report);

/* Sets "time_ms", "wall_ms" and "memory_kib", and returns the object. */
json_t *measurement_add_to_json(json_t *object, Measurement measurement);

json_t *case_result_to_json(const CaseResult *result);
json_t *report_to_json(const Report *report);

/* The reverse. Only verdicts, scores and the list of tests are required. */
CaseResult *case_result_from_json(Node node, GError **error);
Report *report_from_json(Node node, GError **error);
