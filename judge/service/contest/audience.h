/* What those outside the jury may know of one of a contest's objects. */
#pragma once

#include "judge/contest/contest.h"

typedef struct {
    char *team;           /* whose it is, or NULL */
    json_t *public, *own; /* in the Contest API's form, or NULL for nothing */
    bool held;            /* the start or the thaw may show more */
} Audience;

/* `parent` is a judgement's submission, or the clarification that one answers, or NULL. */
Audience audience_of(const Contest *contest, const json_t *state, const char *type,
                     const json_t *data, const json_t *parent);
void audience_clear(Audience *audience);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Audience, audience_clear)

/* Whether the public must not yet see the result of a submission that was sent then. */
bool audience_must_wait(const Contest *contest, const json_t *state, int64_t contest_ms);

/* The team that sent or got a clarification; NULL if it is for everybody. */
const char *audience_party(const json_t *clarification);
