/* What the access policy needs to know of every contest. A calendar never changes: a changed
 * contest gives a new one. Any thread may read. */
#pragma once

#include "judge/base/counted.h"
#include "judge/service/contest/timeline.h"

/* Each may do what the ones before it may see. */
typedef enum { SEAT_NONE, SEAT_TEAM, SEAT_OBSERVER, SEAT_JUDGE, SEAT_ADMIN } SeatKind;
extern const char *const SEAT_NAMES[];

/* A user's part in one contest. */
typedef struct {
    SeatKind kind;
    char team[MAX_ID_LENGTH + 1];
} Seat;

typedef struct {
    Count references;
    char *id, *name;
    Timeline timeline;
    int64_t longest_extra_ms;
    Feedback feedback;
    bool is_public, is_open, is_round, is_scored, shows_scoreboard;
    GStrv problems;         /* slugs, in the contest's order */
    GHashTable *seats;      /* user -> Seat */
    GHashTable *extra_time; /* team -> milliseconds */
} Listing;

/* The arrays hold the contest's objects, of which `teams` needs only those with extra time. */
Listing *listing_new(const Contest *contest, const json_t *problems, const json_t *teams,
                     const json_t *accounts);
void listing_unref(Listing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Listing, listing_unref)

bool listing_holds(const Listing *listing, const char *slug);

/* In an open contest, a user with no account is a team of one. */
Seat listing_seat(const Listing *listing, int64_t user);
int64_t listing_extra_ms(const Listing *listing, const char *team);

/* The phase by the clock of the team with the most time. */
Phase listing_phase(const Listing *listing, int64_t now_ms);

/* Whether it has ended for everybody, and withholds nothing. */
bool listing_is_over(const Listing *listing, int64_t now_ms);

typedef struct {
    Count references;
    GPtrArray *listings; /* oldest first */
    GHashTable *by_id;
} Calendar;

/* A copy of `calendar`, which may be NULL, in which `listing` stands for the contest `id`. A NULL
 * listing removes it. */
Calendar *calendar_with(const Calendar *calendar, const char *id, Listing *listing);
Calendar *calendar_ref(Calendar *calendar);
void calendar_unref(Calendar *calendar);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Calendar, calendar_unref)

/* NULL if there is none. */
Listing *calendar_find(const Calendar *calendar, const char *id);
const Listing *calendar_round(const Calendar *calendar);
