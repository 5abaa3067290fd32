/* What a contest's objects say about its scores. Only this folder uses it.
 *
 * A record is made when its id is first mentioned, and stays when its object is deleted, so no
 * pointer dangles and the order of the objects does not matter. */
#pragma once

#include "judge/contest/rule.h"

typedef struct {
    bool exists, penalty, solved;
    char id[];
} JudgementType;

typedef struct {
    json_t *document; /* NULL if it does not exist */
    double max_score; /* 0: unknown */
    int precision;
    guint column; /* its index in Scorebook.problems */
    char id[];
} ContestProblem;

typedef struct {
    json_t *document;       /* NULL if it does not exist */
    GPtrArray *submissions; /* BookEntry: the valid ones, in the order of their coming */
    char *sort_key;
    int64_t extra_ms, penalty_minutes;
    uint64_t changes[2]; /* counts what may alter its whole row, and its frozen row */
    bool shown;
    char id[];
} Team;

typedef struct Judgement Judgement;

/* A submission. */
typedef struct {
    Team *team; /* NULL unless it exists and is valid */
    const ContestProblem *problem;
    Judgement *judgements; /* the finished and valid ones, latest first */
    int64_t at_ms;
    int64_t number; /* in the order of application, from 1; 0 if it does not exist */
    char id[];
} BookEntry;

typedef struct {
    Contest *contest;
    GPtrArray *problems;            /* ContestProblem: those that exist, by ordinal */
    GPtrArray *teams;               /* Team: all, and it only grows */
    json_t *groups, *organizations; /* by id */
    uint64_t setup_changes;         /* counts what may alter every row */
    uint64_t changes[2];            /* counts what may alter the whole board, and the frozen one */
    int64_t last_number;
    GHashTable *types_by_id, *problems_by_id, *teams_by_id, *entries_by_id, *judgements_by_id;
} Scorebook;

Scorebook *scorebook_new(const Contest *contest);
void scorebook_free(Scorebook *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scorebook, scorebook_free)

/* As board_apply(). */
void scorebook_apply(Scorebook *book, const char *type, const char *id, const json_t *data);

/* A new book with the same problems and judgement types, and nothing else. */
Scorebook *scorebook_new_like(const Scorebook *book);

/* A submission as a rule sees it. If `withheld`, it is pending and no judgement is looked at. */
Try scorebook_try(const Scorebook *book, const BookEntry *entry, bool withheld);

/* The names to show. A team without an organisation gives NULL. */
const char *team_shown_name(const Team *team);
const char *team_organization(const Team *team, const Scorebook *book);

/* By contest time, and then by the order of application. */
bool entry_came_after(const BookEntry *entry, const BookEntry *other);

bool team_is_in_group(const Team *team, const char *group_id);
