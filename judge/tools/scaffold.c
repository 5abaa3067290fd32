#include "judge/tools/scaffold.h"

#include "judge/base/document.h"
#include "judge/base/resource.h"

enum { MAX_SLUG_BYTES = 100 };

/* The manifest comes last: until it is there, the problem does not load. */
static const char *const FILES[][2] = {
    { "testcases", "sample-1.in" }, { "testcases", "sample-1.ans" }, { "solutions", "reference.c" },
    { "solutions", "overflow.c" },  { "problems", "statement.md" },  { "problems", "generator.c" },
    { "problems", "validator.c" },  { "problems", "problem.json" },
};

static bool check_slug(const char *root, const char *slug, GError **error)
{
    bool plain = g_utf8_validate(slug, -1, NULL) && strlen(slug) <= MAX_SLUG_BYTES &&
                 g_unichar_isalnum(g_utf8_get_char(slug));
    for (const char *at = slug; plain && *at; at = g_utf8_next_char(at))
        plain = g_unichar_isalnum(g_utf8_get_char(at)) || strchr("-_.", *at);
    if (!plain)
        return fail(error, ERROR_INPUT,
                    "'%s' is no slug: use up to %d bytes of letters, digits, '-', '_' and '.', "
                    "and start with a letter or digit",
                    slug, MAX_SLUG_BYTES);
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        g_autofree char *folder = g_build_filename(root, FILES[i][0], slug, NULL);
        if (g_file_test(folder, G_FILE_TEST_EXISTS))
            return fail(error, ERROR_INPUT, "%s exists already; choose another slug", folder);
    }
    return true;
}

GPtrArray *scaffold_problem(const char *root, const char *slug, GError **error)
{
    if (!check_slug(root, slug, error))
        return NULL;
    g_autoptr(GPtrArray) written = g_ptr_array_new_null_terminated(0, g_free, true);
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        g_autofree char *template = g_strconcat("resources/new/", FILES[i][1], NULL);
        g_autoptr(GString) text = g_string_new(resource_get(template)->data);
        g_string_replace(text, "@SLUG@", slug, 0);
        g_ptr_array_add(written, g_build_filename(FILES[i][0], slug, FILES[i][1], NULL));
        g_autofree char *path = g_build_filename(root, written->pdata[i], NULL);
        if (!file_write(path, text->str, text->len, error))
            return NULL;
    }
    return g_steal_pointer(&written);
}
