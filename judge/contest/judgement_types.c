#include "judge/contest/judgement_types.h"

const char *judgement_type_of(Verdict verdict)
{
    return verdict == VERDICT_RE ? "RTE" : verdict == VERDICT_RF ? "SV" : VERDICT_NAMES[verdict];
}

bool verdict_has_penalty(Verdict verdict)
{
    return verdict != VERDICT_CE && verdict != VERDICT_JE;
}

static json_t *type_of(Verdict verdict)
{
    return json_pack("{ss ss sb sb}", "id", judgement_type_of(verdict), "name",
                     verdict_meaning(verdict), "penalty",
                     verdict != VERDICT_AC && verdict_has_penalty(verdict), "solved",
                     verdict == VERDICT_AC);
}

json_t *judgement_types_built_in(void)
{
    json_t *types = json_array();
    for (Verdict verdict = VERDICT_AC; verdict < VERDICT_COUNT; verdict++)
        json_array_append_new(types, type_of(verdict));
    json_array_append_new(types, type_of(VERDICT_JE));
    return types;
}
