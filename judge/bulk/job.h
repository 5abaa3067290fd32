/* A job that brings its source and tests as JSON; docs/bulk.md describes the format. */
#pragma once

#include "judge/base/verbatim.h"
#include "judge/engine/job/job.h"
#include "judge/engine/job/trial.h"

/* Of a job's JSON text. */
enum { BULK_MAX_JOB_BYTES = 512 * MIB };

typedef struct {
    /* Ready for job_run(), but for a job with a `slug`, which needs bulk_job_attach(). */
    Job job;
    char *slug;
    GStrv needs; /* the languages that it brings */

    Problem *problem;
    Revision *revision;

    bool is_trial;
    GBytes *trial_input; /* NULL for the samples */
    Trial *trial;
} BulkJob;

/* `document` comes from verbatim_parse(), and is not kept. Errors are ERROR_INPUT. */
BulkJob *bulk_job_read(json_t *document, const GPtrArray *languages, GError **error);
void bulk_job_free(BulkJob *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BulkJob, bulk_job_free)

/* Gives a job the problem that it names, which it borrows. Fails unless the two go together. */
bool bulk_job_attach(BulkJob *job, const Revision *revision, GError **error);

/* The report's JSON with "passed", and with the job's "id" unless that is NULL. */
json_t *bulk_result(json_t *id, const Report *report);
