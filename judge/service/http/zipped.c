#include "judge/service/http/zipped.h"

#include "judge/base/file.h"

#include <zip.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_source_t, zip_source_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_t, zip_discard)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_file_t, zip_fclose)

/* The source stays the caller's. */
static zip_t *open_source(zip_source_t *source, int flags)
{
    zip_t *archive = source ? zip_open_from_source(source, flags, NULL) : NULL;
    if (archive)
        zip_source_keep(source);
    return archive;
}

static zip_source_t *source_of(GBytes *bytes)
{
    return zip_source_buffer_create(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0,
                                    NULL);
}

GBytes *zipped_make(const char *name, GBytes *content, GError **error)
{
    g_autoptr(zip_source_t) buffer = zip_source_buffer_create(NULL, 0, 0, NULL);
    g_autoptr(zip_t) archive = open_source(buffer, ZIP_TRUNCATE);
    g_autoptr(zip_source_t) file = source_of(content);
    if (archive && file && zip_file_add(archive, name, file, ZIP_FL_ENC_UTF_8) >= 0)
        file = NULL;
    if (!archive || file || zip_close(archive) < 0)
        return fail_null(error, ERROR_JUDGE, "cannot zip %s", name);
    archive = NULL;
    zip_stat_t facts;
    if (zip_source_stat(buffer, &facts) < 0 || zip_source_open(buffer) < 0)
        return fail_null(error, ERROR_JUDGE, "cannot zip %s", name);
    g_autofree char *data = g_malloc(facts.size);
    bool read = zip_source_read(buffer, data, facts.size) == (zip_int64_t)facts.size;
    if (zip_source_close(buffer) < 0 || !read)
        return fail_null(error, ERROR_JUDGE, "cannot zip %s", name);
    return g_bytes_new_take(g_steal_pointer(&data), facts.size);
}

/* Folders, and what macOS adds to each zip, do not count. */
static zip_int64_t find_only_file(zip_t *archive, GError **error)
{
    zip_int64_t found = -1;
    size_t count = 0;
    for (zip_int64_t i = 0; i < zip_get_num_entries(archive, 0); i++) {
        const char *name = zip_get_name(archive, (zip_uint64_t)i, 0);
        if (name && !g_str_has_suffix(name, "/") && !g_str_has_prefix(name, "__MACOSX/")) {
            found = i;
            count++;
        }
    }
    if (count != 1)
        error_set(error, ERROR_INPUT, 0, "the zip holds %zu files; send one source file", count);
    return count == 1 ? found : -1;
}

GBytes *zipped_read(GBytes *zip, size_t max_bytes, char **name, GError **error)
{
    g_autoptr(zip_source_t) buffer = source_of(zip);
    g_autoptr(zip_t) archive = open_source(buffer, ZIP_RDONLY);
    if (!archive)
        return fail_null(error, ERROR_INPUT, "not a zip");
    zip_int64_t index = find_only_file(archive, error);
    if (index < 0)
        return NULL;
    g_autoptr(zip_file_t) file = zip_fopen_index(archive, (zip_uint64_t)index, 0);
    g_autoptr(GString) content = g_string_new(NULL);
    char piece[16 * KIB];
    zip_int64_t length = -1;
    while (file && content->len <= max_bytes && (length = zip_fread(file, piece, sizeof piece)) > 0)
        g_string_append_len(content, piece, length);
    if (length < 0)
        return fail_null(error, ERROR_INPUT, "cannot unzip it: %s",
                         file ? zip_file_strerror(file) : zip_strerror(archive));
    if (content->len > max_bytes)
        return fail_null(error, ERROR_INPUT, "the source is over the limit of %zu KiB",
                         max_bytes / KIB);
    *name = g_strdup(zip_get_name(archive, (zip_uint64_t)index, 0));
    return g_string_free_to_bytes(g_steal_pointer(&content));
}
