#include "judge/base/interrupt.h"

#include <poll.h>

sigset_t interrupt_signals(void)
{
    static const int numbers[] = { SIGINT, SIGTERM, SIGHUP };
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&set, numbers[i]);
    }
    return set;
}

static bool is_held;

void interrupt_hold(bool holds)
{
    is_held = holds;
}

bool interrupt_check(GError **error)
{
    if (is_held)
        return true;
    sigset_t pending;
    sigemptyset(&pending);
    if (sigpending(&pending) < 0)
        return fail_errno(error, ERROR_JUDGE, "cannot look for signals");
    if (sigisemptyset(&pending))
        return true;
    sigset_t ending = interrupt_signals();
    sigandset(&pending, &pending, &ending);
    return sigisemptyset(&pending) || fail(error, ERROR_CANCELLED, "interrupted");
}

bool interrupt_wait(int fd, GError **error)
{
    struct pollfd event = { fd, POLLIN, 0 };
    while (!event.revents) {
        if (poll(&event, 1, INTERRUPT_CHECK_MS) < 0 && errno != EINTR)
            return fail_errno(error, ERROR_JUDGE, "cannot wait for input");
        if (!interrupt_check(error))
            return false;
    }
    return true;
}
