/* judge-precompile WORKSPACE LANGUAGE runs that language's `precompile` for all that is due. It
 * detaches and yields the processor to everyone; if it fails, compiling merely stays slow. */
#include "judge/engine/build/precompiled.h"

#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

enum { LOWEST_PRIORITY = 19 };

int main(int argc, char **argv)
{
    sigset_t none;
    sigemptyset(&none);
    if (argc != 3 || close_range(STDERR_FILENO + 1, ~0U, 0) < 0 ||
        sigprocmask(SIG_SETMASK, &none, NULL) < 0)
        return 2;
    g_autoptr(Engine) engine = engine_new(argv[1], 1, -1, NULL);
    const Language *language =
        engine ? language_named(engine_languages(engine), argv[2], NULL) : NULL;
    const Toolchain *toolchain = language ? engine_toolchain(engine, language, NULL) : NULL;
    g_auto(Fd) lock = toolchain ? precompiled_claim(engine, language) : -1;
    if (lock < 0 || daemon(false, false) < 0)
        return 1;
    (void)setpriority(PRIO_PROCESS, 0, LOWEST_PRIORITY); /* A container may refuse it. */
    g_autoptr(Slot) slot = engine_take_slot(engine);
    precompiled_grant_wishes(slot, toolchain, lock);
    return 0;
}
