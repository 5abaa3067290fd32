/* From a source as it was saved to what its compiler gets. */
#pragma once

#include "judge/model/source.h"

typedef struct {
    Source *source;   /* NULL if it is refused */
    Source *fallback; /* to try if `source` does not compile; may be NULL */
    char *refusal;    /* why, in a line */
    char *advice;     /* starts the log of a source that is refused or does not compile; or NULL */
} Adaptation;

void adaptation_clear(Adaptation *adaptation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Adaptation, adaptation_clear)

Adaptation adapt_source(const Source *source);
