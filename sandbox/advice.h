/* What to change where a kernel or a container withholds something that containment needs. The
 * options are those of `docker run` and `podman run`. */
#pragma once

#include "sandbox/sandbox.h"

typedef enum {
    ADVICE_NAMESPACES,
    ADVICE_MOUNTS,
    ADVICE_PROC,
    ADVICE_LANDLOCK,
    ADVICE_ORDINARY_USER,
    ADVICE_TEMP_FOLDER,
    ADVICE_CALL,
} Advice;

/* Adds a sentence to the message. Returns false, as sandbox_fail() does. */
bool sandbox_advise(SandboxError *error, Advice advice);

/* Gives ADVICE_CALL if the message ends with the error of a call that is missing or forbidden. */
void sandbox_advise_if_refused(SandboxError *error);
