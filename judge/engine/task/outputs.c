#include "judge/engine/task/outputs.h"

#include "judge/base/list.h"
#include "judge/base/transfer.h"

struct Outputs {
    GHashTable *by_test; /* Case -> GBytes */
};

static const char *const NAME_PARTS[][2] = {
    { "", ".out" }, { "", ".ans" }, { "", ".txt" }, { "output_", ".txt" }, { "output", ".txt" },
};

static GStrv names_of(const Case *test)
{
    if (test->spec && test->spec->output_name)
        return g_strdupv((GStrv)NAMES(test->spec->output_name));
    GStrv names = g_new0(char *, G_N_ELEMENTS(NAME_PARTS) + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(NAME_PARTS); i++)
        names[i] = g_strconcat(NAME_PARTS[i][0], test->name, NAME_PARTS[i][1], NULL);
    return names;
}

char *outputs_usual_name(const Case *test)
{
    g_auto(GStrv) names = names_of(test);
    return g_strdup(names[0]);
}

static bool is_zip(const Source *source)
{
    if (source->folder)
        return false;
    size_t length = 0;
    const char *data = g_bytes_get_data(source_entry(source)->bytes, &length);
    return g_str_has_suffix(source->label, ".zip") ||
           (length >= 4 && (memcmp(data, "PK\3\4", 4) == 0 || memcmp(data, "PK\5\6", 4) == 0));
}

static Source *unzip_in(const char *scratch, GBytes *zip, GError **error)
{
    g_autofree char *archive = g_build_filename(scratch, "outputs.zip", NULL);
    g_autofree char *folder = g_build_filename(scratch, "outputs", NULL);
    if (g_mkdir_with_parents(folder, 0700) < 0 ||
        !g_file_set_contents_full(archive, g_bytes_get_data(zip, NULL),
                                  (gssize)g_bytes_get_size(zip), G_FILE_SET_CONTENTS_NONE, 0600,
                                  NULL))
        return fail_null(error, ERROR_JUDGE, "cannot write in %s; free some space or set TMPDIR",
                         scratch);
    g_autoptr(json_t) request = json_pack(
        "{so so si si sb}", "archive", transfer_path(archive), "folder", transfer_path(folder),
        "max_mib", OUTPUTS_MAX_MIB, "max_entries", OUTPUTS_MAX_FILES, "no_links", true);
    g_autoptr(json_t) reply = transfer_call("unzip", request, error);
    return reply ? submitted_outputs_load(folder, NULL, error) : NULL;
}

/* judge-transfer reads the zip, so a fault in doing that cannot harm the daemon. */
static Source *unzip(GBytes *zip, GError **error)
{
    g_autofree char *scratch = g_dir_make_tmp("judge-outputs-XXXXXX", NULL);
    if (!scratch)
        return fail_null(error, ERROR_JUDGE, "cannot make a folder in %s (TMPDIR)",
                         g_get_tmp_dir());
    Source *source = unzip_in(scratch, zip, error);
    g_autoptr(GError) fault = NULL;
    if (!file_remove_tree(scratch, &fault))
        g_message("%s", fault->message);
    return source;
}

/* People zip the folder as often as its files, so a name also counts without its first folder. */
static GHashTable *index_files(const Source *source)
{
    GHashTable *files = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const SourceFile *, file, source->files)
        g_hash_table_insert(files, file->name, file->bytes);
    FOR_EACH (const SourceFile *, file, source->files) {
        char *slash = strchr(file->name, '/');
        size_t length = slash ? (size_t)(slash + 1 - file->name) : 0;
        const SourceFile *last = source->files->pdata[source->files->len - 1];
        bool is_top = slash && strncmp(file->name, source_entry(source)->name, length) == 0 &&
                      strncmp(file->name, last->name, length) == 0;
        if (is_top && !g_hash_table_contains(files, slash + 1))
            g_hash_table_insert(files, slash + 1, file->bytes);
    }
    return files;
}

static void free_bytes(void *bytes)
{
    g_bytes_unref(bytes);
}

Outputs *outputs_open(const Source *source, const GPtrArray *cases, GError **error)
{
    g_autoptr(Source) unzipped = NULL;
    if (is_zip(source) && !(source = unzipped = unzip(source_entry(source)->bytes, error)))
        return NULL;
    g_autoptr(Outputs) outputs = g_new(Outputs, 1);
    outputs->by_test = g_hash_table_new_full(NULL, NULL, NULL, free_bytes);
    g_autoptr(GHashTable) files = index_files(source);
    FOR_EACH (Case *, test, cases) {
        g_auto(GStrv) names = names_of(test);
        GBytes *found = !source->folder && cases->len == 1 ? source_entry(source)->bytes : NULL;
        for (char **name = names; *name && !found; name++)
            found = g_hash_table_lookup(files, *name);
        if (found)
            g_hash_table_insert(outputs->by_test, test, g_bytes_ref(found));
    }
    if (g_hash_table_size(outputs->by_test))
        return g_steal_pointer(&outputs);
    g_autofree char *example = outputs_usual_name(cases->pdata[0]);
    return fail_null(error, ERROR_INPUT,
                     "no file is named as the output of a test; name each like %s", example);
}

void outputs_free(Outputs *outputs)
{
    g_hash_table_unref(outputs->by_test);
    g_free(outputs);
}

GBytes *outputs_find(const Outputs *outputs, const Case *test)
{
    return g_hash_table_lookup(outputs->by_test, test);
}
