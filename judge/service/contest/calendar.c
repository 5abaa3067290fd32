#include "judge/service/contest/calendar.h"

#include "judge/base/list.h"
#include "judge/contest/rule.h"
#include "judge/contest/times.h"

const char *const SEAT_NAMES[] = { NULL, "team", "observer", "judge", "admin" };

static SeatKind kind_of(const json_t *account)
{
    for (SeatKind kind = SEAT_TEAM; kind <= SEAT_ADMIN; kind++)
        if (document_says(account, "type", SEAT_NAMES[kind]))
            return kind;
    return SEAT_OBSERVER;
}

Listing *listing_new(const Contest *contest, const json_t *problems, const json_t *teams,
                     const json_t *accounts)
{
    Listing *listing = g_new(Listing, 1);
    *listing =
        (Listing){ COUNT_INIT,
                   g_strdup(contest->id),
                   g_strdup(contest->name),
                   timeline_of(contest),
                   .feedback = contest->feedback,
                   .is_public = contest->is_public,
                   .is_open = contest->is_open,
                   .is_scored = contest->rule->scored,
                   .shows_scoreboard = contest->shows_scoreboard,
                   .problems = g_new0(char *, json_array_size(problems) + 1),
                   .seats = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                   .extra_time = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free) };
    FOR_EACH_ITEM (problem, problems)
        listing->problems[problem_index] = g_strdup(document_string_at(problem, "slug"));
    FOR_EACH_ITEM (team, teams) {
        int64_t extra_ms = duration_at(team, "extra_time");
        listing->longest_extra_ms = MAX(listing->longest_extra_ms, extra_ms);
        g_hash_table_insert(listing->extra_time, g_strdup(document_string_at(team, "id")),
                            g_memdup2(&extra_ms, sizeof extra_ms));
    }
    FOR_EACH_ITEM (account, accounts) {
        Seat seat = { kind_of(account) };
        if (seat.kind == SEAT_TEAM)
            g_strlcpy(seat.team, document_string_at(account, "team_id"), sizeof seat.team);
        g_hash_table_insert(listing->seats, GSIZE_TO_POINTER(document_integer_at(account, "user")),
                            g_memdup2(&seat, sizeof seat));
    }
    return listing;
}

void listing_unref(Listing *listing)
{
    if (count_down(&listing->references))
        return;
    g_free(listing->id);
    g_free(listing->name);
    g_strfreev(listing->problems);
    g_hash_table_unref(listing->seats);
    g_hash_table_unref(listing->extra_time);
    g_free(listing);
}

bool listing_holds(const Listing *listing, const char *slug)
{
    return listing && g_strv_contains((const char *const *)listing->problems, slug);
}

Seat listing_seat(const Listing *listing, int64_t user)
{
    const Seat *given = g_hash_table_lookup(listing->seats, GSIZE_TO_POINTER(user));
    if (given || !user || !listing->is_open)
        return given ? *given : (Seat){ SEAT_NONE };
    Seat seat = { SEAT_TEAM };
    g_snprintf(seat.team, sizeof seat.team, "user-%" G_GINT64_FORMAT, user);
    return seat;
}

int64_t listing_extra_ms(const Listing *listing, const char *team)
{
    const int64_t *extra_ms = g_hash_table_lookup(listing->extra_time, team);
    return extra_ms ? *extra_ms : 0;
}

Phase listing_phase(const Listing *listing, int64_t now_ms)
{
    return timeline_phase(listing->timeline, listing->longest_extra_ms, now_ms);
}

bool listing_is_over(const Listing *listing, int64_t now_ms)
{
    return listing_phase(listing, now_ms) == PHASE_ENDED &&
           !timeline_is_frozen(listing->timeline, now_ms);
}

static void add(Calendar *calendar, Listing *listing)
{
    if (!listing)
        return;
    count_up(&listing->references);
    g_ptr_array_add(calendar->listings, listing);
    g_hash_table_insert(calendar->by_id, listing->id, listing);
}

Calendar *calendar_with(const Calendar *calendar, const char *id, Listing *listing)
{
    Calendar *changed = g_new(Calendar, 1);
    *changed =
        (Calendar){ COUNT_INIT, g_ptr_array_new(), g_hash_table_new(g_str_hash, g_str_equal) };
    for (guint i = 0; calendar && i < calendar->listings->len; i++) {
        Listing *old = calendar->listings->pdata[i];
        add(changed, g_str_equal(old->id, id) ? listing : old);
    }
    if (!calendar_find(changed, id))
        add(changed, listing);
    return changed;
}

Calendar *calendar_ref(Calendar *calendar)
{
    count_up(&calendar->references);
    return calendar;
}

void calendar_unref(Calendar *calendar)
{
    if (count_down(&calendar->references))
        return;
    g_hash_table_unref(calendar->by_id);
    FOR_EACH (Listing *, listing, calendar->listings)
        listing_unref(listing);
    g_ptr_array_unref(calendar->listings);
    g_free(calendar);
}

Listing *calendar_find(const Calendar *calendar, const char *id)
{
    return id ? g_hash_table_lookup(calendar->by_id, id) : NULL;
}

const Listing *calendar_round(const Calendar *calendar)
{
    FOR_EACH (const Listing *, listing, calendar->listings)
        if (listing->is_round)
            return listing;
    return NULL;
}
