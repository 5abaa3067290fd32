#include "judge/base/option.h"

GStrv option_words(const char *program, char *const *arguments)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, program);
    for (char *const *word = arguments; *word; word++) {
        if (g_str_has_prefix(*word, "-j") && g_ascii_isdigit((*word)[2]))
            g_strv_builder_add_many(builder, "-j", *word + 2, NULL);
        else
            g_strv_builder_add(builder, *word);
    }
    return g_strv_builder_end(builder);
}
