/* The settings of one contest. Read-only once loaded. */
#pragma once

#include "judge/base/document.h"

typedef enum { FEEDBACK_TESTS, FEEDBACK_SUBTASKS, FEEDBACK_VERDICT } Feedback;

/* Indexed by Feedback and ended by NULL. */
extern const char *const FEEDBACK_NAMES[];

/* Gold, silver and bronze. */
enum { MEDAL_COUNT = 3 };

typedef struct {
    json_t *document; /* canonical; the strings below point into it */
    const char *id, *name;
    const struct ContestRule *rule;
    int64_t start_ms; /* 0: not scheduled */
    int64_t duration_ms;
    int64_t freeze_ms; /* a length; 0: none */
    int64_t thaw_ms;   /* a time; 0: none */
    int64_t penalty_minutes;
    int64_t max_submissions, max_per_problem, interval_ms; /* 0: no limit */
    int64_t medals[MEDAL_COUNT];
    Feedback feedback;
    bool is_public, is_open, shows_scoreboard;
} Contest;

/* All keys of a canonical contest, ended by NULL. */
extern const char *const CONTEST_KEYS[];

/* Takes the Contest API's forms of 2023-06 and 2026-01, and ignores keys that it does not know.
 * If "rule" is given, "scoreboard_type" follows from it. */
Contest *contest_read(Node node, GError **error);
Contest *contest_copy(const Contest *contest);
void contest_free(Contest *contest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contest, contest_free)

enum { MAX_ID_LENGTH = 36 };

/* The Contest API's rule for any id. The reader requires the value, and `*id` points into it. */
bool contest_id_is_valid(const char *id);
bool contest_id_read(Node node, const char **id, GError **error);

/* A copy for the caller to free. If it is too long for an id, its end becomes a digest. */
char *contest_id_shortened(const char *id);

/* Whether the result of a submission sent at that time is withheld until the thaw. */
bool contest_freezes(const Contest *contest, int64_t contest_ms);
