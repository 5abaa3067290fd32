/*
 * The queue. A job waits, is leased, and is deleted by the transaction that stores its result.
 * Each lease has a new number, and only the holder of the newest can end it, so a late or
 * repeated result changes nothing.
 */
#pragma once

#include "judge/queue/database.h"

typedef enum { JOB_SUBMISSION, JOB_CHALLENGE, JOB_REFERENCE, JOB_REJUDGE, JOB_DRY_RUN } JobKind;
extern const char *const JOB_KIND_NAMES[];

/* Ids are 0 and strings NULL where they do not apply. */
typedef struct {
    JobKind kind;
    const char *problem;
    int64_t user;
    int64_t submission;
    int64_t parent;   /* its challenge or rejudge */
    const char *file; /* its reference solution */
} Job;

typedef struct {
    Job job;
    int64_t id, number;
    int64_t failures;
    bool others_wait;
    json_t *row; /* holds the job's strings */
} Lease;

/* Users take turns, so a job waits for at most one of each other user's. */
void jobs_add(Transaction *transaction, Job job);

/* The next job, or NULL. Two jobs on one submission are never out at once. */
Lease *jobs_lease(Transaction *transaction);
void lease_free(Lease *lease);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lease, lease_free)

/* Deletes the job. False if the lease is no longer held; then store no result. */
bool jobs_finish(Transaction *transaction, const Lease *lease);

/* Lets the job wait again, in its old place. */
void jobs_give_back(Transaction *transaction, const Lease *lease, bool failed);

/* Gives back every lease, as after a restart. */
void jobs_recover(Transaction *transaction);

/* How many unfinished submissions and challenges a user has. */
int64_t jobs_count_own(Transaction *transaction, int64_t user);

/* [{"kind", "waiting", "running"}], for each kind. */
json_t *jobs_count(Transaction *transaction);

/* The running jobs, then the next ones: [{"kind", "problem", "user", "submission", "file",
 * "running", "failures"}] */
json_t *jobs_list(Transaction *transaction, int64_t limit);
