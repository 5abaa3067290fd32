#include "judge/adapt/adapt.h"

#include "judge/adapt/driver.h"
#include "judge/adapt/java.h"

static Adaptation (*const DRIVERS[])(const Source *, ClassSolution *) = {
    [DIALECT_CPP] = driver_for_cpp,
    [DIALECT_JAVA] = driver_for_java,
    [DIALECT_PYTHON] = driver_for_python,
};

void adaptation_clear(Adaptation *adaptation)
{
    g_clear_pointer(&adaptation->source, source_free);
    g_clear_pointer(&adaptation->fallback, source_free);
    g_clear_pointer(&adaptation->refusal, g_free);
    g_clear_pointer(&adaptation->advice, g_free);
}

static Adaptation add_driver(const Source *source, ClassSolution *solution)
{
    Dialect dialect = source->language->dialect;
    Adaptation adapted = DRIVERS[dialect](source, solution);
    g_autofree char *expected = signature_spell(solution->signature, dialect);
    adapted.advice = g_strdup_printf("Nothing here reads the input, so this is judged as a class. "
                                     "Expected signature:\n    %s\n",
                                     expected);
    return adapted;
}

Adaptation adapt_source(const Source *source, const Signature *signature, char *const *flags)
{
    g_autoptr(Source) copy = source_copy(source);
    bool java = source->language->dialect == DIALECT_JAVA;
    if (java)
        java_prepare_files(copy);
    g_autoptr(ClassSolution) solution = signature && DRIVERS[source->language->dialect]
                                            ? class_solution_find(copy, signature, flags)
                                            : NULL;
    if (solution)
        return add_driver(copy, solution);
    if (java && !java_choose_main(copy))
        return (Adaptation){
            .refusal = g_strdup("no class has a main method"),
            .advice = g_strdup("No class has a main method. Add one:\n"
                               "    public static void main(String[] args)\n"),
        };
    return (Adaptation){ .source = g_steal_pointer(&copy) };
}
