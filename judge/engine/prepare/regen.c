#include "judge/engine/prepare/regen.h"

#include "judge/base/list.h"
#include "judge/base/tidy.h"
#include "judge/engine/prepare/remake.h"

#include <fcntl.h>
#include <sys/file.h>

enum {
    WAIT_STEP_US = 10000,
    COARSE_CLOCK_LAG_US = 20000, /* time() may trail the precise clock by a tick */
};

typedef struct {
    RemakeContext context;
    Remake *remakes;
    size_t count;
} Run;

static void run_clear(Run *run)
{
    for (size_t i = 0; i < run->count; i++)
        g_free(run->remakes[i].fault);
    g_free(run->remakes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

void regeneration_free(Regeneration *regeneration)
{
    g_ptr_array_unref(regeneration->added);
    g_ptr_array_unref(regeneration->changed);
    g_ptr_array_unref(regeneration->removed);
    g_ptr_array_unref(regeneration->faults);
    g_free(regeneration);
}

static bool remake_one(Slot *slot, size_t index, void *data, GError **error)
{
    Run *run = data;
    Remake *remake = &run->remakes[index];
    return (engine_check_cancelled(slot_engine(slot), error) &&
            remake_test(&run->context, slot, remake, error)) ||
           fail_within(error, "test %s: ", remake->test->name);
}

static bool confirm_one(Slot *slot, size_t index, void *data, GError **error)
{
    Run *run = data;
    Remake *remake = &run->remakes[index];
    return remake_confirm(&run->context, slot, remake, error) ||
           fail_within(error, "test %s: ", remake->test->name);
}

/* A generator that is seeded with the time repeats itself until the second changes. */
static bool await_next_second(Engine *engine, const Run *run, GError **error)
{
    int64_t latest_us = 0;
    for (size_t i = 0; i < run->count; i++)
        latest_us = MAX(latest_us, run->remakes[i].generated_at_us);
    int64_t next_us = (latest_us / G_USEC_PER_SEC + 1) * G_USEC_PER_SEC + COARSE_CLOCK_LAG_US;
    for (int64_t now_us; (now_us = g_get_real_time()) >= latest_us && now_us < next_us;
         g_usleep(WAIT_STEP_US))
        if (!engine_check_cancelled(engine, error))
            return false;
    return true;
}

static void note_fate(Regeneration *result, const Problem *problem, const char *path, FileFate fate)
{
    GPtrArray *lists[] = { [FILE_ADDED] = result->added,
                           [FILE_CHANGED] = result->changed,
                           [FILE_REMOVED] = result->removed };
    if (fate != FILE_KEPT)
        g_ptr_array_add(lists[fate], g_strdup(path + strlen(problem->place.testcases) + 1));
}

static Regeneration *summarise(const Run *run)
{
    Regeneration *result = g_new0(Regeneration, 1);
    GPtrArray **lists[] = { &result->added, &result->changed, &result->removed, &result->faults };
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        *lists[i] = g_ptr_array_new_null_terminated(0, g_free, true);
    for (const Remake *remake = run->remakes; remake < run->remakes + run->count; remake++) {
        note_fate(result, run->context.problem, remake->test->input.path, remake->input);
        note_fate(result, run->context.problem, remake->test->answer.path, remake->answer);
        if (remake->fault)
            list_add_text(result->faults, "test %s: %s", remake->test->name, remake->fault);
        result->test_count += remake->input != FILE_REMOVED && remake->answer != FILE_REMOVED;
        result->redone += remake->redone;
    }
    return result;
}

static bool commit(const Run *run, GHashTable *old_lock_file, GError **error)
{
    g_autoptr(GHashTable) lock_file = g_hash_table_new(g_str_hash, g_str_equal);
    for (Remake *remake = run->remakes; remake < run->remakes + run->count; remake++)
        if (remake->after.input.hex[0])
            g_hash_table_insert(lock_file, remake->test->name, &remake->after);
    g_autofree char *before = lock_file_format(old_lock_file);
    g_autofree char *after = lock_file_format(lock_file);
    g_autofree char *path =
        g_build_filename(run->context.problem->place.testcases, LOCK_FILE_NAME, NULL);
    const Content text = { .data = after, .length = strlen(after) };
    return (g_str_equal(before, after) ||
            changeset_write(run->context.changes, path, &text, error)) &&
           changeset_commit(run->context.changes, error);
}

/* Keeps other regenerations of the problem out until the descriptor is closed. */
static int lock_problem(Engine *engine, const Problem *problem, GError **error)
{
    g_auto(Fd) fd = open(problem->place.folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    while (fd < 0 || flock(fd, LOCK_EX | LOCK_NB) < 0) {
        if (errno != EWOULDBLOCK) {
            error_set(error, ERROR_JUDGE, errno, "cannot lock %s", problem->place.folder);
            return -1;
        }
        if (!engine_check_cancelled(engine, error))
            return -1;
        g_usleep(WAIT_STEP_US);
    }
    return g_steal_fd(&fd);
}

Regeneration *regen_problem(Engine *engine, const Problem *problem, RegenOptions options,
                            GError **error)
{
    const char *folder = problem->place.testcases;
    if (problem->place.read_only && !options.dry_run)
        return fail_null(
            error, ERROR_INPUT,
            "%s is read-only; copy or import the problem into a workspace to regenerate it",
            problem->place.temporary ? "a package" : folder);
    g_auto(Fd) lock = lock_problem(engine, problem, error);
    if (lock < 0 || (!options.dry_run && !changeset_recover(folder, error)))
        return NULL;
    g_autoptr(GHashTable) lock_file = lock_file_load(folder, error);
    g_autoptr(GPtrArray) cases = lock_file ? cases_list(problem, error) : NULL;
    if (!cases || (cases->len == 0 && !cases_check_complete(problem, cases, error)))
        return NULL;

    g_autoptr(SetterPrograms) programs = setter_programs_new(engine, problem);
    g_autoptr(Changeset) changes = changeset_new(folder);
    g_auto(Run) run = { { problem, options, programs, changes },
                        g_new0(Remake, cases->len),
                        cases->len };
    FOR_EACH (const Case *, test, cases) {
        const LockFileEntry *entry = g_hash_table_lookup(lock_file, test->name);
        run.remakes[test_index].test = test;
        if (entry)
            run.remakes[test_index].before = *entry;
    }
    if (!remake_begin(&run.context, error) ||
        !engine_for_each(engine, run.count, 0, remake_one, &run, error) ||
        !await_next_second(engine, &run, error) ||
        !engine_for_each(engine, run.count, 0, confirm_one, &run, error))
        return NULL;
    g_autoptr(Regeneration) result = summarise(&run);
    if (result->faults->len == 0 && !options.dry_run && !commit(&run, lock_file, error))
        return NULL;
    return g_steal_pointer(&result);
}

static bool lacks_generated_tests(const Problem *problem, const GPtrArray *cases)
{
    FOR_EACH (const Case *, test, cases)
        if (case_needs_generating(problem, test))
            return true;
    return changeset_needs_recovery(problem->place.testcases);
}

Revision *prepare_revision(Engine *engine, const Problem *problem, GError **error)
{
    g_autoptr(GPtrArray) cases = cases_list(problem, error);
    if (!cases)
        return NULL;
    if (!lacks_generated_tests(problem, cases))
        return revision_of_cases(problem, g_steal_pointer(&cases), engine_languages(engine), error);
    g_autoptr(Regeneration) result =
        regen_problem(engine, problem, (RegenOptions){ .only_missing = true }, error);
    if (!result)
        return NULL;
    if (result->faults->len)
        return fail_null(error, ERROR_JUDGE, "cannot generate the missing tests: %s",
                         (char *)result->faults->pdata[0]);
    return revision_new(problem, engine_languages(engine), error);
}
