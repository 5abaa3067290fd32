/* Submissions, their sources and their results. What is read here is uncensored. */
#pragma once

#include "judge/service/db/jobs.h"

/* Stores the submission with its job, and gives its id. Announce it once it is whole. */
int64_t submissions_add(Transaction *transaction, int64_t user, const char *problem,
                        const char *language, GBytes *source);

/* Makes `report` the result; the one before becomes history. An overridden result stays. */
void submissions_record(Transaction *transaction, int64_t id, JobKind cause, const Report *report);

/* Makes a judge's verdict the result, or with NULL, has the submission judged again. */
void submissions_override(Transaction *transaction, int64_t id, const Report *report);

/* Shows everybody the results that a contest has withheld. */
void submissions_thaw(Transaction *transaction, const char *contest);

/* The present result; a JE if there is none that can be read. */
Report *submissions_report(Transaction *transaction, int64_t id);

/* What decides who may see a submission. `problem` is NULL if there is no such submission. */
typedef struct {
    char *problem;
    int64_t owner;
    bool accepted, viewer_solved;
    char *contest, *team; /* NULL in practice */
    bool frozen;
} SubmissionFacts;

SubmissionFacts submissions_facts(Transaction *transaction, int64_t id, int64_t viewer);
void submission_facts_clear(SubmissionFacts *facts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SubmissionFacts, submission_facts_clear)

/* Adds an event with the submission's present state. */
void submissions_announce(Transaction *transaction, int64_t id);

/* {"id", "problem", "language", "user", "submitted_at", "source_bytes", "status", "result"}, and
 * the earlier results, oldest first, in "history". NULL if there is none. */
json_t *submissions_get(Transaction *transaction, int64_t id);

/* The name under which the source was sent; NULL if it had none. */
void submissions_set_filename(Transaction *transaction, int64_t id, const char *filename);
char *submissions_filename(Transaction *transaction, int64_t id);

char *submissions_language(Transaction *transaction, int64_t id);
GBytes *submissions_source(Transaction *transaction, int64_t id);

/* NULL and 0 let everything through. */
typedef struct {
    const char *problem, *verdict, *contest, *team;
    int64_t user;
    char *const *hidden_problems;
    int64_t before, limit;
    bool only_own;

    /* So that a verdict does not select frozen results that the viewer may not see. */
    int64_t viewer;
    char *const *seats; /* "CONTEST" where they are on the jury, and "CONTEST/TEAM" */
    bool sees_all;
} SubmissionFilter;

/* Newest first, with no history and only the headline figures of each result. */
json_t *submissions_list(Transaction *transaction, const SubmissionFilter *filter);

/* [{"verdict", "count"}] over the present results, except frozen ones. */
json_t *submissions_count(Transaction *transaction);
