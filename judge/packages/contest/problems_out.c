#include "judge/packages/contest/problems.h"

#include "judge/base/list.h"
#include "judge/engine/prepare/regen.h"
#include "judge/packages/export/kattis.h"

static bool copy_own_format(const Problem *problem, const char *folder, GError **error)
{
    const char *sources[] = { problem->place.folder, problem->place.testcases,
                              problem->place.solutions };
    const char *targets[] = { "", "testcases", "solutions" };
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        g_autofree char *target = g_build_filename(folder, targets[i], NULL);
        if (!staging_copy(sources[i], target, error))
            return false;
    }
    return true;
}

bool contest_export_problem(ContestExport *export, json_t *problem, const Converter *converter,
                            GPtrArray *warnings, GError **error)
{
    const char *id = document_string_at(problem, "id");
    const char *slug = document_string_at(problem, "slug");
    Workspace workspace = { .root = (char *)converter->workspace };
    if (!workspace_has_slug(&workspace, slug)) {
        json_object_set_new(problem, PROBLEM_IS_ABSENT, json_true());
        list_add_text(warnings, "%s: the workspace has no such problem", slug);
        return true;
    }
    g_autoptr(Problem) loaded = workspace_load_slug(&workspace, slug, error);
    if (loaded)
        engine_hide_problem(converter->engine, loaded);
    g_autoptr(Revision) revision =
        loaded ? prepare_revision(converter->engine, loaded, error) : NULL;
    if (!revision)
        return fail_within(error, "%s: ", slug);
    g_autofree char *name = g_strconcat(id, ".zip", NULL);

    g_autofree char *folder = g_build_filename(export->folder, "problems", id, NULL);
    g_autofree char *zip = g_build_filename(folder, name, NULL);
    if (g_mkdir_with_parents(folder, 0777) < 0)
        return fail_errno(error, ERROR_JUDGE, "cannot make the folder %s", folder);
    g_autoptr(GPtrArray) losses = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) refusal = NULL;
    if (export_kattis(revision, engine_languages(converter->engine), converter->transfer, zip,
                      losses, &refusal)) {
        FOR_EACH (const char *, loss, losses)
            list_add_text(warnings, "%s: %s", slug, loss);
        json_object_set_new(problem, "package",
                            contest_export_reference(export, "problems", id, "package", name));
        return true;
    }
    if (error_kind(refusal) != ERROR_INPUT) {
        g_propagate_prefixed_error(error, g_steal_pointer(&refusal), "%s: ", slug);
        return false;
    }
    list_add_text(warnings, "%s is written in this judge's own format, because %s", slug,
                  refusal->message);
    return copy_own_format(loaded, folder, error);
}
