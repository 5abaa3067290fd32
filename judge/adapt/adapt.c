#include "judge/adapt/adapt.h"

#include "judge/adapt/java.h"

void adaptation_clear(Adaptation *adaptation)
{
    g_clear_pointer(&adaptation->source, source_free);
    g_clear_pointer(&adaptation->fallback, source_free);
    g_clear_pointer(&adaptation->refusal, g_free);
    g_clear_pointer(&adaptation->advice, g_free);
}

Adaptation adapt_source(const Source *source)
{
    g_autoptr(Source) copy = source_copy(source);
    bool java = source->language->dialect == DIALECT_JAVA;
    if (java)
        java_prepare_files(copy);
    if (java && !java_choose_main(copy))
        return (Adaptation){
            .refusal = g_strdup("no class has a main method"),
            .advice = g_strdup("No class has a main method. Add one:\n"
                               "    public static void main(String[] args)\n"),
        };
    return (Adaptation){ .source = g_steal_pointer(&copy) };
}
