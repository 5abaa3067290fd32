#include "judge/packages/draft/draft.h"

#include "judge/base/interrupt.h"
#include "judge/engine/workspace/manifest.h"
#include "judge/packages/draft/staging.h"

#include <math.h>
#include <unistd.h>

enum { MAX_HELD_MIB = 256, LOOSE_OUTPUT_MIB = 256 };

static void free_file(void *data)
{
    DraftFile *file = data;
    g_free(file->path);
    g_bytes_unref(file->bytes);
    g_free(file);
}

static int compare_targets(const void *left, const void *right, G_GNUC_UNUSED void *data)
{
    return strcmp(left, right);
}

Draft *draft_new(Package *package, const GPtrArray *languages)
{
    Draft *draft = g_new(Draft, 1);
    *draft = (Draft){
        .package = package,
        .languages = languages,
        .manifest = json_pack("{si}", "format", MANIFEST_FORMAT),
        .files = g_tree_new_full(compare_targets, NULL, g_free, free_file),
        .warnings = g_ptr_array_new_with_free_func(g_free),
        .notes = g_ptr_array_new_with_free_func(g_free),
        .origins = json_object(),
        .hashes = json_object(),
        .time_rule.solutions = json_object(),
        .constants = json_object(),
        .statements = json_array(),
        .attachments = json_array(),
        .scanned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    return draft;
}

void draft_free(Draft *draft)
{
    g_free(draft->name);
    json_decref(draft->manifest);
    g_tree_unref(draft->files);
    g_ptr_array_unref(draft->warnings);
    g_ptr_array_unref(draft->notes);
    json_decref(draft->origins);
    json_decref(draft->hashes);
    json_decref(draft->time_rule.solutions);
    g_strfreev(draft->include_folders);
    json_decref(draft->constants);
    json_decref(draft->statements);
    json_decref(draft->attachments);
    json_decref(draft->provided);
    g_hash_table_unref(draft->scanned);
    g_free(draft);
}

bool draft_refuse(const char *place, const char *feature, GError **error)
{
    return fail(error, ERROR_INPUT,
                "%s: this judge does not support %s, and would misjudge the problem without", place,
                feature);
}

void draft_append(Draft *draft, const char *list, json_t *item)
{
    if (!json_object_get(draft->manifest, list))
        json_object_set_new(draft->manifest, list, json_array());
    json_array_append_new(json_object_get(draft->manifest, list), item);
}

json_t *draft_section(Draft *draft, const char *key)
{
    if (!json_object_get(draft->manifest, key))
        json_object_set_new(draft->manifest, key, json_object());
    return json_object_get(draft->manifest, key);
}

bool draft_set_limit(Draft *draft, const char *key, double value, int64_t max, const char *place,
                     GError **error)
{
    if (!(value >= 0.5 && value <= (double)max))
        return fail(error, ERROR_INPUT,
                    "%s: that makes %s %g, which must be from 1 to %" G_GINT64_FORMAT, place, key,
                    value, max);
    json_object_set_new(draft_section(draft, "limits"), key, json_integer(llround(value)));
    return true;
}

bool draft_loosen_limits(Draft *draft, double jury_ms, GError **error)
{
    return draft_set_limit(draft, "output_mib", LOOSE_OUTPUT_MIB, LIMIT_MAX_MIB, "", error) &&
           draft_set_limit(draft, "jury_time_ms", jury_ms, LIMIT_MAX_TIME_MS, "", error);
}

/* Takes over the file. The manifest can only name files in UTF-8. */
static bool add(Draft *draft, const char *part, const char *name, DraftFile file, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    char *target = g_strconcat(part, "/", valid, NULL);
    const DraftFile *old = g_tree_lookup(draft->files, target);
    bool clashes = old && !(old->bytes && file.bytes ? g_bytes_equal(old->bytes, file.bytes)
                                                     : g_strcmp0(old->path, file.path) == 0);
    draft->held_bytes += file.bytes ? g_bytes_get_size(file.bytes) : 0;
    g_tree_insert(draft->files, target, g_memdup2(&file, sizeof file));
    if (!file_name_stays_inside(name))
        return fail(error, ERROR_INPUT, "'%s' leads outside the package; name a file in it", name);
    if (clashes)
        return fail(error, ERROR_INPUT, "two files would become %s/%s; rename one", part, name);
    return draft->held_bytes <= (size_t)MAX_HELD_MIB * MIB ||
           fail(error, ERROR_INPUT, "the programs are larger than the limit of %d MiB",
                MAX_HELD_MIB);
}

bool draft_add_bytes(Draft *draft, const char *part, const char *name, GBytes *bytes,
                     GError **error)
{
    return add(draft, part, name, (DraftFile){ .bytes = g_bytes_ref(bytes) }, error);
}

bool draft_add_text(Draft *draft, const char *part, const char *name, const char *text,
                    GError **error)
{
    return add(draft, part, name, (DraftFile){ .bytes = g_bytes_new(text, strlen(text)) }, error);
}

bool draft_add_file(Draft *draft, const char *part, const char *name, const char *from,
                    GError **error)
{
    char *path = package_resolve(draft->package, from, error);
    return path && add(draft, part, name, (DraftFile){ .path = path }, error);
}

json_t *draft_add_test(Draft *draft, const char *name, const char *input, const char *answer,
                       GError **error)
{
    g_autofree char *input_name = g_strconcat(name, ".in", NULL);
    g_autofree char *answer_name = g_strconcat(name, ".ans", NULL);
    if (json_array_size(json_object_get(draft->manifest, "tests")) >= PROBLEM_MAX_TESTS)
        return fail_null(error, ERROR_INPUT, "a problem has at most %d tests", PROBLEM_MAX_TESTS);
    if ((input && !draft_add_file(draft, DRAFT_TESTS, input_name, input, error)) ||
        (answer && !draft_add_file(draft, DRAFT_TESTS, answer_name, answer, error)))
        return NULL;
    json_t *test = json_pack("{so}", "name", document_text(name));
    draft_append(draft, "tests", test);
    return test;
}

static json_t *verdicts_to_json(VerdictSet set)
{
    json_t *names = json_array();
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (verdict_in(verdict, set))
            json_array_append_new(names, json_string(VERDICT_NAMES[verdict]));
    return names;
}

json_t *draft_list_solution(Draft *draft, const char *name, const char *origin, VerdictSet expect,
                            VerdictSet allow)
{
    json_t *solution = json_pack("{so}", "file", document_text(name));
    if (expect != VERDICT_SET(VERDICT_AC))
        json_object_set_new(solution, "expect", verdicts_to_json(expect));
    if (allow)
        json_object_set_new(solution, "allow", verdicts_to_json(allow));
    json_object_set_new(draft->origins, name, json_string(origin));
    draft_append(draft, "solutions", solution);
    return solution;
}

static bool write_file(const char *path, const DraftFile *file, GError **error)
{
    if (!file->path)
        return staging_write(path, g_bytes_get_data(file->bytes, NULL),
                             g_bytes_get_size(file->bytes), error);
    g_autofree char *parent = g_path_get_dirname(path);
    return (g_mkdir_with_parents(parent, 0777) == 0 && symlink(file->path, path) == 0) ||
           fail_errno(error, ERROR_JUDGE, "cannot make %s", path);
}

bool draft_write(const Draft *draft, const char *folder, GError **error)
{
    for (GTreeNode *node = g_tree_node_first(draft->files); node; node = g_tree_node_next(node)) {
        g_autofree char *path = g_build_filename(folder, g_tree_node_key(node), NULL);
        if (!interrupt_check(error) || !write_file(path, g_tree_node_value(node), error))
            return false;
    }
    g_autofree char *path = g_build_filename(folder, DRAFT_PROBLEM, MANIFEST_NAME, NULL);
    g_autofree char *text = document_format(draft->manifest);
    return staging_write(path, text, strlen(text), error);
}
