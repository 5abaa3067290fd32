#include "judge/service/dispatch/backlog.h"

#include "judge/base/list.h"
#include "judge/base/threads.h"
#include "judge/net/refusal.h"
#include "judge/service/job/protocol1.h"

enum { MAX_FAILURES = 3, SWEEP_US = 500000, STATUS_TOO_MANY_REQUESTS = 429 };

/* Far above the ids of the database's jobs, with which these share the table of leases. */
#define FIRST_ID ((int64_t)1 << 52)

#define STOPPING "the daemon is stopping; try again when it is back"

/* A user who has unfinished jobs. */
typedef struct {
    int64_t user;
    GQueue waiting;
    int64_t running, bytes, trials;
    int64_t served_us; /* how long their leases have lasted */
} Grader;

typedef struct {
    GList link; /* in its grader's queue, unless it is leased */
    LeaseId id;
    BulkOrder order;
    Recipient recipient;
    Grader *grader;
    int64_t added_us;
    int64_t leased_us; /* 0 while it waits */
    int failures;
    GError *fault; /* why it was dropped */
} Ticket;

struct Backlog {
    void (*on_waiting)(void *data);
    void *data;
    Loop sweeper;

    Lock lock;           /* guards what follows */
    GHashTable *tickets; /* by the job's id */
    GPtrArray *graders;
    int64_t next_id;
    BacklogCounts counts;
    bool closed;
};

void bulk_order_clear(BulkOrder *order)
{
    g_clear_pointer(&order->text, g_bytes_unref);
    g_clear_pointer(&order->needs, g_strfreev);
    g_clear_pointer(&order->snapshot, snapshot_unref);
}

static void deliver(Ticket *ticket, Report *report)
{
    ticket->recipient.done(ticket->recipient.data, report, ticket->fault);
    bulk_order_clear(&ticket->order);
    g_clear_error(&ticket->fault);
    g_free(ticket);
}

static void deliver_fault(void *ticket)
{
    deliver(ticket, NULL);
}

/* Adds the ticket to the counts of the state that it is in, or with -1 takes it out of them. */
static void count(Backlog *backlog, Ticket *ticket, int sign)
{
    g_assert(lock_is_held(&backlog->lock));
    int64_t bytes = sign * (int64_t)g_bytes_get_size(ticket->order.text);
    ticket->grader->bytes += bytes;
    ticket->grader->trials += ticket->order.trial ? sign : 0;
    ticket->grader->running += ticket->leased_us ? sign : 0;
    backlog->counts.bytes += bytes;
    *(ticket->leased_us ? &backlog->counts.running : &backlog->counts.waiting) += sign;
}

/* Frees its grader too, if this was their last. */
static void remove_ticket(Backlog *backlog, Ticket *ticket)
{
    Grader *grader = ticket->grader;
    count(backlog, ticket, -1);
    if (!ticket->leased_us)
        g_queue_unlink(&grader->waiting, &ticket->link);
    g_hash_table_remove(backlog->tickets, &ticket->id.job);
    if (!grader->running && !grader->waiting.length)
        g_ptr_array_remove(backlog->graders, grader);
}

/* Freeing `dropped`, after the lock is released, tells the recipients. */
static void drop(Backlog *backlog, Ticket *ticket, const char *why, GPtrArray *dropped)
{
    remove_ticket(backlog, ticket);
    backlog->counts.dropped++;
    g_set_error_literal(&ticket->fault, refusal_domain(), STATUS_TRY_AGAIN, why);
    g_ptr_array_add(dropped, ticket);
}

static const char *why_unwanted(const Backlog *backlog, const Ticket *ticket)
{
    const Recipient *recipient = &ticket->recipient;
    if (backlog->closed)
        return STOPPING;
    if (ticket->leased_us)
        return NULL;
    if (recipient->has_left && recipient->has_left(recipient->data))
        return "the client has closed its connection";
    int64_t age_us = g_get_monotonic_time() - ticket->added_us;
    if (ticket->order.trial && age_us > BACKLOG_TRIAL_WAIT_SECONDS * G_TIME_SPAN_SECOND)
        return "no core came free for this run, as submissions go first; try again later, or "
               "submit";
    return age_us > BACKLOG_MAX_WAIT_MINUTES * G_TIME_SPAN_MINUTE
               ? "the job has waited for an hour; ask the admin whether a free worker has its "
                 "languages"
               : NULL;
}

