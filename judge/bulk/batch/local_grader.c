#include "judge/bulk/batch/local_grader.h"

#include "judge/base/lock.h"
#include "judge/bulk/job.h"
#include "judge/engine/build/precompiled.h"
#include "judge/engine/prepare/regen.h"

enum { PRECOMPILE_EVERY_US = 10000000 };

/* One of the workspace's problems. It has a revision or a fault once it is ready. */
typedef struct {
    Problem *problem;
    Revision *revision;
    GError *fault;
    bool ready;
} Loaded;

typedef struct {
    Grader grader;
    Engine *engine;
    const Workspace *workspace;
    const Overrides *overrides;

    Lock lock; /* guards what follows, and `ready` in each problem */
    int64_t next_precompile_us;
    GHashTable *problems;
} LocalGrader;

static void free_loaded(void *data)
{
    Loaded *loaded = data;
    revision_free(loaded->revision);
    problem_free(loaded->problem);
    g_clear_error(&loaded->fault);
    g_free(loaded);
}

static void load(const LocalGrader *local, const char *slug, Loaded *loaded)
{
    loaded->problem = workspace_load_slug(local->workspace, slug, &loaded->fault);
    if (!loaded->problem)
        return;
    engine_hide_problem(local->engine, loaded->problem);
    overrides_apply_to_problem(local->overrides, loaded->problem);
    loaded->revision = prepare_revision(local->engine, loaded->problem, &loaded->fault);
}

/* Loading may generate tests, so it is done once, and not under the lock. */
static const Loaded *await_problem(LocalGrader *local, const char *slug)
{
    WITH_LOCK(&local->lock);
    Loaded *loaded = g_hash_table_lookup(local->problems, slug);
    if (!loaded) {
        loaded = g_new0(Loaded, 1);
        g_hash_table_insert(local->problems, g_strdup(slug), loaded);
        lock_release(&local->lock);
        load(local, slug, loaded);
        lock_take(&local->lock);
        loaded->ready = true;
        lock_notify(&local->lock);
    }
    while (!loaded->ready)
        lock_wait(&local->lock);
    return loaded;
}

static bool attach_problem(LocalGrader *local, BulkJob *job, GError **error)
{
    /* Unknown names are not kept, as there may be any number of them. */
    if (!workspace_has_slug(local->workspace, job->slug)) {
        g_autoptr(Problem) late = workspace_load_slug(local->workspace, job->slug, error);
        if (!late)
            return false;
    }
    const Loaded *loaded = await_problem(local, job->slug);
    if (loaded->revision)
        return bulk_job_attach(job, loaded->revision, error);
    g_propagate_error(error, g_error_copy(loaded->fault));
    return false;
}

/* Other commands do this as they end, which would be too late for a batch of C++. */
static void precompile_now_and_then(LocalGrader *local)
{
    int64_t now_us = g_get_monotonic_time();
    lock_take(&local->lock);
    bool is_due = now_us >= local->next_precompile_us;
    if (is_due)
        local->next_precompile_us = now_us + PRECOMPILE_EVERY_US;
    lock_release(&local->lock);
    if (is_due)
        precompiled_build_missed(local->engine);
}

static json_t *grade_here(Grader *grader, G_GNUC_UNUSED unsigned thread, json_t *document,
                          bool is_last, GError **error)
{
    LocalGrader *local = (LocalGrader *)grader;
    g_autoptr(GError) fault = NULL;
    g_autoptr(JobResult) result = NULL;
    g_autoptr(BulkJob) job = bulk_job_read(document, engine_languages(local->engine), &fault);
    if (job && (!job->slug || attach_problem(local, job, &fault))) {
        job->job.options.max_parallel = is_last ? 0 : 1;
        result = job_run(local->engine, &job->job, error);
        precompile_now_and_then(local);
    } else if (!job || error_kind(fault) == ERROR_INPUT) {
        g_set_error_literal(error, grader_bad_job(), 0, fault->message);
    } else if (error_kind(fault) == ERROR_JUDGE) {
        result = job_result_of_fault(job->slug, fault);
    } else {
        g_propagate_error(error, g_steal_pointer(&fault));
    }
    return result ? bulk_result(NULL, result->report) : NULL;
}

static void free_local(Grader *grader)
{
    g_hash_table_unref(((LocalGrader *)grader)->problems);
    g_free(grader);
}

Grader *local_grader_new(Engine *engine, const Workspace *workspace, const Overrides *overrides)
{
    LocalGrader *local = g_new(LocalGrader, 1);
    *local = (LocalGrader){ { engine_jobs(engine), grade_here, free_local },
                            engine,
                            workspace,
                            overrides,
                            .problems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                              free_loaded) };
    return &local->grader;
}
