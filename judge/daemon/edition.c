#include "judge/daemon/edition.h"

#include "judge/base/fields.h"
#include "judge/base/list.h"
#include "judge/check/panel.h"
#include "judge/daemon/snapshot.h"
#include "judge/model/manifest.h"
#include "judge/model/workspace.h"

/* Keys count unless known not to, so that a new one can only make too many results stale. */
static bool hash_manifest(Hasher *hasher, const Problem *problem, GError **error)
{
    g_autofree char *path = g_build_filename(problem->place.folder, MANIFEST_NAME, NULL);
    g_autoptr(json_t) manifest = document_load(path, error);
    if (!manifest)
        return false;
    for (const char *const *key = NAMES("title", "ranking", "validator", "tests", "solutions");
         *key; key++)
        json_object_del(manifest, *key);
    g_autofree char *text = json_dumps(manifest, JSON_SORT_KEYS);
    hasher_add_text(hasher, text);
    return true;
}

static bool hash_file(Hasher *hasher, const char *path, bool binary, GError **error)
{
    Digest digest = { "" };
    if (path && !digest_of_file(path, binary, &digest, error))
        return false;
    hasher_add_text(hasher, digest.hex);
    return true;
}

static void hash_source(Hasher *hasher, const Source *source)
{
    Digest digest = source ? source_digest(source) : (Digest){ "" };
    hasher_add_text(hasher, digest.hex);
}

static bool find_digest(Edition *edition, GError **error)
{
    bool binary = edition->problem->binary;
    Hasher hasher;
    hasher_init(&hasher);
    if (!hash_manifest(&hasher, edition->problem, error))
        return false;
    hash_source(&hasher, edition->revision->checker);
    hash_source(&hasher, edition->revision->interactor);
    FOR_EACH (const Case *, test, edition->revision->cases) {
        hasher_add_text(&hasher, test->name);
        if (!hash_file(&hasher, test->input, binary, error) ||
            !hash_file(&hasher, test->has_answer ? test->answer : NULL, binary, error))
            return false;
    }
    edition->digest = hasher_finish(&hasher);
    return true;
}

static bool build_panel(Engine *engine, const Revision *revision, GError **error)
{
    if (!revision->checker && !revision->interactor)
        return true;
    g_autoptr(Slot) slot = engine_take_slot(engine);
    g_autoptr(Panel) panel = panel_new(slot, revision, error);
    return panel != NULL;
}

Edition *edition_load(Engine *engine, const char *data_folder, const char *snapshot,
                      const char *slug, GError **error)
{
    g_autoptr(Edition) edition = g_atomic_rc_box_new0(Edition);
    g_autofree char *root = snapshot_folder(data_folder, snapshot);
    edition->snapshot = g_strdup(snapshot);
    edition->problem = workspace_load_slug(&(Workspace){ .root = root }, slug, error);
    if (!edition->problem)
        return NULL;
    edition->revision = revision_new(edition->problem, engine_languages(engine), error);
    if (!edition->revision || !build_panel(engine, edition->revision, error) ||
        !find_digest(edition, error))
        return NULL;
    return g_steal_pointer(&edition);
}

Edition *edition_ref(Edition *edition)
{
    return g_atomic_rc_box_acquire(edition);
}

static void clear_edition(void *data)
{
    Edition *edition = data;
    revision_free(edition->revision);
    problem_free(edition->problem);
    g_free(edition->snapshot);
}

void edition_unref(Edition *edition)
{
    g_atomic_rc_box_release_full(edition, clear_edition);
}
