#include "judge/engine/check/blame.h"

#include <sys/ioctl.h>

enum {
    /* How long the jury may think about the last that it read, and how long it may take to read it.
     */
    THINKING_US = 150000,
    READING_US = 2000000,
    /* A jury that spends less than this on each exchange is not slow. A pipe that the solution
     * keeps full is one exchange for each page. */
    EXCHANGE_US = 1000,
    PAGE_US = 100000,
    FLOOD_BYTES = 32 * KIB,
};

bool blame_count_unread(int pipe, int *bytes, GError **error)
{
    return ioctl(pipe, FIONREAD, bytes) == 0 ||
           fail_errno(error, ERROR_JUDGE, "cannot examine a pipe");
}

bool blame_linger(const Slot *slot, int pipe, BlameTick *tick, void *data, GError **error)
{
    int64_t started_us = g_get_monotonic_time();
    int64_t unread_at_us = started_us;
    for (int64_t now_us = started_us;
         slot_is_running(slot, SIDE_JURY) && now_us < unread_at_us + THINKING_US;) {
        int unread = 0;
        if (!blame_count_unread(pipe, &unread, error) || !tick(data, error))
            return false;
        now_us = g_get_monotonic_time();
        if (unread > 0 && now_us < started_us + READING_US)
            unread_at_us = now_us;
    }
    return true;
}

bool blame_is_flood(const RunResult *solution, int unread, const RunResult *jury)
{
    return solution->waits * (unread >= FLOOD_BYTES ? PAGE_US : EXCHANGE_US) > jury->cpu_us;
}

Assessment blame_flooded(const Jury *jury)
{
    return (Assessment){
        .verdict = VERDICT_TLE,
        .message = g_strdup_printf("it kept asking until the %s %s had used up its time",
                                   jury->role, jury->spec->name),
    };
}

Assessment blame_hung(const Jury *jury)
{
    return (Assessment){
        .verdict = VERDICT_JE,
        .message = g_strdup_printf("the %s %s failed: it hung while the solution waited",
                                   jury->role, jury->spec->name),
    };
}
