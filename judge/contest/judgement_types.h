/* Our verdicts under the Contest API's names. */
#pragma once

#include "judge/base/document.h"
#include "judge/engine/model/verdict.h"

/* A new array, with one judgement type for each of our verdicts. */
json_t *judgement_types_built_in(void);

/* RE gives RTE and RF gives SV; the others keep their names. */
const char *judgement_type_of(Verdict verdict);

/* For Try.penalty: all but CE and JE. An AC may earn only a part of the score. */
bool verdict_has_penalty(Verdict verdict);
