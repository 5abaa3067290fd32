/* Removes from replies what the access policy does not allow. These decide nothing. */
#pragma once

#include "judge/engine/model/report.h"
#include "judge/service/contest/access.h"

/* What the policy allows of one submission's result. */
typedef enum {
    DISCLOSE_TESTS = FEEDBACK_TESTS,
    DISCLOSE_SUBTASKS = FEEDBACK_SUBTASKS,
    DISCLOSE_VERDICT = FEEDBACK_VERDICT,
    DISCLOSE_NOTHING,
} Disclosure;

Disclosure disclosure_of(Viewer viewer, Target target, int64_t now_ms);

/* What a contest keeps back, from a submission or its summary. */
void redact_for_contest(json_t *submission, Disclosure disclosure, const Calendar *calendar);

/* Whatever could quote a secret test, and unless it is visible, the source. */
void redact_submission(json_t *submission, bool source_visible);
json_t *redact_result(const json_t *result, bool source_visible); /* gives a copy */
void redact_problem(json_t *problem);

/* What anyone may know of a test. */
json_t *redact_running_test(const CaseResult *test);
