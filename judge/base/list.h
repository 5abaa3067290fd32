/* Helpers for a GPtrArray. */
#pragma once

#include <glib.h>

/* FOR_EACH (const Case *, test, cases) { ... }; `break` and `continue` work as usual. */
// NOLINTBEGIN(bugprone-macro-parentheses): `type` and `item` are declared, not evaluated.
#define FOR_EACH(type, item, array)                                                                \
    for (guint item##_index = 0, item##_go = 1; item##_go && item##_index < (array)->len;          \
         item##_index++, item##_go = !item##_go)                                                   \
        for (type item = g_ptr_array_index(array, item##_index); item##_go; item##_go = 0)
// NOLINTEND(bugprone-macro-parentheses)

#define list_add_text(array, ...) g_ptr_array_add(array, g_strdup_printf(__VA_ARGS__))

/* For g_ptr_array_sort() on strings. */
int list_compare_bytes(const void *left, const void *right);
int list_compare_naturally(const void *left, const void *right);
