#include "judge/base/spool.h"

#include "judge/base/tidy.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <unistd.h>

enum { MAX_IN_MEMORY = 64 * MIB, MIN_FREE_BLOCKS = 256 };

int spool_new(int64_t max_bytes, GError **error)
{
    if (max_bytes <= MAX_IN_MEMORY) {
        int fd = memfd_create("judge", MFD_CLOEXEC | MFD_ALLOW_SEALING);
        if (fd < 0)
            error_set(error, ERROR_JUDGE, errno, "cannot make a file in memory with memfd_create");
        return fd;
    }
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "judge-XXXXXX", NULL);
    int fd = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (fd < 0 || unlink(path) < 0 || fchmod(fd, 0666) < 0) {
        error_set(error, ERROR_JUDGE, errno, "cannot make a file in %s (TMPDIR)", g_get_tmp_dir());
        fd_close(&fd);
    }
    return fd;
}

int spool_from_content(const Content *content, bool binary, GError **error)
{
    g_auto(Fd) fd = spool_new((int64_t)content->length, error);
    if (fd < 0)
        return -1;
    /* The mode is enough for a file on disk, because programs cannot change modes. */
    const int seals = F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL;
    if (!tidy_write(content, binary, fd) ||
        (content->length <= MAX_IN_MEMORY ? fcntl(fd, F_ADD_SEALS, seals) : fchmod(fd, 0444)) < 0) {
        error_set(error, ERROR_JUDGE, errno, "cannot write a temporary file");
        return -1;
    }
    return spool_reopen(fd, error);
}

int spool_from_file(const char *path, bool binary, GError **error)
{
    g_auto(Content) content = { 0 };
    return tidy_open(&content, path, binary, error) ? spool_from_content(&content, binary, error)
                                                    : -1;
}

int spool_reopen(int fd, GError **error)
{
    char path[32];
    g_snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    int reader = open(path, O_RDONLY | O_CLOEXEC);
    if (reader < 0)
        error_set(error, ERROR_JUDGE, errno, "cannot reopen a temporary file through /proc");
    return reader;
}

bool spool_check_space(int fd, GError **error)
{
    struct statfs status;
    if (fstatfs(fd, &status) < 0)
        return fail_errno(error, ERROR_JUDGE, "cannot examine a temporary file");
    return status.f_blocks == 0 || status.f_bavail >= MIN_FREE_BLOCKS ||
           fail(error, ERROR_JUDGE, "%s is full; free some space or set TMPDIR", g_get_tmp_dir());
}
