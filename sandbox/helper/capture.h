/* Drains a program's stderr: the head goes to a file, the tail stays, the middle is dropped. */
#pragma once

#include "sandbox/sandbox.h"

typedef struct {
    int read_end;
    int write_end;
    int head_fd; /* not owned; negative for none */
    int64_t head_bytes;
} Capture;

bool capture_open(Capture *capture, int head_fd, int64_t head_bytes, SandboxError *error);
void capture_close(Capture *capture);

/* Takes what is waiting, up to a pipe's capacity, into `result`. Does not block. */
bool capture_drain(const Capture *capture, RunResult *result, SandboxError *error);