static int64_t sweep(void *data)
{
    Backlog *backlog = data;
    g_autoptr(GPtrArray) dropped = g_ptr_array_new_with_free_func(deliver_fault);
    WITH_LOCK(&backlog->lock);
    g_autoptr(GList) tickets = g_hash_table_get_values(backlog->tickets);
    for (const GList *link = tickets; link; link = link->next) {
        const char *why = why_unwanted(backlog, link->data);
        if (why)
            drop(backlog, link->data, why, dropped);
    }
    return SWEEP_US;
}

Backlog *backlog_new(void (*on_waiting)(void *data), void *data, GError **error)
{
    Backlog *backlog = g_new(Backlog, 1);
    *backlog =
        (Backlog){ on_waiting, data, .tickets = g_hash_table_new(g_int64_hash, g_int64_equal),
                   .graders = g_ptr_array_new_with_free_func(g_free), .next_id = FIRST_ID };
    if (!loop_start(&backlog->sweeper, "sweeper", 1, sweep, backlog, error))
        g_clear_pointer(&backlog, backlog_free);
    return backlog;
}

void backlog_close(Backlog *backlog)
{
    loop_stop(&backlog->sweeper);
    lock_take(&backlog->lock);
    backlog->closed = true;
    lock_release(&backlog->lock);
    sweep(backlog);
}

void backlog_free(Backlog *backlog)
{
    backlog_close(backlog);
    g_hash_table_unref(backlog->tickets);
    g_ptr_array_unref(backlog->graders);
    g_free(backlog);
}

/* A newcomer starts level with whoever has had least, so nobody saves up time by staying away. */
static Grader *grader_of(Backlog *backlog, int64_t user)
{
    int64_t least_us = backlog->graders->len ? INT64_MAX : 0;
    FOR_EACH (Grader *, grader, backlog->graders) {
        if (grader->user == user)
            return grader;
        least_us = MIN(least_us, grader->served_us);
    }
    Grader *grader = g_memdup2(&(Grader){ user, .served_us = least_us }, sizeof(Grader));
    g_ptr_array_add(backlog->graders, grader);
    return grader;
}

static bool check_room(const Grader *grader, const BulkOrder *order, GError **error)
{
    size_t bytes = g_bytes_get_size(order->text);
    if (order->trial && grader->trials)
        return refuse(error, STATUS_TOO_MANY_REQUESTS,
                      "your last run has not ended yet; wait for it");
    return !grader->bytes ||
           (grader->waiting.length + grader->running < BACKLOG_MAX_JOBS &&
            grader->bytes + (int64_t)bytes <= (int64_t)BACKLOG_MAX_MIB * MIB) ||
           refuse(error, STATUS_TRY_AGAIN,
                  "queue is full: a token may have %d unfinished jobs, of %d MiB in all; send more "
                  "once some have ended",
                  BACKLOG_MAX_JOBS, BACKLOG_MAX_MIB);
}

static int64_t enqueue(Backlog *backlog, BulkOrder *order, Recipient recipient, GError **error)
{
    WITH_LOCK(&backlog->lock);
    Grader *grader = backlog->closed ? refuse_null(error, STATUS_TRY_AGAIN, STOPPING)
                                     : grader_of(backlog, order->user);
    if (!grader || !check_room(grader, order, error))
        return 0;
    Ticket *ticket = g_new(Ticket, 1);
    *ticket = (Ticket){ { ticket }, { backlog->next_id++ }, *order, recipient,
                        grader,     g_get_monotonic_time() };
    *order = (BulkOrder){ 0 };
    g_hash_table_insert(backlog->tickets, &ticket->id.job, ticket);
    g_queue_push_tail_link(&grader->waiting, &ticket->link);
    count(backlog, ticket, 1);
    return ticket->id.job;
}

