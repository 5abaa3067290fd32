#include "judge/service/http/streams.h"

#include "judge/base/fields.h"
#include "judge/base/list.h"
#include "judge/service/http/redact.h"
#include "judge/service/http/stream.h"

/* A sleeping stream learns that its reader has gone only by writing. */
enum { COMMENT_US = 5000000, FEED_NEWLINE_US = 20000000, RETRY_US = 20000 };
enum { PAGE_EVENTS = 256, PIECE_BYTES = 8 * KIB, MAX_TESTS = 10000 };

/* The thread rests this many times as long as it has worked. In a crowd, each write then carries
 * several events. */
enum { REST_FACTOR = 6, MIN_REST_US = 1000 };

static const Action EVENT_ACTIONS[EVENT_KIND_COUNT + 1] = {
    [EVENT_SUBMISSION] = ACTION_SEE_PROBLEM, [EVENT_CHALLENGE] = ACTION_SEE_CHALLENGES,
    [EVENT_PROBLEM] = ACTION_SEE_PROBLEM,    [EVENT_WORKERS] = ACTION_TAKE_PART,
    [EVENT_REJUDGE] = ACTION_ADMINISTER,     [EVENT_REVOCATION] = ACTION_ADMINISTER,
    [EVENT_CONTEST] = ACTION_WATCH,          [EVENT_CLARIFICATION] = ACTION_WATCH,
    [EVENT_USERS] = ACTION_ADMINISTER,
};

typedef struct {
    int64_t owner;
    bool is_secret;   /* from its owner, by its contest's feedback */
    int64_t after_id; /* it must follow this event, and come before the one with the verdict */
    char text[];
} TestEvent;

struct Streams {
    Service *service;
    Loop loop;
    GPtrArray *all; /* the thread's */

    Lock lock; /* guards what follows */
    GPtrArray *opened;
    GPtrArray *tests;
};

/* One turn of the thread. Streams that keep up all share one page of events. */
typedef struct {
    const Service *service;
    Transaction *transaction;
    int64_t last_id, now_ms;
    GPtrArray *tests;
    GPtrArray *page; /* the events after `page_start` */
    int64_t page_start;
    GString *text;
    Calendar *calendar;
    GHashTable *feeds; /* contest -> FeedPage */
} Turn;

Streams *streams_new(Service *service)
{
    Streams *streams = g_new(Streams, 1);
    *streams =
        (Streams){ service, .all = g_ptr_array_new_with_free_func(stream_free),
                   .opened = g_ptr_array_new(), .tests = g_ptr_array_new_with_free_func(g_free) };
    return streams;
}

void streams_wake(Streams *streams)
{
    if (streams->service->counters.streams)
        loop_wake(&streams->loop);
}

bool streams_open(Streams *streams, Request *request, Subscription wanted, GError **error)
{
    Transaction *transaction = request_begin(request, TRANSACTION_READ);
    int64_t last_id = events_last_id(transaction);
    Stream *stream =
        transaction_commit(&transaction, error) ? stream_new(request, wanted, error) : NULL;
    if (!stream)
        return false;
    stream->opened_id = last_id;
    stream->last_id = wanted.last_seen < 0 ? last_id : MIN(wanted.last_seen, last_id);
    lock_take(&streams->lock);
    g_ptr_array_add(streams->opened, stream);
    lock_release(&streams->lock);
    loop_wake(&streams->loop);
    return true;
}

void streams_add_test(Streams *streams, const LeaseRecord *record, const CaseResult *test,
                      size_t count)
{
    if (!streams->service->counters.streams)
        return;
    g_autoptr(json_t) data =
        json_pack("{sI sI so}", "submission", (json_int_t)record->entry->submission, "test_count",
                  (json_int_t)count, "test", redact_running_test(test));
    g_autofree char *line = document_line(data);
    size_t size = strlen(line) + sizeof "event: test\ndata: \n\n";
    g_autofree TestEvent *event = g_malloc(sizeof *event + size);
    g_autoptr(Calendar) calendar = keeper_calendar(streams->service->keeper);
    Feedback feedback =
        access_feedback((Viewer){ ROLE_USER, record->entry->user },
                        (Target){ calendar, .contest = record->contest }, database_now_ms());
    *event = (TestEvent){ record->entry->user, feedback != FEEDBACK_TESTS, record->claim_event };
    g_snprintf(event->text, size, "event: test\ndata: %s\n\n", line);
    lock_take(&streams->lock);
    if (streams->tests->len < MAX_TESTS)
        g_ptr_array_add(streams->tests, g_steal_pointer(&event));
    lock_release(&streams->lock);
    loop_wake(&streams->loop);
}

