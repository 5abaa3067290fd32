/* One function for each row of the table in routes.c, and what they share. */
#pragma once

#include "judge/http/request.h"

Handler get_problems, get_problem;
Handler post_submission, get_submission, get_submissions;
Handler get_health;

/* The summary of a problem, or with `whole` its description; a 404 suggests the nearest slug. */
json_t *find_problem(Request *request, const char *slug, bool whole, GError **error);
