/* Iteration over a GPtrArray. */
#pragma once

#include <glib.h>

/* FOR_EACH (const Case *, test, cases) { ... }; `break` and `continue` work as usual. */
// NOLINTBEGIN(bugprone-macro-parentheses): `type` and `item` are declared, not evaluated.
#define FOR_EACH(type, item, array)                                                                \
    for (guint item##_index = 0, item##_go = 1; item##_go && item##_index < (array)->len;          \
         item##_index++, item##_go = !item##_go)                                                   \
        for (type item = g_ptr_array_index(array, item##_index); item##_go; item##_go = 0)
// NOLINTEND(bugprone-macro-parentheses)