/* Those that follow an event beyond `last_id` stay for the next turn. */
static GPtrArray *take_news(Streams *streams, int64_t last_id)
{
    GPtrArray *due = g_ptr_array_new_with_free_func(g_free);
    WITH_LOCK(&streams->lock);
    g_ptr_array_extend(streams->all, streams->opened, NULL, NULL);
    g_ptr_array_set_size(streams->opened, 0);
    gsize count = 0;
    g_autofree TestEvent **tests = (TestEvent **)g_ptr_array_steal(streams->tests, &count);
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(tests[i]->after_id <= last_id ? due : streams->tests, tests[i]);
    return due;
}

static Event *event_after(Turn *turn, int64_t id)
{
    if (id >= turn->last_id)
        return NULL;
    if (!turn->page || id < turn->page_start || id - turn->page_start >= turn->page->len) {
        g_clear_pointer(&turn->page, g_ptr_array_unref);
        turn->page = events_after(turn->transaction, id, PAGE_EVENTS);
        /* Ids have no gaps, but the oldest events have been deleted. */
        turn->page_start = turn->page->len ? ((Event *)turn->page->pdata[0])->id - 1 : id;
    }
    return turn->page->len ? turn->page->pdata[MAX(id - turn->page_start, 0)] : NULL;
}

/* Adds the tests that follow events from `first` to `last`. */
static void add_tests(Turn *turn, const Stream *stream, int64_t first, int64_t last)
{
    FOR_EACH (const TestEvent *, test, turn->tests)
        if (test->after_id >= first && test->after_id <= last &&
            access_allows(stream->viewer, test->is_secret ? ACTION_OBSERVE : ACTION_SEE_PRIVATE,
                          (Target){ .owner = test->owner }, turn->now_ms))
            g_string_append(turn->text, test->text);
}

/* Of a frozen submission, others hear only that it has come. */
static char *write_event(const Turn *turn, const Event *event, Disclosure disclosure)
{
    g_autoptr(json_t) data = disclosure == DISCLOSE_TESTS ? NULL : json_loads(event->data, 0, NULL);
    if (disclosure == DISCLOSE_NOTHING &&
        !(document_says(data, "status", "queued") && json_is_null(json_object_get(data, "result"))))
        return g_strdup("");
    redact_for_contest(data, disclosure, turn->calendar);
    g_autofree char *redacted = data ? document_line(data) : NULL;
    return g_strdup_printf("id: %" G_GINT64_FORMAT "\nevent: %s\ndata: %s\n\n", event->id,
                           EVENT_NAMES[event->kind], redacted ? redacted : event->data);
}

static bool is_own(const Turn *turn, const Stream *stream, const Event *event)
{
    if (event->owner == stream->viewer.user || !event->team)
        return event->owner == stream->viewer.user;
    Seat seat = access_seat(stream->viewer, calendar_find(turn->calendar, event->contest));
    return g_str_equal(seat.team, event->team);
}

static void add_event(Turn *turn, const Stream *stream, Event *event)
{
    bool is_submission = event->kind == EVENT_SUBMISSION;
    bool is_private = event->kind == EVENT_CLARIFICATION && event->team;
    Target target = { turn->calendar, event->problem, event->owner, .contest = event->contest,
                      event->team,    event->frozen };
    if ((is_submission && stream->wanted.only_own && !is_own(turn, stream, event)) ||
        !access_allows(stream->viewer, is_private ? ACTION_SEE_PRIVATE : EVENT_ACTIONS[event->kind],
                       target, turn->now_ms))
        return;
    Disclosure disclosure =
        is_submission ? disclosure_of(stream->viewer, target, turn->now_ms) : DISCLOSE_TESTS;
    if (!event->texts[disclosure])
        event->texts[disclosure] = write_event(turn, event, disclosure);
    g_string_append(turn->text, event->texts[disclosure]);
}

/* Whether its user's token has been revoked or replaced since it opened. */
static bool cuts_off(const Event *event, const Stream *stream)
{
    return (event->kind == EVENT_REVOCATION || event->kind == EVENT_USERS) && event->subject &&
           event->subject == stream->viewer.user && event->id > stream->opened_id;
}

/* Sends the text once there is a piece of it. False if the reader has not taken it all. */
static bool send_piece(Turn *turn, Stream *stream)
{
    if (turn->text->len < PIECE_BYTES)
        return true;
    bool taken = stream_send(stream, turn->text);
    g_string_truncate(turn->text, 0);
    return taken;
}

