#include "sandbox/helper/room.h"

#include "sandbox/advice.h"
#include "sandbox/helper/folder.h"
#include "sandbox/helper/mounts.h"
#include "sandbox/support.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <unistd.h>

static const int FOLDER_FLAGS = O_RDONLY | O_DIRECTORY | O_CLOEXEC;

/* A new working folder gets this time. Any change to the folder replaces it with the present,
 * and programs cannot set times. */
static const struct timespec UNTOUCHED[2] = { { .tv_sec = 1 }, { .tv_sec = 1 } };

void room_init(Room *room, const Host *host)
{
    room->host = host;
    room->top = room->box = room->program_folder = room->proc = room->program = -1;
}

static bool is_mounted(const Room *room)
{
    return room->host->isolation == SANDBOX_ISOLATION_NAMESPACES;
}

bool room_clear(Room *room, SandboxError *error)
{
    int *const fds[] = { &room->top, &room->box, &room->program_folder, &room->proc,
                         &room->program };
    for (size_t i = 0; i < COUNT_OF(fds); i++)
        sandbox_close_fd(fds[i]);
    if (room->host_folder[0] && !folder_remove(AT_FDCWD, room->host_folder))
        return sandbox_fail_errno(error, "cannot remove %s", room->host_folder);
    room->host_folder[0] = '\0';
    return true;
}

static bool build_mounted(Room *room, const SandboxView *view, SandboxError *error)
{
    if ((room->program_folder = mounts_build(view, error)) < 0)
        return false;
    snprintf(room->box_path, sizeof room->box_path, "/box");
    return ((room->proc = open(MOUNTS_ROOT "/proc", FOLDER_FLAGS)) >= 0 &&
            (room->top = open(MOUNTS_ROOT, FOLDER_FLAGS)) >= 0) ||
           sandbox_fail_errno(error, "cannot open the sandbox's root");
}

static bool build_on_host(Room *room, SandboxError *error)
{
    const Host *host = room->host;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/judge-sandbox-XXXXXX", host->temp_folder);
    if (!mkdtemp(path) || !realpath(path, room->host_folder))
        return sandbox_fail_errno(error, "cannot make a folder in %s", host->temp_folder) ||
               sandbox_advise(error, ADVICE_TEMP_FOLDER);
    snprintf(room->box_path, sizeof room->box_path, "%s/box", room->host_folder);
    if ((room->top = open(path, FOLDER_FLAGS)) < 0 || mkdirat(room->top, "program", 0755) < 0 ||
        (room->program_folder = openat(room->top, "program", FOLDER_FLAGS)) < 0)
        return sandbox_fail_errno(error, "cannot make a folder in %s", path);
    if (host->switches_user &&
        (fchownat(room->top, ".", 0, NOBODY, 0) < 0 || fchmod(room->top, 0710) < 0))
        return sandbox_fail_errno(error, "cannot open %s to user %d", path, NOBODY);
    return (room->proc = open("/proc", FOLDER_FLAGS)) >= 0 ||
           sandbox_fail_errno(error, "cannot open /proc");
}

static bool renew_box(Room *room, int64_t bytes, SandboxError *error)
{
    sandbox_close_fd(&room->box);
    if (is_mounted(room) && !mounts_renew_box(bytes, error))
        return false;
    bool made =
        is_mounted(room) ||
        (folder_remove(room->top, "box") && mkdirat(room->top, "box", 0700) == 0 &&
         (!room->host->switches_user || fchownat(room->top, "box", NOBODY, NOBODY, 0) == 0));
    room->scratch_bytes = bytes;
    return (made && (room->box = openat(room->top, "box", FOLDER_FLAGS)) >= 0 &&
            futimens(room->box, UNTOUCHED) == 0) ||
           sandbox_fail_errno(error, "cannot make the working folder %s", room->box_path);
}

bool room_show_program(const Room *room, const SandboxView *view, SandboxError *error)
{
    if (!folder_empty(room->program_folder))
        return sandbox_fail_errno(error, "cannot remove the last program's files");
    return folder_add_program(room->program_folder, view, error);
}

/* Changes when one of the paths comes, goes or is replaced, which mounts would not follow. */
static uint64_t survey_paths(const SandboxView *view)
{
    const uint64_t prime = 0x100000001B3;
    const char *const *lists[] = { view->visible, view->hidden };
    uint64_t state = 1;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const char *const *path = lists[i]; *path; path++) {
            struct stat status = { 0 };
            (void)lstat(*path, &status); /* A missing one counts as zeros. */
            const uint64_t facts[] = { status.st_dev, status.st_ino,
                                       (uint64_t)status.st_ctim.tv_sec,
                                       (uint64_t)status.st_ctim.tv_nsec };
            for (size_t j = 0; j < COUNT_OF(facts); j++)
                state = (state ^ facts[j]) * prime;
        }
    return state;
}

