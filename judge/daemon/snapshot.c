#include "judge/daemon/snapshot.h"

#include "judge/base/fields.h"
#include "judge/base/list.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#define INDEX_NAME ".snapshot.json"
enum { SNAPSHOT_FORMAT = 1, PIECE_BYTES = 64 * KIB };

/* Hashes a file, and writes it to `copy` unless that is -1. It reads instead of mapping: an
 * editor that truncates a mapped file would kill the daemon. */
static bool read_through(const char *path, int copy, Digest *digest, GError **error)
{
    g_auto(Fd) fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    g_autofree guchar *piece = g_malloc(PIECE_BYTES);
    Hasher hasher;
    hasher_init(&hasher);
    for (ssize_t count = 1; count != 0;) {
        if (fd < 0 || (count = TEMP_FAILURE_RETRY(read(fd, piece, PIECE_BYTES))) < 0)
            return fail_errno(error, ERROR_INPUT, "cannot read %s", path);
        if (copy >= 0 && !fd_write(copy, piece, (size_t)count))
            return fail_errno(error, ERROR_JUDGE, "cannot copy %s into the data folder", path);
        crypto_generichash_update(&hasher.state, piece, (size_t)count);
    }
    *digest = hasher_finish(&hasher);
    return true;
}

static bool has_digest(const char *path, const char *hex)
{
    Digest digest;
    return read_through(path, -1, &digest, NULL) && g_str_equal(digest.hex, hex);
}

static bool make_parent(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return g_mkdir_with_parents(folder, 0700) == 0 ||
           fail_errno(error, ERROR_JUDGE, "cannot make the folder %s", folder);
}

static bool place_file(const char *data_folder, const char *from, const char *hex, const char *to,
                       GError **error)
{
    g_autofree char *shared = g_build_filename(data_folder, "files", hex, NULL);
    if (!make_parent(to, error) || !make_parent(shared, error))
        return false;
    if (has_digest(shared, hex) && link(shared, to) == 0)
        return true;
    g_auto(Fd) copy = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0400);
    Digest copied;
    if (copy < 0)
        return fail_errno(error, ERROR_JUDGE, "cannot write %s", to);
    if (!read_through(from, copy, &copied, error))
        return false;
    if (!g_str_equal(copied.hex, hex))
        return fail(error, ERROR_INPUT, "%s changed while it was being read", from);
    /* Sharing only saves space, and some file systems have no links. */
    if (unlink(shared) == 0 || errno == ENOENT)
        (void)!link(to, shared);
    return true;
}

/* {"format", "files": {NAME: DIGEST}}; names are escaped, since they need not be UTF-8. */
static json_t *make_index(const char *root, const GPtrArray *files, GError **error)
{
    g_autoptr(json_t) digests = json_object();
    FOR_EACH (const char *, name, files) {
        g_autofree char *path = g_build_filename(root, name, NULL);
        g_autofree char *escaped = g_strescape(name, NULL);
        Digest digest;
        if (!read_through(path, -1, &digest, error))
            return NULL;
        json_object_set_new(digests, escaped, json_string(digest.hex));
    }
    return json_pack("{si sO}", "format", SNAPSHOT_FORMAT, "files", digests);
}

static bool fill(const char *data_folder, const char *root, const json_t *index, const char *folder,
                 GError **error)
{
    const char *escaped;
    const json_t *hex;
    json_object_foreach (json_object_get(index, "files"), escaped, hex) {
        g_autofree char *name = g_strcompress(escaped);
        g_autofree char *from = g_build_filename(root, name, NULL);
        g_autofree char *to = g_build_filename(folder, name, NULL);
        if (!place_file(data_folder, from, json_string_value(hex), to, error))
            return false;
    }
    g_autofree char *path = g_build_filename(folder, INDEX_NAME, NULL);
    g_autofree char *text = document_line(index);
    return file_write(path, text, strlen(text), error);
}

char *snapshot_folder(const char *data_folder, const char *name)
{
    return g_build_filename(data_folder, "snapshots", name, NULL);
}

static bool build(const char *data_folder, const char *root, const json_t *index, const char *name,
                  GError **error)
{
    g_autofree char *folder = snapshot_folder(data_folder, name);
    g_autofree char *staging = g_build_filename(data_folder, "staging", name, NULL);
    if (file_remove_tree(staging, error) && fill(data_folder, root, index, staging, error) &&
        make_parent(folder, error) && file_remove_tree(folder, error) &&
        (rename(staging, folder) == 0 || fail_errno(error, ERROR_JUDGE, "cannot make %s", folder)))
        return true;
    file_remove_tree(staging, NULL);
    return false;
}

char *snapshot_take(const char *data_folder, const char *root, const GPtrArray *files,
                    GError **error)
{
    g_autoptr(json_t) index = make_index(root, files, error);
    if (!index)
        return NULL;
    g_autofree char *text = document_line(index);
    Digest name = digest_of_content(&(Content){ .data = text, .length = strlen(text) }, true);
    bool present = snapshot_check(data_folder, name.hex, NULL) ||
                   build(data_folder, root, index, name.hex, error);
    return present ? g_strdup(name.hex) : NULL;
}

static json_t *read_index(const char *folder, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(folder, INDEX_NAME, NULL);
    g_autoptr(json_t) index = has_digest(path, name) ? json_load_file(path, 0, NULL) : NULL;
    if (document_integer_at(index, "format") != SNAPSHOT_FORMAT)
        return fail_null(error, ERROR_JUDGE, "%s is missing or damaged", path);
    return g_steal_pointer(&index);
}

bool snapshot_copy(const char *from_data, const char *to_data, const char *name, GError **error)
{
    g_autofree char *folder = snapshot_folder(from_data, name);
    g_autoptr(json_t) index = read_index(folder, name, error);
    return index && build(to_data, folder, index, name, error);
}

bool snapshot_check(const char *data_folder, const char *name, GError **error)
{
    g_autofree char *folder = snapshot_folder(data_folder, name);
    g_autoptr(json_t) index = read_index(folder, name, error);
    const char *escaped;
    const json_t *hex;
    json_object_foreach (json_object_get(index, "files"), escaped, hex) {
        g_autofree char *file = g_strcompress(escaped);
        g_autofree char *path = g_build_filename(folder, file, NULL);
        if (!has_digest(path, json_string_value(hex)))
            return fail(error, ERROR_JUDGE, "%s is missing or damaged", path);
    }
    return index != NULL;
}

bool snapshot_sweep(const char *data_folder, GError **error)
{
    g_autofree char *staging = g_build_filename(data_folder, "staging", NULL);
    return file_remove_tree(staging, error);
}
