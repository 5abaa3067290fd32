#include "sandbox/helper/mounts.h"

#include "sandbox/advice.h"
#include "sandbox/helper/folder.h"
#include "sandbox/helper/host.h"
#include "sandbox/support.h"
#include "sandbox/wire.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define PROGRAM MOUNTS_ROOT "/program"

/* The kernel's struct mount_attr, which older C libraries lack and newer ones clash with. */
typedef struct {
    uint64_t set, clear, propagation, user_namespace;
} MountAttributes;
enum { ATTRIBUTE_READ_ONLY = 1, ATTRIBUTE_NO_SETUID = 2, APPLY_RECURSIVELY = 0x8000 };

typedef struct {
    const char *path;
    bool hidden;
} Entry;

static bool root_is_bare, has_box;

static bool mount_tmpfs(const char *path, const char *options, SandboxError *error)
{
    return mount("sandbox", path, "tmpfs", MS_NOSUID | MS_NODEV | MS_NOATIME, options) == 0 ||
           sandbox_fail_errno(error, "cannot mount a tmpfs");
}

static bool set_attributes(const char *path, uint64_t set, SandboxError *error)
{
    MountAttributes attributes = { .set = set };
    return syscall(SYS_mount_setattr, AT_FDCWD, path, APPLY_RECURSIVELY, &attributes,
                   sizeof attributes) == 0 ||
           sandbox_fail_errno(error, "cannot make mounts read-only with mount_setattr");
}

static bool mount_bare_root(SandboxError *error)
{
    if (!mount_tmpfs(MOUNTS_ROOT, "mode=755", error))
        return sandbox_advise(error, ADVICE_MOUNTS);
    /* These options leave a program nothing in /proc but its own processes. */
    if (mkdir(MOUNTS_ROOT "/proc", 0755) < 0 ||
        mount("proc", MOUNTS_ROOT "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC,
              "subset=pid,hidepid=ptraceable") < 0)
        return sandbox_fail_errno(error, "cannot mount a private /proc") ||
               sandbox_advise(error, ADVICE_PROC);
    root_is_bare = true;
    return true;
}

bool mounts_take_over(SandboxError *error)
{
    if (mount(NULL, "/", NULL, MS_REC | MS_SLAVE, NULL) < 0)
        return sandbox_fail_errno(error, "cannot take over the mounts") ||
               sandbox_advise(error, ADVICE_MOUNTS);
    (void)sethostname("sandbox", strlen("sandbox")); /* The machine's name is no secret. */
    /* These change nothing, but try what runs need while Landlock can still stand in. */
    if (chroot("/") < 0)
        return sandbox_fail_errno(error, "cannot change the root with chroot");
    if (umount2("", MNT_DETACH) < 0 && errno != ENOENT)
        return sandbox_fail_errno(error, "cannot drop mounts with umount2");
    return set_attributes("/", 0, error) && mount_bare_root(error);
}

static bool show(const char *path, const struct stat *status, char *inside)
{
    if (!folder_make_parents(AT_FDCWD, inside))
        return false;
    if (S_ISLNK(status->st_mode)) {
        char target[PATH_MAX] = "";
        return readlink(path, target, sizeof target - 1) >= 0 &&
               (symlinkat(target, AT_FDCWD, inside) == 0 || errno == EEXIST);
    }
    CLOSED_AT_END int file = -1;
    bool made = S_ISDIR(status->st_mode)
                    ? mkdir(inside, 0755) == 0
                    : (file = open(inside, O_RDONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644)) >= 0;
    return (made || errno == EEXIST) && mount(path, inside, NULL, MS_BIND | MS_REC, NULL) == 0;
}

static bool apply_entry(Entry entry, SandboxError *error)
{
    char inside[PATH_MAX];
    if (entry.path[0] != '/' ||
        snprintf(inside, PATH_MAX, MOUNTS_ROOT "%s", entry.path) >= PATH_MAX)
        return sandbox_fail(error, "%s: expected an absolute path of ordinary length", entry.path);
    struct stat host;
    struct stat seen;
    if (lstat(entry.path, &host) < 0)
        return errno == ENOENT || errno == EACCES || errno == ENOTDIR ||
               sandbox_fail_errno(error, "%s", entry.path);
    bool shown =
        lstat(inside, &seen) == 0 && seen.st_dev == host.st_dev && seen.st_ino == host.st_ino;
    if (entry.hidden)
        return !shown || !S_ISDIR(host.st_mode) || mount_tmpfs(inside, "mode=755", error);
    return shown || show(entry.path, &host, inside) ||
           sandbox_fail_errno(error, "cannot show %s in the sandbox", entry.path);
}

