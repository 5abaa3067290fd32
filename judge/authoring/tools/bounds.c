#include "judge/authoring/tools/bounds.h"

#include "judge/base/list.h"

#include <inttypes.h>
#include <stdbool.h>

enum { MINIMUM, MAXIMUM, LOWEST, HIGHEST, FIGURE_COUNT };

typedef struct {
    char *name;
    int64_t figures[FIGURE_COUNT];
} Bound;

struct Bounds {
    GPtrArray *list; /* in order of appearance */
    GHashTable *by_name;
};

Bounds *bounds_new(void)
{
    Bounds *bounds = g_new(Bounds, 1);
    *bounds = (Bounds){ g_ptr_array_new_with_free_func(g_free),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) };
    return bounds;
}

void bounds_free(Bounds *bounds)
{
    g_hash_table_unref(bounds->by_name);
    g_ptr_array_unref(bounds->list);
    g_free(bounds);
}

static void add_line(Bounds *bounds, const char *line)
{
    g_auto(GStrv) words = g_strsplit(line, " ", 0);
    if (g_strv_length(words) != 2 + FIGURE_COUNT || !g_str_equal(words[0], "bound"))
        return;
    Bound seen;
    for (int i = 0; i < FIGURE_COUNT; i++)
        if (!g_ascii_string_to_signed(words[2 + i], 10, INT64_MIN, INT64_MAX, &seen.figures[i],
                                      NULL))
            return;
    Bound *bound = g_hash_table_lookup(bounds->by_name, words[1]);
    if (!bound) {
        seen.name = g_strdup(words[1]);
        bound = g_memdup2(&seen, sizeof seen);
        g_ptr_array_add(bounds->list, bound);
        g_hash_table_insert(bounds->by_name, bound->name, bound);
    }
    for (int i = 0; i < FIGURE_COUNT; i++) {
        bool is_lower = i == MINIMUM || i == LOWEST;
        bound->figures[i] = is_lower ? MIN(bound->figures[i], seen.figures[i])
                                     : MAX(bound->figures[i], seen.figures[i]);
    }
}

void bounds_add(Bounds *bounds, const char *printed)
{
    g_auto(GStrv) lines = g_strsplit(printed, "\n", 0);
    for (char **line = lines; *line; line++)
        add_line(bounds, *line);
}

void bounds_warn(const Bounds *bounds, GPtrArray *warnings)
{
    FOR_EACH (const Bound *, bound, bounds->list) {
        for (int end = MINIMUM; end <= MAXIMUM; end++) {
            int64_t nearest = bound->figures[end == MINIMUM ? LOWEST : HIGHEST];
            if (nearest != bound->figures[end])
                list_add_text(
                    warnings,
                    "no input reaches the %s bound of %s, %" PRId64 "; the nearest has %" PRId64,
                    end == MINIMUM ? "lower" : "upper", bound->name, bound->figures[end], nearest);
        }
    }
}
