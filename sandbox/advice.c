#include "sandbox/advice.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const char *const SENTENCES[] = {
    [ADVICE_NAMESPACES] = "Allow unprivileged user namespaces: in a container, with --security-opt "
                          "seccomp=unconfined; elsewhere, with the sysctl user.max_user_namespaces "
                          "or kernel.unprivileged_userns_clone",
    [ADVICE_MOUNTS] = "Allow mounts in user namespaces: in a container, with --security-opt "
                      "apparmor=unconfined (label=disable for SELinux) and --security-opt "
                      "seccomp=unconfined; on Ubuntu, with the sysctl "
                      "kernel.apparmor_restrict_unprivileged_userns=0",
    [ADVICE_PROC] = "A container must leave /proc unmasked: use --security-opt "
                    "systempaths=unconfined",
    [ADVICE_LANDLOCK] = "Boot Linux 5.14 or later with landlock in its lsm= list. A container must "
                        "allow the landlock calls (--security-opt seccomp=unconfined), and not be "
                        "under gVisor (--runtime=runc)",
    [ADVICE_ORDINARY_USER] =
        "Start the judge as an ordinary user (in a container, --user 1000), or "
        "as a root that has CAP_CHOWN, DAC_OVERRIDE, FOWNER, KILL, SETGID and "
        "SETUID (--cap-add)",
    [ADVICE_TEMP_FOLDER] = "Set TMPDIR to a folder in which programs may be written and run (in a "
                           "container, --tmpfs /tmp:exec)",
    [ADVICE_CALL] = "This needs Linux 5.14 or later. A container must allow the call "
                    "(--security-opt seccomp=unconfined), and not be under gVisor (--runtime=runc)",
};

bool sandbox_advise(SandboxError *error, Advice advice)
{
    size_t length = strlen(error->message);
    snprintf(error->message + length, sizeof error->message - length, ". %s", SENTENCES[advice]);
    return false;
}

void sandbox_advise_if_refused(SandboxError *error)
{
    const char *cause = strrchr(error->message, ':');
    if (cause && cause[1] &&
        (strcmp(cause + 2, strerror(ENOSYS)) == 0 || strcmp(cause + 2, strerror(EPERM)) == 0))
        sandbox_advise(error, ADVICE_CALL);
}