int64_t backlog_add(Backlog *backlog, BulkOrder *order, Recipient recipient, GError **error)
{
    int64_t id = enqueue(backlog, order, recipient, error);
    if (id)
        backlog->on_waiting(backlog->data);
    return id;
}

static Ticket *first_that_suits(const Grader *grader, char *const *languages)
{
    for (const GList *link = grader->waiting.head; link; link = link->next) {
        char *const *needs = ((const Ticket *)link->data)->order.needs;
        while (languages && *needs && g_strv_contains((const char *const *)languages, *needs))
            needs++;
        if (!languages || !*needs)
            return link->data;
    }
    return NULL;
}

/* A lease's time is known only once it ends, so cores in use count first. */
static bool goes_before(const Grader *a, const Grader *b)
{
    return a->running != b->running ? a->running < b->running : a->served_us < b->served_us;
}

static Ticket *choose(const Backlog *backlog, char *const *languages)
{
    Ticket *best = NULL;
    FOR_EACH (const Grader *, grader, backlog->graders) {
        Ticket *first =
            !best || goes_before(grader, best->grader) ? first_that_suits(grader, languages) : NULL;
        best = first ? first : best;
    }
    return best;
}

bool backlog_take(Backlog *backlog, char *const *languages, Lease *lease)
{
    g_autoptr(GPtrArray) dropped = g_ptr_array_new_with_free_func(deliver_fault);
    WITH_LOCK(&backlog->lock);
    Ticket *ticket;
    for (const char *why;
         (ticket = choose(backlog, languages)) && (why = why_unwanted(backlog, ticket));)
        drop(backlog, ticket, why, dropped);
    if (!ticket)
        return false;
    count(backlog, ticket, -1);
    g_queue_unlink(&ticket->grader->waiting, &ticket->link);
    ticket->leased_us = g_get_monotonic_time();
    ticket->id.number++;
    count(backlog, ticket, 1);
    const BulkOrder *order = &ticket->order;
    *lease = (Lease){ ticket->id,
                      order->snapshot ? g_strdup(order->snapshot->problem->place.slug) : NULL,
                      g_strdupv(order->needs),
                      order->snapshot ? snapshot_ref(order->snapshot) : NULL,
                      .submitted.bytes = g_bytes_ref(order->text),
                      .bulk = true,
                      .job.options.max_parallel = g_hash_table_size(backlog->tickets) > 1 };
    return true;
}

/* Gives the ticket if the report is its last. */
static Ticket *end_lease(Backlog *backlog, LeaseId lease, const Report *report)
{
    WITH_LOCK(&backlog->lock);
    Ticket *ticket = g_hash_table_lookup(backlog->tickets, &lease.job);
    if (!ticket || !ticket->leased_us || !lease_id_equals(ticket->id, lease))
        return NULL;
    ticket->grader->served_us += g_get_monotonic_time() - ticket->leased_us;
    if (report && (report->verdict != VERDICT_JE || ++ticket->failures == MAX_FAILURES)) {
        remove_ticket(backlog, ticket);
        backlog->counts.finished++;
        return ticket;
    }
    count(backlog, ticket, -1);
    ticket->leased_us = 0;
    g_queue_push_head_link(&ticket->grader->waiting, &ticket->link);
    count(backlog, ticket, 1);
    return NULL;
}

void backlog_end(Backlog *backlog, LeaseId lease, Report *report)
{
    Ticket *ticket = end_lease(backlog, lease, report);
    if (ticket) {
        deliver(ticket, report);
    } else {
        report_free(report);
        backlog->on_waiting(backlog->data);
    }
}

bool backlog_is_running(Backlog *backlog, int64_t job)
{
    WITH_LOCK(&backlog->lock);
    const Ticket *ticket = g_hash_table_lookup(backlog->tickets, &job);
    return ticket && ticket->leased_us;
}

BacklogCounts backlog_counts(Backlog *backlog)
{
    WITH_LOCK(&backlog->lock);
    return backlog->counts;
}
