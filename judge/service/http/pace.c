#include "judge/service/http/pace.h"

int64_t pace_take(Pace *pace, int64_t user, int burst, int64_t interval_us)
{
    WITH_LOCK(&pace->lock);
    if (!pace->rested)
        pace->rested = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    int64_t *rested_us = g_hash_table_lookup(pace->rested, GSIZE_TO_POINTER(user));
    if (!rested_us) {
        rested_us = g_new0(int64_t, 1);
        g_hash_table_insert(pace->rested, GSIZE_TO_POINTER(user), rested_us);
    }
    int64_t now_us = g_get_monotonic_time();
    int64_t wait_us = *rested_us - now_us - (burst - 1) * interval_us;
    if (wait_us > 0)
        return wait_us;
    *rested_us = MAX(*rested_us, now_us) + interval_us;
    return 0;
}

void pace_clear(Pace *pace)
{
    g_clear_pointer(&pace->rested, g_hash_table_unref);
}
