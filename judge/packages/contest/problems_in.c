#include "judge/packages/contest/problems.h"

#include "judge/base/list.h"
#include "judge/engine/model/revision.h"
#include "judge/engine/workspace/manifest.h"
#include "judge/engine/workspace/slug.h"
#include "judge/packages/formats/importers.h"

enum { MAX_SLUG_TRIES = 100 };

/* A folder may also hold just the statement, for the Contest API. */
static bool find_in_folder(Package *package, const char *folder, char **found, GError **error)
{
    g_autofree char *path = g_build_filename(package->root, folder, NULL);
    g_autofree char *own = g_strconcat(folder, "/", name_base(folder), ".zip", NULL);
    g_autoptr(GPtrArray) names = package_list(package, folder, error);
    if (!names)
        return false;
    bool has_tests = false;
    g_autoptr(GPtrArray) zips = g_ptr_array_new();
    FOR_EACH (char *, name, names) {
        has_tests |= name_has_extension(name, NAMES(".in"));
        if (name_has_extension(name, NAMES(".zip", ".kpp")))
            g_ptr_array_add(zips, name);
    }
    bool is_unpacked = has_tests || import_recognises(&(Package){ .root = path });
    if (is_unpacked)
        *found = file_real_path(path);
    else if (package_has_file(package, own))
        return (*found = package_resolve(package, own, error)) != NULL;
    else if (zips->len == 1)
        return (*found = package_resolve(package, zips->pdata[0], error)) != NULL;
    return is_unpacked || zips->len == 0 ||
           fail(error, ERROR_INPUT, "%s holds several zips; name the problem's package %s", folder,
                own);
}

static bool find_under(Package *package, const char *name, char **found, GError **error)
{
    for (const char *const *parent = NAMES("problems/", "config/", ""); *parent && !*found;
         parent++) {
        g_autofree char *wanted = g_strconcat(*parent, name, NULL);
        g_autofree char *folder = package_spell(package, wanted);
        g_autofree char *zip = g_strconcat(wanted, ".zip", NULL);
        if (package_has_folder(package, folder) && !find_in_folder(package, folder, found, error))
            return false;
        if (!*found && package_has_file(package, zip) &&
            !(*found = package_resolve(package, zip, error)))
            return false;
    }
    return true;
}

bool contest_problem_find(ContestFiles *files, const json_t *problem, char **path, GError **error)
{
    *path = NULL;
    for (const char *const *key = NAMES("id", "slug"); *key && files->is_folder; key++) {
        const char *name = document_string_at(problem, *key);
        if (*name != '.' && !strchr(name, '/') &&
            !find_under(&files->gathering.package, name, path, error))
            return fail_within(error, "%s", files->prefix);
    }
    return true;
}

Arrivals *arrivals_new(const Converter *converter, GError **error)
{
    Arrivals arrivals = { converter, staging_new(converter->workspace, error) };
    if (!arrivals.stage)
        return NULL;
    arrivals.slugs = g_ptr_array_new_with_free_func(g_free);
    arrivals.warnings = g_ptr_array_new_with_free_func(g_free);
    return g_memdup2(&arrivals, sizeof arrivals);
}

void arrivals_free(Arrivals *arrivals)
{
    staging_clear(&arrivals->stage);
    g_ptr_array_unref(arrivals->slugs);
    g_ptr_array_unref(arrivals->warnings);
    g_free(arrivals);
}

static bool holds_all_of(const char *folder, const char *other)
{
    g_autoptr(GPtrArray) names = file_list_tree(other, NULL);
    if (!names)
        return false;
    FOR_EACH (const char *, name, names) {
        g_autofree char *left_path = g_build_filename(folder, name, NULL);
        g_autofree char *right_path = g_build_filename(other, name, NULL);
        g_auto(Content) left = { 0 };
        g_auto(Content) right = { 0 };
        if (!content_from_file(&left, left_path, NULL) ||
            !content_from_file(&right, right_path, NULL) || left.length != right.length ||
            (left.length && memcmp(left.data, right.data, left.length) != 0))
            return false;
    }
    return true;
}

/* The same manifest, statement, programs and tests. */
static bool is_in_workspace(const Problem *problem, const char *root, const char *slug)
{
    g_autoptr(Problem) other =
        workspace_load_slug(&(Workspace){ .root = (char *)root }, slug, NULL);
    g_autoptr(GPtrArray) ours = other ? cases_list(problem, NULL) : NULL;
    g_autoptr(GPtrArray) theirs = ours ? cases_list(other, NULL) : NULL;
    return theirs && ours->len == theirs->len &&
           holds_all_of(other->place.folder, problem->place.folder) &&
           holds_all_of(other->place.testcases, problem->place.testcases);
}

