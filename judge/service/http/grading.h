/* What the routes of bulk jobs share: checking a job, and sleeping until it is graded. */
#pragma once

#include "judge/service/http/request.h"

/* Checks a job, and fills in all of its order but the text. For a job that names a problem, see
 * request_move_to(). If the order is marked as a trial, the caller has checked who may run it. */
bool grading_check(Request *request, json_t *job, BulkOrder *order, GError **error);

/* The same, and it writes the text. */
bool grading_order(Request *request, json_t *job, BulkOrder *order, GError **error);

/* Replies to a request whose job has been graded. */
typedef bool GradedHandler(Request *request, const Report *report, json_t *context, GError **error);

/* For a handler to return. It empties the order, and keeps a reference to `context`, which may be
 * NULL. If the client hangs up before the job begins, the job is dropped. */
bool grading_await(Request *request, BulkOrder *order, GradedHandler *reply, json_t *context);

void grading_free(struct Grading *grading);