static bool shows_paths(const Room *room, const Request *request)
{
    return room->top >= 0 && room->visible_count == request->visible_count &&
           room->paths_bytes == request->paths_bytes &&
           memcmp(room->view_key, request->strings, request->paths_bytes) == 0;
}

static bool shows_program(const Room *room, const Request *request, const SandboxView *view)
{
    struct stat held;
    struct stat wanted;
    return room->view_bytes == request->view_bytes &&
           memcmp(room->view_key, request->strings, request->view_bytes) == 0 &&
           (view->program_file_count == 0 ||
            (fstat(room->program, &held) == 0 && fstat(view->program_fd, &wanted) == 0 &&
             held.st_dev == wanted.st_dev && held.st_ino == wanted.st_ino));
}

static bool is_untouched(const Room *room)
{
    struct stat status;
    return fstat(room->box, &status) == 0 && status.st_mtim.tv_sec == UNTOUCHED[1].tv_sec;
}

static bool has_fresh_box(const Room *room, const Request *request)
{
    return room->box >= 0 && room->scratch_bytes == request->scratch_bytes && is_untouched(room);
}

static bool refurnish(Room *room, const Request *request, const SandboxView *view,
                      SandboxError *error)
{
    uint64_t state = survey_paths(view);
    if (!shows_paths(room, request) || state != room->paths_state) {
        room->generation++;
        if (!room_clear(room, error) ||
            !(is_mounted(room) ? build_mounted(room, view, error) : build_on_host(room, error)))
            return false;
    }
    sandbox_close_fd(&room->program);
    /* If this fails, the next run merely copies its program again. */
    room->program = fcntl(view->program_fd, F_DUPFD_CLOEXEC, 0);
    room->paths_state = state;
    room->visible_count = request->visible_count;
    room->paths_bytes = request->paths_bytes;
    room->view_bytes = request->view_bytes;
    memcpy(room->view_key, request->strings, request->view_bytes);
    return room_show_program(room, view, error) &&
           (has_fresh_box(room, request) || renew_box(room, request->scratch_bytes, error));
}

bool room_prepare(Room *room, const Request *request, const SandboxView *view, SandboxError *error)
{
    bool was_reserved = room->reserved && request->kind == REQUEST_RUN;
    room->reserved = request->kind == REQUEST_FOLDER;
    if (shows_paths(room, request) && shows_program(room, request, view) &&
        room->scratch_bytes == request->scratch_bytes && (was_reserved || is_untouched(room)))
        return true;
    if (refurnish(room, request, view, error))
        return true;
    sandbox_close_fd(&room->top); /* No part of it is taken over. */
    return false;
}

bool room_enter(const Room *room, SandboxError *error)
{
    return !is_mounted(room) || chroot(MOUNTS_ROOT) == 0 ||
           sandbox_fail_errno(error, "cannot enter the sandbox's root");
}

typedef struct {
    char prefix[PATH_MAX + 16];
    FolderSize *size;
} DeletedFiles;

static bool add_if_deleted(int folder, const char *name, void *data)
{
    DeletedFiles *deleted = data;
    struct stat status;
    char target[PATH_MAX] = "";
    if (fstatat(folder, name, &status, 0) == 0 && status.st_nlink == 0 &&
        readlinkat(folder, name, target, sizeof target - 1) > 0 && strstr(target, deleted->prefix))
        deleted->size->bytes += status.st_blocks * 512;
    return true;
}

bool room_overflows(const Room *room, pid_t pid)
{
    if (is_mounted(room))
        return false; /* A tmpfs refuses the write by itself. */

    FolderSize size = { 0, 0 };
    if (!folder_measure(room->box, ".", &size))
        return true;
    DeletedFiles deleted = { .size = &size };
    snprintf(deleted.prefix, sizeof deleted.prefix, "%s/box/", strrchr(room->host_folder, '/'));
    char descriptors[32];
    snprintf(descriptors, sizeof descriptors, "%d/fd", pid);
    /* Fails only when the process has just ended, and its deleted files with it. */
    (void)folder_each(room->proc, descriptors, add_if_deleted, &deleted);
    return size.bytes > room->scratch_bytes || size.files > SANDBOX_MAX_SCRATCH_FILES;
}

bool room_is_full(const Room *room)
{
    struct statfs status;
    return is_mounted(room) && fstatfs(room->box, &status) == 0 &&
           (status.f_bavail == 0 || status.f_ffree == 0);
}
