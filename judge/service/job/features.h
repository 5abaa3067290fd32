/* What a worker must know besides languages. A job needs a feature just as it needs a language, so
 * a worker of an earlier release, which names none, is never offered such a job. */
#pragma once

#include "judge/engine/model/problem.h"

/* A bulk job with the key "trial" needs this. */
#define FEATURE_TRIALS "trials"

/* Those of this release; NULL ends the list. */
extern const char *const FEATURES[];

/* Those that every job on this problem needs. */
GStrv features_of(const Problem *problem);

/* A list of needs or abilities, without the features. */
GStrv features_leave_out(char *const *names);
