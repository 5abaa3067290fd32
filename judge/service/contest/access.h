/* Who may see and do what. Every route, list and event asks here, and nothing else decides. */
#pragma once

#include "judge/service/contest/calendar.h"

typedef enum { ROLE_ANONYMOUS, ROLE_WORKER, ROLE_USER, ROLE_GRADER, ROLE_JUDGE, ROLE_ADMIN } Role;

typedef struct {
    Role role;
    int64_t user; /* 0 for a visitor or a worker */
} Viewer;

typedef enum {
    ACTION_ADMINISTER,  /* the admin's routes */
    ACTION_VISIT,       /* the page, the health check and the metrics */
    ACTION_WORK,        /* the workers' routes */
    ACTION_TAKE_PART,   /* the users' routes */
    ACTION_SEE_PROBLEM, /* and the submissions to it */
    ACTION_SEE_CHALLENGES,
    ACTION_SEE_SOURCE,  /* and what quotes it: the compiler's log, the output on samples */
    ACTION_SEE_PRIVATE, /* the events of one's own tests, a challenge's message, a team's question
                         */
    ACTION_CHALLENGE,
    ACTION_GRADE,      /* send a bulk job, which may name the problem */
    ACTION_PRACTISE,   /* submit outside any contest */
    ACTION_SEE_RESULT, /* or anything else that depends on a submission's verdict */
    ACTION_WATCH,      /* a contest's public view */
    ACTION_SEE_RANKING,
    ACTION_OBSERVE,  /* the jury's view, and whatever could quote a secret test */
    ACTION_JUDGE,    /* answer questions, and rule on submissions and teams */
    ACTION_ORGANISE, /* change a contest and its people */
} Action;

/* What is asked about. Facts that do not apply stay zero. */
typedef struct {
    const Calendar *calendar;
    const char *problem;
    int64_t owner;
    bool viewer_solved;
    const char *contest, *team;
    bool frozen;
} Target;

bool access_allows(Viewer viewer, Action action, Target target, int64_t now_ms);

/* The viewer's part in a contest, which may be NULL. The admin and judges have one in each. */
Seat access_seat(Viewer viewer, const Listing *listing);

/* How much the viewer is told of a result that they may see. */
Feedback access_feedback(Viewer viewer, Target target, int64_t now_ms);
