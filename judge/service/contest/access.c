#include "judge/service/contest/access.h"

#include "judge/base/list.h"

Seat access_seat(Viewer viewer, const Listing *listing)
{
    Seat seat = listing ? listing_seat(listing, viewer.user) : (Seat){ SEAT_NONE };
    if (viewer.role == ROLE_ADMIN)
        return (Seat){ SEAT_ADMIN };
    return viewer.role == ROLE_JUDGE && seat.kind < SEAT_JUDGE ? (Seat){ SEAT_JUDGE } : seat;
}

/* What the contests that hold a problem make of it. One for practice has none of these. */
typedef struct {
    bool in_play;   /* one of them has not ended */
    bool sealed;    /* or withholds results */
    bool competing; /* the viewer is a team in one that is running */
    bool on_jury;
} Custody;

static Custody custody_of(Viewer viewer, Target target, int64_t now_ms)
{
    Custody custody = { .on_jury = viewer.role >= ROLE_JUDGE };
    if (!target.problem)
        return custody;
    FOR_EACH (const Listing *, listing, target.calendar->listings) {
        if (listing_is_over(listing, now_ms) || !listing_holds(listing, target.problem))
            continue;
        Phase phase = listing_phase(listing, now_ms);
        SeatKind kind = access_seat(viewer, listing).kind;
        custody.sealed = true;
        custody.in_play |= phase != PHASE_ENDED;
        custody.competing |= phase == PHASE_RUNNING && kind == SEAT_TEAM;
        custody.on_jury |= kind >= SEAT_OBSERVER;
    }
    return custody;
}

static bool user_may(Viewer viewer, Action action, Target target, Seat seat, int64_t now_ms)
{
    Custody custody = custody_of(viewer, target, now_ms);
    bool owns = target.owner == viewer.user ||
                (seat.kind == SEAT_TEAM && g_strcmp0(seat.team, target.team) == 0);
    bool privy = owns || seat.kind >= SEAT_OBSERVER;
    switch (action) {
    case ACTION_TAKE_PART:
        return true;
    case ACTION_SEE_PROBLEM:
        return !custody.in_play || custody.competing || custody.on_jury;
    case ACTION_PRACTISE:
        return !custody.in_play || (custody.on_jury && !custody.competing);
    case ACTION_SEE_CHALLENGES:
        return !custody.sealed;
    case ACTION_SEE_SOURCE:
        return privy || (target.viewer_solved && !custody.sealed && !target.frozen);
    case ACTION_SEE_PRIVATE:
        return privy;
    case ACTION_SEE_RESULT:
        return privy || !target.frozen;
    case ACTION_CHALLENGE:
        return (owns || (target.viewer_solved && !target.frozen)) && !custody.sealed;
    case ACTION_GRADE: /* It leaves no trace, so in a contest it would be a try with no penalty. */
        return viewer.role == ROLE_GRADER && !custody.in_play;
    case ACTION_OBSERVE:
        return seat.kind >= SEAT_OBSERVER;
    case ACTION_JUDGE:
        return seat.kind >= SEAT_JUDGE;
    case ACTION_ORGANISE:
        return seat.kind >= SEAT_ADMIN;
    default:
        return false;
    }
}

static const Listing *listing_of(Target target)
{
    return target.contest ? calendar_find(target.calendar, target.contest) : NULL;
}

bool access_allows(Viewer viewer, Action action, Target target, int64_t now_ms)
{
    if (action == ACTION_VISIT || viewer.role == ROLE_ADMIN)
        return true;
    if (viewer.role == ROLE_WORKER)
        return action == ACTION_WORK;
    const Listing *listing = listing_of(target);
    Seat seat = access_seat(viewer, listing);
    if (action == ACTION_WATCH)
        return !listing || listing->is_public || seat.kind != SEAT_NONE ||
               (viewer.user && listing_is_over(listing, now_ms));
    if (action == ACTION_SEE_RANKING)
        return listing && (listing->shows_scoreboard || seat.kind >= SEAT_OBSERVER ||
                           listing_is_over(listing, now_ms));
    return viewer.role != ROLE_ANONYMOUS && user_may(viewer, action, target, seat, now_ms);
}

Feedback access_feedback(Viewer viewer, Target target, int64_t now_ms)
{
    const Listing *listing = listing_of(target);
    return !listing || listing_is_over(listing, now_ms) ||
                   access_seat(viewer, listing).kind >= SEAT_OBSERVER
               ? FEEDBACK_TESTS
               : listing->feedback;
}