/* A reader whose part in the contest has changed must come again, and is then shown what is due. */
static bool add_feed(Turn *turn, Stream *stream)
{
    const char *contest = stream->wanted.contest;
    FeedPlace *place = &stream->wanted.place;
    const Listing *listing = calendar_find(turn->calendar, contest);
    Seat seat = access_seat(stream->viewer, listing);
    if (!listing || seat.kind != place->seat.kind || !g_str_equal(seat.team, place->seat.team) ||
        !access_allows(stream->viewer, ACTION_WATCH, (Target){ turn->calendar, .contest = contest },
                       turn->now_ms)) {
        stream_end(stream);
        return false;
    }
    FeedPage *page = g_hash_table_lookup(turn->feeds, listing);
    if (!page)
        g_hash_table_insert(turn->feeds, (void *)listing,
                            page = feed_page_new(turn->transaction, contest));
    while (feed_page_next(page, place, turn->text))
        if (!send_piece(turn, stream))
            return false;
    return true;
}

/* A stream whose reader is slow gets nothing more until it has read what it has, and then catches
 * up like one that resumes. False if it is behind. */
static bool feed(Turn *turn, Stream *stream)
{
    bool is_feed = stream->wanted.contest != NULL;
    if (!stream_send(stream, NULL))
        return false;
    g_string_truncate(turn->text, 0);
    if (!is_feed)
        add_tests(turn, stream, 0, stream->last_id);
    for (Event *event; (event = event_after(turn, stream->last_id));) {
        if (cuts_off(event, stream)) {
            stream_end(stream);
            return false;
        }
        stream->last_id = event->id;
        if (is_feed)
            continue;
        add_event(turn, stream, event);
        add_tests(turn, stream, event->id, event->id);
        if (!send_piece(turn, stream))
            return false;
    }
    if (is_feed && !add_feed(turn, stream))
        return false;
    if (turn->text->len == 0 &&
        g_get_monotonic_time() - stream->sent_us >= (is_feed ? FEED_NEWLINE_US : COMMENT_US))
        g_string_append(turn->text, is_feed ? "\n" : ":\n\n");
    if (!stream_send(stream, turn->text))
        return false;
    if (is_feed && !stream->wanted.place.follows)
        stream_end(stream);
    return true;
}

static int64_t feed_all(void *data)
{
    Streams *streams = data;
    thread_step_back();
    int64_t began_us = thread_cpu_us();
    Turn turn = { streams->service, transaction_begin(streams->service->database, TRANSACTION_READ),
                  .now_ms = database_now_ms(), .text = g_string_new(NULL) };
    turn.last_id = events_last_id(turn.transaction);
    turn.tests = take_news(streams, turn.last_id);
    turn.calendar = keeper_calendar(streams->service->keeper);
    turn.feeds = g_hash_table_new_full(NULL, NULL, NULL, feed_page_free);
    bool behind = false;
    for (guint i = streams->all->len; i-- > 0;) {
        Stream *stream = streams->all->pdata[i];
        if (stream->state == STREAM_CLOSED)
            g_ptr_array_remove_index_fast(streams->all, i);
        else
            behind |= !feed(&turn, stream);
    }
    g_hash_table_unref(turn.feeds);
    calendar_unref(turn.calendar);
    transaction_abandon(turn.transaction);
    g_clear_pointer(&turn.page, g_ptr_array_unref);
    g_ptr_array_unref(turn.tests);
    g_string_free(turn.text, true);
    g_usleep(
        (gulong)CLAMP(REST_FACTOR * (thread_cpu_us() - began_us), MIN_REST_US, G_USEC_PER_SEC / 4));
    return behind ? RETRY_US : streams->all->len ? COMMENT_US / 5 : LOOP_UNTIL_WOKEN;
}

bool streams_start(Streams *streams, GError **error)
{
    return loop_start(&streams->loop, "streams", 1, feed_all, streams, error);
}

/* A last turn, so that readers hear of the jobs that the stop has put back. */
void streams_stop(Streams *streams)
{
    loop_stop(&streams->loop);
    feed_all(streams);
    FOR_EACH (Stream *, stream, streams->all)
        stream_end(stream);
}

void streams_free(Streams *streams)
{
    g_ptr_array_unref(streams->all);
    g_ptr_array_unref(streams->opened);
    g_ptr_array_unref(streams->tests);
    g_free(streams);
}
