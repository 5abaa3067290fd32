#include "judge/packages/convert/convert.h"

#include "judge/engine/model/source.h"
#include "judge/engine/workspace/manifest.h"
#include "judge/packages/convert/complete.h"
#include "judge/packages/draft/staging.h"
#include "judge/packages/formats/importers.h"
#include "judge/packages/statement/convert.h"

/* Two deep, so that an importer that looks for a repository around it stays in our folder. */
#define UNPACKED "unpacked/archive"

bool convert_applies(const Workspace *workspace, const char *name)
{
    g_autofree char *manifest = g_build_filename(name, MANIFEST_NAME, NULL);
    if (workspace_has_slug(workspace, name))
        return false;
    if (g_file_test(manifest, G_FILE_TEST_EXISTS)) {
        g_auto(Package) package = { .root = file_real_path(name) };
        return !import_is_native(&package);
    }
    return file_is_folder(name) ||
           (file_is_regular(name) && name_has_extension(name, NAMES(".zip", ".kpp")));
}

/* An archive often holds the package's folder rather than its contents. */
static bool enter_lone_folders(Package *package, GError **error)
{
    while (!import_recognises(package)) {
        g_autoptr(GPtrArray) names = package_list(package, "", error);
        if (!names || names->len != 1)
            return names != NULL;
        g_autofree char *inner = g_build_filename(package->root, names->pdata[0], NULL);
        if (!file_is_folder(inner) || g_file_test(inner, G_FILE_TEST_IS_SYMLINK))
            return true;
        g_free(package->root);
        package->root = g_steal_pointer(&inner);
    }
    return true;
}

static bool open_package(Package *package, const char *path, const char *stage, GError **error)
{
    if (file_is_folder(path)) {
        package->root = file_real_path(path);
        package->repository = package_find_repository(package->root);
        return true;
    }
    if (!file_is_regular(path))
        return fail(error, ERROR_INPUT, "no such folder or zip");
    package->root = g_build_filename(stage, UNPACKED, NULL);
    package->repository = g_strdup(package->root);
    g_autoptr(json_t) request = json_pack("{so so}", "archive", transfer_path(path), "folder",
                                          transfer_path(package->root));
    g_autoptr(json_t) reply = package->transfer("unzip", request, error);
    return reply && enter_lone_folders(package, error);
}

/* The problem takes over the stage. */
static Problem *load_draft(const Draft *draft, Staging *stage, const char *slug, GError **error)
{
    if (!draft_write(draft, *stage, error))
        return NULL;
    ProblemPlace place = {
        .slug = g_strdup(slug),
        .folder = g_build_filename(*stage, DRAFT_PROBLEM, NULL),
        .testcases = g_build_filename(*stage, DRAFT_TESTS, NULL),
        .solutions = g_build_filename(*stage, DRAFT_SOLUTIONS, NULL),
        .temporary = true,
    };
    place.root = g_steal_pointer(stage);
    g_autoptr(Problem) problem = problem_new(place);
    if (!manifest_read(problem, draft->manifest, error))
        return NULL;
    FOR_EACH (SolutionSpec *, solution, problem->solutions) {
        const char *origin = json_string_value(json_object_get(draft->origins, solution->name));
        g_autofree char *path =
            origin ? g_build_filename(draft->package->root, origin, NULL) : NULL;
        solution->origin = path ? file_real_path(path) : NULL;
    }
    return g_steal_pointer(&problem);
}

/* An importer meets some things again and again, such as the validator of every subtask. */
static void keep_warnings(Problem *problem, const GPtrArray *warnings)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (char *, warning, warnings)
        if (g_hash_table_add(seen, warning))
            g_ptr_array_add(problem->warnings, g_strdup(warning));
}

static bool rewrite_manifest(const Draft *draft, const Problem *problem, GError **error)
{
    g_autofree char *path = g_build_filename(problem->place.folder, MANIFEST_NAME, NULL);
    g_autofree char *text = document_format(draft->manifest);
    return draft->time_rule.multiplier == 0 || file_write(path, text, strlen(text), error);
}

static Problem *convert(const Converter *converter, const char *path, GError **error)
{
    Engine *engine = converter->engine;
    g_auto(Staging) stage = staging_new(g_get_tmp_dir(), error);
    g_auto(Package) package = { .transfer = converter->transfer, .scratch = stage };
    if (!stage || !open_package(&package, path, stage, error))
        return NULL;
    engine_hide(engine, package.root);
    engine_hide(engine, stage);
    g_autoptr(Draft) draft = draft_new(&package, engine_languages(engine));
    if (!import_package(draft, error) ||
        (converter->with_statements && !statements_convert(engine, draft, error)))
        return NULL;
    complete_prune(engine, draft);
    g_autofree char *own_name = file_is_folder(path) ? g_path_get_basename(package.root)
                                                     : name_without_extension(name_base(path));
    g_autoptr(Problem) problem = load_draft(
        draft, &stage, draft->name && !file_is_folder(path) ? draft->name : own_name, error);
    if (problem)
        problem->place.headers =
            g_build_filename(converter->workspace, SOURCE_HEADERS_FOLDER, NULL);
    if (!problem || !complete_problem(engine, draft, problem, error) ||
        !rewrite_manifest(draft, problem, error))
        return NULL;
    problem->place.read_only = true;
    keep_warnings(problem, draft->warnings);
    if (converter->for_setter)
        keep_warnings(problem, draft->notes);
    return g_steal_pointer(&problem);
}

Problem *convert_package(const Converter *converter, const char *path, GError **error)
{
    Problem *problem = convert(converter, path, error);
    if (!problem)
        g_prefix_error(error, "%s: ", path);
    return problem;
}

Problem *convert_task(Engine *engine, json_t *task, GError **error)
{
    g_autoptr(Draft) draft = draft_new(NULL, engine_languages(engine));
    g_auto(Staging) stage =
        import_companion(draft, task, error) ? staging_new(g_get_tmp_dir(), error) : NULL;
    Problem *problem = stage ? load_draft(draft, &stage, draft->name, error) : NULL;
    if (problem)
        keep_warnings(problem, draft->warnings);
    return problem;
}