static int compare_entries(const void *left, const void *right)
{
    const Entry *a = left;
    const Entry *b = right;
    int order = strcmp(a->path, b->path);
    return order ? order : a->hidden - b->hidden;
}

/* Parents go before their children, so the most specific entry decides. */
static bool apply_view(const SandboxView *view, SandboxError *error)
{
    static Entry entries[2 * WIRE_MAX_STRINGS];
    size_t count = 0;
    for (const char *const *path = view->visible; *path; path++)
        entries[count++] = (Entry){ *path, false };
    for (const char *const *path = view->hidden; *path; path++)
        entries[count++] = (Entry){ *path, true };
    qsort(entries, count, sizeof *entries, compare_entries);
    for (size_t i = 0; i < count; i++)
        if (!apply_entry(entries[i], error))
            return false;
    return true;
}

static bool add_devices(SandboxError *error)
{
    /* No /dev/zero: mapping it shared makes memory that no resident size shows. */
    static const char *const devices[] = { "/dev/null", "/dev/urandom" };
    static const char *const links[][2] = {
        { "urandom", MOUNTS_ROOT "/dev/random" }, { "/proc/self/fd", MOUNTS_ROOT "/dev/fd" },
        { "fd/0", MOUNTS_ROOT "/dev/stdin" },     { "fd/1", MOUNTS_ROOT "/dev/stdout" },
        { "fd/2", MOUNTS_ROOT "/dev/stderr" },    { "/box", MOUNTS_ROOT "/dev/shm" },
    };
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        if (!apply_entry((Entry){ devices[i], false }, error))
            return false;
    for (size_t i = 0; i < COUNT_OF(links); i++)
        if (symlinkat(links[i][0], AT_FDCWD, links[i][1]) < 0 && errno != EEXIST)
            return sandbox_fail_errno(error, "cannot make %s", links[i][1] + strlen(MOUNTS_ROOT));
    return true;
}

static bool seal(const char *path, SandboxError *error)
{
    return set_attributes(path, ATTRIBUTE_READ_ONLY | ATTRIBUTE_NO_SETUID, error);
}

static bool build_root(const SandboxView *view, SandboxError *error)
{
    if (!root_is_bare) {
        if (umount2(MOUNTS_ROOT, MNT_DETACH) < 0)
            return sandbox_fail_errno(error, "cannot drop the last run's files");
        if (!mount_bare_root(error))
            return false;
    }
    root_is_bare = has_box = false;
    if (!apply_view(view, error) || !add_devices(error))
        return false;
    if (mkdir(MOUNTS_ROOT "/box", 0755) < 0 || mkdir(PROGRAM, 0755) < 0 ||
        (symlinkat("box", AT_FDCWD, MOUNTS_ROOT "/tmp") < 0 && errno != EEXIST))
        return sandbox_fail_errno(error, "cannot make the working folder");
    return seal(MOUNTS_ROOT, error);
}

/* A read-only mount of the program's folder covers the writable one. */
int mounts_build(const SandboxView *view, SandboxError *error)
{
    if (!build_root(view, error) || !mount_tmpfs(PROGRAM, "mode=755", error))
        return -1;
    int folder = open(PROGRAM, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool covered = (folder >= 0 && mount(PROGRAM, PROGRAM, NULL, MS_BIND, NULL) == 0) ||
                   sandbox_fail_errno(error, "cannot mount the program's folder");
    if (!covered || !seal(PROGRAM, error))
        sandbox_close_fd(&folder);
    return folder;
}

bool mounts_renew_box(int64_t bytes, SandboxError *error)
{
    if (has_box && umount2(MOUNTS_ROOT "/box", MNT_DETACH) < 0)
        return sandbox_fail_errno(error, "cannot drop the last run's files");
    char options[128];
    snprintf(options, sizeof options, "mode=700,uid=%d,gid=%d,size=%lld,nr_inodes=%d", NOBODY,
             NOBODY, (long long)bytes, SANDBOX_MAX_SCRATCH_FILES);
    return has_box = mount_tmpfs(MOUNTS_ROOT "/box", options, error);
}
