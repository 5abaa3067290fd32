/*
 * The files that a run lives among: its view, its copy of the program and its working folder.
 * Building one costs as much as a short run, so the next run takes it over if the view is the
 * same and the working folder shows no trace of use.
 */
#pragma once

#include "sandbox/helper/host.h"
#include "sandbox/wire.h"

#include <limits.h>

typedef struct {
    const Host *host;
    int box;     /* the working folder, or -1 */
    int proc;    /* a /proc that shows the run's processes, or -1 */
    int program; /* the view's program_fd, kept open so that no other file gets its inode */
    char box_path[PATH_MAX + 8]; /* as the program names it */
    char host_folder[PATH_MAX];  /* Landlock only: holds box/ and program/ */
    bool reserved;               /* handed out for the next run, which finds what was put there */
    int64_t scratch_bytes;
    size_t view_bytes;
    char view_key[WIRE_STRING_BYTES];
} Room;

void room_init(Room *room, const Host *host);

/* Makes the room ready for the FOLDER or RUN in `request`, whose view is `view`. */
bool room_prepare(Room *room, const Request *request, const SandboxView *view, SandboxError *error);

/* In the new process: moves into the room. */
bool room_enter(const Room *room, SandboxError *error);

/* Whether the run of process `pid` has more in its working folder than fits. */
bool room_overflows(const Room *room, pid_t pid);

/* Whether the working folder has come to refuse writes, which only a mounted one does. */
bool room_is_full(const Room *room);

bool room_clear(Room *room, SandboxError *error);
