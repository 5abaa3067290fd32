#include "judge/base/file.h"

#include "judge/base/interrupt.h"
#include "judge/base/list.h"
#include "judge/base/text.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

void fd_close(Fd *fd)
{
    int saved = errno;
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
    errno = saved;
}

bool fd_write(int fd, const void *data, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t count = TEMP_FAILURE_RETRY(write(fd, (const char *)data + done, length - done));
        if (count < 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

GBytes *fd_read(int fd, const char *name, size_t max_bytes, GError **error)
{
    g_autoptr(GString) data = g_string_new(NULL);
    char buffer[16 * KIB];
    struct stat status;
    bool may_block = fstat(fd, &status) == 0 && !S_ISREG(status.st_mode);
    for (ssize_t count = 1; count != 0;) {
        if (may_block && !interrupt_wait(fd, error))
            return NULL;
        count = TEMP_FAILURE_RETRY(read(fd, buffer, sizeof buffer));
        if (count < 0) {
            error_set(error, ERROR_INPUT, errno, "cannot read %s", name);
            return NULL;
        }
        if ((size_t)count > max_bytes - data->len)
            return fail_null(error, ERROR_INPUT, "%s: larger than the limit of %zu KiB", name,
                             max_bytes / KIB);
        g_string_append_len(data, buffer, count);
    }
    return g_string_free_to_bytes(g_steal_pointer(&data));
}

GBytes *file_read(const char *path, size_t max_bytes, GError **error)
{
    /* Opening a FIFO must not wait for its writer: only fd_read() can be interrupted. */
    g_auto(Fd) fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0) {
        error_set(error, ERROR_INPUT, errno, "cannot read %s", path);
        return NULL;
    }
    return fd_read(fd, path, max_bytes, error);
}

bool file_read_pieces(const char *path, FileSink *sink, void *target, GError **error)
{
    g_auto(Fd) fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    char piece[64 * KIB];
    for (ssize_t count = 1; count != 0;) {
        if (fd < 0 || (count = TEMP_FAILURE_RETRY(read(fd, piece, sizeof piece))) < 0)
            return fail_errno(error, ERROR_INPUT, "cannot read %s", path);
        if (!sink(piece, (size_t)count, target))
            return fail_errno(error, ERROR_JUDGE, "cannot copy %s", path);
    }
    return true;
}

bool file_write(const char *path, const void *data, size_t length, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) < 0)
        return fail_errno(error, ERROR_JUDGE, "cannot make the folder %s", folder);
    return g_file_set_contents_full(path, length ? data : "", (gssize)length,
                                    G_FILE_SET_CONTENTS_CONSISTENT, 0666, error);
}

bool file_is_folder(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

bool file_is_regular(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

char *file_real_path(const char *path)
{
    char real[PATH_MAX];
    return realpath(path, real) ? g_strdup(real) : g_canonicalize_filename(path, NULL);
}

bool file_is_within(const char *path, const char *folder)
{
    size_t length = g_str_equal(folder, "/") ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

bool file_name_stays_inside(const char *name)
{
    g_autofree char *enclosed = g_strconcat("/", name, "/", NULL);
    return !strstr(enclosed, "//") && !strstr(enclosed, "/../");
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DIR, closedir)

GPtrArray *file_list(const char *folder, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(DIR) stream = opendir(folder);
    for (struct dirent *entry; stream && (errno = 0, entry = readdir(stream));)
        if (entry->d_name[0] != '.')
            g_ptr_array_add(names, g_strdup(entry->d_name));
    if (errno != 0 && errno != ENOENT) {
        error_set(error, ERROR_INPUT, errno, "cannot list %s", folder);
        return NULL;
    }
    g_ptr_array_sort(names, list_compare_naturally);
    return g_steal_pointer(&names);
}

static bool add_tree(GPtrArray *paths, const char *root, const char *below, int depth,
                     GError **error)
{
    g_autofree char *folder = g_build_filename(root, below, NULL);
    if (depth > FILE_MAX_DEPTH)
        return fail(error, ERROR_INPUT, "%s: over %d folders deep; is a link pointing upwards?",
                    folder, FILE_MAX_DEPTH);
    g_autoptr(GPtrArray) names = file_list(folder, error);
    if (!names)
        return false;
    FOR_EACH (const char *, name, names) {
        g_autofree char *relative = g_build_filename(below, name, NULL);
        g_autofree char *path = g_build_filename(root, relative, NULL);
        if (!file_is_folder(path))
            g_ptr_array_add(paths, g_steal_pointer(&relative));
        else if (!add_tree(paths, root, relative, depth + 1, error))
            return false;
    }
    return true;
}

GPtrArray *file_list_tree(const char *folder, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    return add_tree(paths, folder, "", 0, error) ? g_steal_pointer(&paths) : NULL;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *place)
{
    return remove(path);
}

bool file_remove_tree(const char *path, GError **error)
{
    return nftw(path, remove_entry, FILE_MAX_DEPTH, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT ||
           fail_errno(error, ERROR_JUDGE, "cannot remove %s", path);
}