/* A Kattis package may leave its time limit to the contest. */
static bool set_time_limit(const Problem *problem, double seconds, GError **error)
{
    int64_t ms = (int64_t)(seconds * 1000 + 0.5);
    if (ms <= 0 || ms == problem->limits.time_ms || !problem->place.temporary)
        return true;
    g_autofree char *path = g_build_filename(problem->place.folder, MANIFEST_NAME, NULL);
    g_autoptr(json_t) manifest = document_load(path, error);
    g_autoptr(json_t) change = json_pack("{s{sI}}", "limits", "time_ms", (json_int_t)ms);
    if (!manifest || json_object_update_recursive(manifest, change) < 0)
        return false;
    g_autofree char *text = document_format(manifest);
    return file_write(path, text, strlen(text), error);
}

/* The package may itself be a workspace, whose tests lie apart from the manifest. */
static Problem *load(const Converter *converter, const char *path, GError **error)
{
    g_autofree char *tests = g_build_filename(path, "testcases", NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *root = g_path_get_dirname(parent);
    g_autofree char *apart = g_build_filename(root, "testcases", name_base(path), NULL);
    if (file_is_folder(apart) && !file_is_folder(tests))
        return workspace_load_slug(&(Workspace){ root, true }, name_base(path), error);
    g_autoptr(Problem) problem = convert_package(converter, path, error);
    g_autoptr(Revision) revision =
        problem ? revision_new(problem, engine_languages(converter->engine), error) : NULL;
    return revision ? g_steal_pointer(&problem) : NULL;
}

static char *slug_to_try(const char *contest_id, const json_t *problem, int attempt)
{
    if (attempt == 0)
        return g_strdup(document_string_at(problem, "slug"));
    g_autofree char *both = g_strconcat(contest_id, "-", document_string_at(problem, "id"), NULL);
    const char *stem = both + strspn(both, "_-.");
    return attempt == 1 ? g_strdup(stem) : g_strdup_printf("%s-%d", stem, attempt);
}

bool arrivals_add(Arrivals *arrivals, const char *contest_id, json_t *problem, const char *path,
                  GError **error)
{
    const char *root = arrivals->converter->workspace;
    g_autofree char *own =
        g_build_filename(root, "problems", document_string_at(problem, "slug"), NULL);
    if (g_str_equal(path, own)) /* The contest's files lie in the workspace. */
        return true;
    g_autoptr(Problem) converted = load(arrivals->converter, path, error);
    if (!converted || !set_time_limit(converted, document_number_at(problem, "time_limit"), error))
        return false;
    FOR_EACH (const char *, warning, converted->warnings)
        list_add_text(arrivals->warnings, "%s: %s", document_string_at(problem, "id"), warning);
    for (int attempt = 0; attempt < MAX_SLUG_TRIES; attempt++) {
        g_autofree char *slug = slug_to_try(contest_id, problem, attempt);
        bool is_free =
            slug_check_new(root, slug, NULL) && slug_check_new(arrivals->stage, slug, NULL);
        if (!is_free && !is_in_workspace(converted, root, slug))
            continue;
        json_object_set_new(problem, "slug", json_string(slug));
        if (!is_free)
            return true;
        g_ptr_array_add(arrivals->slugs, g_strdup(slug));
        g_autoptr(Problem) staged =
            staging_adopt(converted, arrivals->stage, slug, error)
                ? workspace_load_slug(&(Workspace){ .root = arrivals->stage }, slug, error)
                : NULL;
        return staged != NULL;
    }
    return fail(error, ERROR_INPUT, "no slug is free for it in %s; choose another --id", root);
}

bool arrivals_publish(Arrivals *arrivals, GError **error)
{
    for (; arrivals->published < arrivals->slugs->len; arrivals->published++)
        if (!staging_move_problem(arrivals->stage, arrivals->converter->workspace,
                                  arrivals->slugs->pdata[arrivals->published], error))
            return false;
    return true;
}

void arrivals_withdraw(Arrivals *arrivals)
{
    while (arrivals->published)
        staging_remove_problem(arrivals->converter->workspace,
                               arrivals->slugs->pdata[--arrivals->published]);
}
