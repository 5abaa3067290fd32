#include "judge/service/keeper/keeper.h"

#include "judge/base/list.h"
#include "judge/base/threads.h"
#include "judge/net/refusal.h"
#include "judge/service/db/contests.h"
#include "judge/service/db/entries.h"
#include "judge/service/db/events.h"

/* A laptop may sleep, and its clock may be set. */
enum { LONGEST_REST_MS = 1000 };

struct Keeper {
    Database *database;
    Loop loop;

    Lock lock; /* guards what follows */
    Calendar *calendar;
    int64_t kept_ms; /* whatever was due by then has been stored */
};

static void replace(Keeper *keeper, const char *id, Listing *listing)
{
    WITH_LOCK(&keeper->lock);
    g_autoptr(Calendar) old = keeper->calendar;
    keeper->calendar = calendar_with(old, id, listing);
}

Keeper *keeper_new(Database *database, GError **error)
{
    Keeper *keeper = g_memdup2(&(Keeper){ database, .calendar = calendar_with(NULL, NULL, NULL) },
                               sizeof(Keeper));
    Transaction *transaction = transaction_begin(database, TRANSACTION_READ);
    g_auto(GStrv) ids = contests_listed(transaction);
    const char *damaged = NULL;
    for (char **id = ids; *id; id++) {
        g_auto(Ledger) ledger = { 0 };
        g_autoptr(Listing) listing =
            ledger_open(&ledger, transaction, *id) ? ledger_listing(&ledger) : NULL;
        damaged = listing ? damaged : *id;
        replace(keeper, *id, listing);
    }
    if (!transaction_commit(&transaction, error) ||
        (damaged &&
         !fail(error, ERROR_JUDGE, "the contest %s is damaged; restore a backup", damaged)))
        g_clear_pointer(&keeper, keeper_free);
    return keeper;
}

void keeper_free(Keeper *keeper)
{
    calendar_unref(keeper->calendar);
    g_free(keeper);
}

Calendar *keeper_calendar(Keeper *keeper)
{
    WITH_LOCK(&keeper->lock);
    return calendar_ref(keeper->calendar);
}

static void look_again_from(Keeper *keeper, int64_t from_ms)
{
    WITH_LOCK(&keeper->lock);
    keeper->kept_ms = MIN(keeper->kept_ms, from_ms);
}

static void announce(Transaction *transaction, const char *id)
{
    events_add(transaction, EVENT_CONTEST, json_pack("{ss}", "contest", id));
}

/* The calendar changes first, so that whoever hears of the change finds it made. */
bool keeper_commit(Keeper *keeper, Ledger *ledger, Transaction **transaction, GError **error)
{
    const char *id = ledger->contest->id;
    g_autoptr(Listing) listing = contests_number(ledger) ? ledger_listing(ledger) : NULL;
    if (listing && listing->timeline.thaw_ms != NEVER &&
        listing_phase(listing, listing->timeline.thaw_ms) != PHASE_ENDED)
        return refuse(error, 409, "the thaw would come before a team's extra time has ended");
    if (listing) {
        ledger_advance(ledger, 0);
        entries_review_lateness(ledger);
    }
    announce(*transaction, id);
    if (!transaction_check(*transaction, error))
        return false;
    g_autoptr(Calendar) before = keeper_calendar(keeper);
    replace(keeper, id, listing);
    if (!transaction_commit(transaction, error)) {
        replace(keeper, id, calendar_find(before, id));
        return false;
    }
    look_again_from(keeper, ledger->now_ms);
    loop_wake(&keeper->loop);
    return true;
}

static int64_t next_change(const Listing *listing, int64_t after_ms)
{
    Timeline longest = listing->timeline;
    if (longest.end_ms != NEVER)
        longest.end_ms += listing->longest_extra_ms;
    return MIN(timeline_next(listing->timeline, after_ms), timeline_next(longest, after_ms));
}

static bool advance(Keeper *keeper, const Listing *listing, bool is_news)
{
    g_autoptr(GError) error = NULL;
    g_auto(Ledger) ledger = { 0 };
    Transaction *transaction = transaction_begin(keeper->database, TRANSACTION_WRITE);
    /* The end of extra time is no part of the state, but opens the problems. */
    if (ledger_open_now(&ledger, transaction, listing->id) && is_news && listing->longest_extra_ms)
        announce(transaction, listing->id);
    if (!transaction_commit(&transaction, &error))
        g_message("error: cannot store the state of %s: %s", listing->id, error->message);
    return !error;
}

static int64_t keep_time(void *data)
{
    Keeper *keeper = data;
    int64_t now_ms = database_now_ms(), next_ms = NEVER;
    lock_take(&keeper->lock);
    g_autoptr(Calendar) calendar = calendar_ref(keeper->calendar);
    int64_t from_ms = keeper->kept_ms;
    keeper->kept_ms = now_ms;
    lock_release(&keeper->lock);
    FOR_EACH (const Listing *, listing, calendar->listings) {
        next_ms = MIN(next_ms, next_change(listing, now_ms));
        if (next_change(listing, from_ms) <= now_ms && !advance(keeper, listing, from_ms != 0)) {
            look_again_from(keeper, from_ms);
            next_ms = MIN(next_ms, now_ms + LONGEST_REST_MS);
        }
    }
    return next_ms == NEVER ? LOOP_UNTIL_WOKEN
                            : CLAMP(next_ms - database_now_ms(), 1, LONGEST_REST_MS) * 1000;
}

bool keeper_start(Keeper *keeper, GError **error)
{
    return loop_start(&keeper->loop, "clock", 1, keep_time, keeper, error);
}

void keeper_stop(Keeper *keeper)
{
    loop_stop(&keeper->loop);
}
