#include "judge/packages/draft/staging.h"

#include "judge/base/interrupt.h"
#include "judge/base/list.h"
#include "judge/base/tidy.h"
#include "judge/engine/workspace/slug.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* Up to this many files are synced one by one; more are cheaper with their whole file system. */
enum { MAX_SYNCED_FILES = 16 };

Staging staging_new(const char *parent, GError **error)
{
    g_autofree char *path = g_build_filename(parent, ".judge-XXXXXX", NULL);
    if (g_mkdtemp(path))
        return file_real_path(path);
    error_set(error, ERROR_JUDGE, errno, "cannot make a temporary folder in %s", parent);
    return NULL;
}

void staging_clear(Staging *stage)
{
    g_autoptr(GError) error = NULL;
    if (*stage && !file_remove_tree(*stage, &error))
        g_message("%s", error->message);
    g_clear_pointer(stage, g_free);
}

/* Piece by piece, so that Ctrl-C need not wait for a large file. */
bool staging_write(const char *path, const char *data, size_t length, GError **error)
{
    g_autofree char *parent = g_path_get_dirname(path);
    g_auto(Fd) fd = g_mkdir_with_parents(parent, 0777) < 0
                        ? -1
                        : open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    for (size_t at = 0; at == 0 || at < length; at += CONTENT_WINDOW) {
        if (fd < 0 || (length && !fd_write(fd, data + at, MIN(length - at, CONTENT_WINDOW))))
            return fail_errno(error, ERROR_JUDGE, "cannot write %s", path);
        if (!interrupt_check(error))
            return false;
    }
    return true;
}

bool staging_publish(const char *from, const char *to, GError **error)
{
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0)
        return true;
    /* Some file systems do not know the flag. */
    bool unsupported = errno == EINVAL;
    if (errno == EEXIST || (unsupported && g_file_test(to, G_FILE_TEST_EXISTS)))
        return fail(error, ERROR_INPUT, "%s exists already; choose another name", to);
    return (unsupported && rename(from, to) == 0) ||
           fail_errno(error, ERROR_JUDGE, "cannot make %s", to);
}

bool staging_copy(const char *from, const char *to, GError **error)
{
    g_autoptr(GPtrArray) files = file_list_tree(from, error);
    if (!files)
        return false;
    if (g_mkdir_with_parents(to, 0777) < 0)
        return fail_errno(error, ERROR_JUDGE, "cannot make the folder %s", to);
    FOR_EACH (const char *, file, files) {
        g_autofree char *source = g_build_filename(from, file, NULL);
        g_autofree char *target = g_build_filename(to, file, NULL);
        g_auto(Content) content = { 0 };
        if (!content_from_file(&content, source, error) ||
            !staging_write(target, content.data, content.length, error))
            return false;
    }
    return true;
}

static bool sync_path(const char *path, int (*sync_fd)(int), GError **error)
{
    g_auto(Fd) fd = open(path, O_RDONLY | O_CLOEXEC);
    return (fd >= 0 && sync_fd(fd) == 0) ||
           fail_errno(error, ERROR_JUDGE, "cannot write %s to disk", path);
}

/* Without this, a power cut could leave a problem whose tests are empty. */
static bool sync_tree(const char *folder, GError **error)
{
    g_autoptr(GPtrArray) files = file_list_tree(folder, error);
    if (!files)
        return false;
    if (files->len > MAX_SYNCED_FILES)
        return sync_path(folder, syncfs, error);
    FOR_EACH (const char *, file, files) {
        g_autofree char *path = g_build_filename(folder, file, NULL);
        if (!sync_path(path, fdatasync, error))
            return false;
    }
    return true;
}

/* The manifest's folder comes last: until it is there, the problem does not exist. */
static const char *const PARTS[] = { "testcases", "solutions", "problems" };

static void remove_parts(const char *root, const char *slug, size_t count)
{
    while (count--) {
        Staging target = g_build_filename(root, PARTS[count], slug, NULL);
        staging_clear(&target);
    }
}

/* Renames each STAGE/PART/NAME to ROOT/PART/SLUG: all of them, or none. */
static bool move_parts(const char *stage, const char *name, const char *root, const char *slug,
                       GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++) {
        g_autofree char *copy = g_build_filename(stage, PARTS[i], name, NULL);
        g_autofree char *parent = g_build_filename(root, PARTS[i], NULL);
        g_autofree char *target = g_build_filename(parent, slug, NULL);
        bool has_parent = mkdir(parent, 0777) == 0 || errno == EEXIST ||
                          fail_errno(error, ERROR_JUDGE, "cannot make the folder %s", parent);
        if (!has_parent || !staging_publish(copy, target, error)) {
            remove_parts(root, slug, i);
            return false;
        }
    }
    return true;
}

bool staging_move_problem(const char *from, const char *root, const char *slug, GError **error)
{
    return move_parts(from, slug, root, slug, error);
}

void staging_remove_problem(const char *root, const char *slug)
{
    remove_parts(root, slug, G_N_ELEMENTS(PARTS));
}

bool staging_adopt(const Problem *problem, const char *root, const char *slug, GError **error)
{
    if (!slug_check_new(root, slug, error))
        return false;
    if (g_mkdir_with_parents(root, 0777) < 0)
        return fail_errno(error, ERROR_JUDGE, "cannot make the folder %s", root);
    const char *folders[] = { problem->place.testcases, problem->place.solutions,
                              problem->place.folder };
    g_auto(Staging) stage = staging_new(root, error);
    if (!stage)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++) {
        g_autofree char *copy = g_build_filename(stage, PARTS[i], NULL);
        if (!staging_copy(folders[i], copy, error))
            return false;
    }
    return sync_tree(stage, error) && interrupt_check(error) &&
           move_parts(stage, "", root, slug, error);
}
