#include "judge/base/fields.h"
#include "judge/base/list.h"
#include "judge/base/text.h"
#include "judge/engine/model/submitted_outputs.h"
#include "judge/service/db/problems.h"
#include "judge/service/db/users.h"
#include "judge/service/http/handlers.h"
#include "judge/service/http/intake.h"
#include "judge/service/http/redact.h"

Target target_of_submission(const SubmissionFacts *facts)
{
    return (Target){ NULL,           facts->problem, facts->owner, facts->viewer_solved,
                     facts->contest, facts->team,    facts->frozen };
}

bool find_submission(Request *request, Transaction *transaction, int64_t id, SubmissionFacts *facts,
                     GError **error)
{
    *facts = submissions_facts(transaction, id, request->viewer.user);
    return transaction_check(transaction, error) &&
           ((facts->problem &&
             request_may(request, ACTION_SEE_PROBLEM, target_of_submission(facts))) ||
            refuse(error, MHD_HTTP_NOT_FOUND, "there is no submission %s", request->subject));
}

static void add_source(json_t *submission, GBytes *source)
{
    size_t length = 0;
    const char *data = g_bytes_get_data(source, &length);
    g_autofree char *text = text_from_bytes(data, length);
    json_object_set_new(submission, "source", json_string(text));
    if (length && !g_utf8_validate_len(data, length, NULL))
        json_object_set_new(submission, "source_base64", document_base64(source));
}

static json_t *show_progress(const Request *request, int64_t id)
{
    g_autoptr(Progress) progress = workers_progress(request->service->workers, id);
    if (!progress)
        return json_null();
    json_t *tests = json_array();
    for (guint i = 0; i < progress->tests->len; i++)
        json_array_append_new(tests,
                              redact_running_test(&g_array_index(progress->tests, CaseResult, i)));
    return json_pack("{sI so}", "test_count", (json_int_t)progress->test_count, "tests", tests);
}

static json_t *load_submission(Request *request, int64_t id, GError **error)
{
    g_autoptr(Transaction) transaction = request_begin(request, TRANSACTION_READ);
    g_auto(SubmissionFacts) facts = { 0 };
    if (!find_submission(request, transaction, id, &facts, error))
        return NULL;
    Target target = target_of_submission(&facts);
    target.calendar = request->calendar;
    bool visible = request_may(request, ACTION_SEE_SOURCE, target);
    json_t *submission = submissions_get(transaction, id);
    if (!request_may(request, ACTION_OBSERVE, target))
        redact_submission(submission, visible);
    json_object_set_new(submission, "source_visible", json_boolean(visible));
    explain_waiting(request, jobs_needs(transaction, id, 0), submission);
    g_autoptr(GBytes) source = visible ? submissions_source(transaction, id) : NULL;
    if (source)
        add_source(submission, source);
    if (document_says(submission, "status", "running"))
        json_object_set_new(submission, "progress", show_progress(request, id));
    Disclosure disclosure = disclosure_of(request->viewer, target, database_now_ms());
    redact_for_contest(submission, disclosure, request->calendar);
    /* Whoever waited for a frozen verdict would wait for the thaw. */
    request->waits &= disclosure != DISCLOSE_NOTHING;
    return transaction_yield(&transaction, submission, error);
}

static const Awaitable SUBMISSION = { EVENT_SUBMISSION, load_submission };

static const Language *read_language(const Request *request, Node body, GError **error)
{
    g_autofree char *name = NULL;
    g_autofree char *filename = NULL;
    if (!node_string(node_key(body, "language"), &name, error) ||
        !node_string(node_key(body, "filename"), &filename, error) ||
        (!filename && !node_require(node_key(body, "language"), error)))
        return NULL;
    return name ? language_named(request->service->languages, name, error)
                : language_of_file(request->service->languages, filename, error);
}

/* The zip is opened only by whoever judges it. */
static GBytes *read_outputs(json_t *body, const char *slug, GError **error)
{
    const char *filename = document_string_at(body, "filename");
    if (json_object_get(body, "language") ? !document_says(body, "language", OUTPUTS_LANGUAGE)
                                          : *filename && !submitted_outputs_have_name(filename))
        return fail_null(
            error, ERROR_INPUT,
            "%s takes outputs, not a program; send a zip of them, or a file that ends in .out",
            slug);
    return request_bytes(body, "source", MAX_OUTPUTS_BYTES, error);
}

static GBytes *read_submitted(Request *request, json_t *body, Intake *intake, GError **error)
{
    g_auto(GStrv) taken = NULL;
    if (!intake_languages(request, intake->problem, &taken, error))
        return NULL;
    bool is_outputs = intake_takes_outputs(taken);
    intake->language =
        is_outputs ? language_of_outputs() : read_language(request, (Node){ .value = body }, error);
    g_autoptr(GBytes) source = intake->source =
        !intake->language ? NULL
        : is_outputs      ? read_outputs(body, intake->problem, error)
                          : request_bytes(body, "source", MAX_SOURCE_BYTES, error);
    return source && (is_outputs || intake_check_program(request, intake, taken, error))
               ? g_steal_pointer(&source)
               : NULL;
}

bool post_submission(Request *request, GError **error)
{
    g_autoptr(json_t) body = request_body(
        request, NAMES("problem", "language", "filename", "source", "source_base64", "contest"),
        error);
    Node root = { .value = body };
    g_autofree char *slug = NULL;
    g_autofree char *contest = NULL;
    bool is_practice = json_is_null(json_object_get(body, "contest"));
    if (!body || !node_require(node_key(root, "problem"), error) ||
        !node_string(node_key(root, "problem"), &slug, error) ||
        (!is_practice && !node_string(node_key(root, "contest"), &contest, error)))
        return false;
    Intake intake = { slug, .filename = document_string_at(body, "filename"), contest,
                      is_practice };
    g_autoptr(GBytes) source = find_judgeable(request, slug, false, error)
                                   ? read_submitted(request, body, &intake, error)
                                   : NULL;
    return source && request_make(request, &SUBMISSION, intake_store, &intake, error);
}

bool get_submission(Request *request, GError **error)
{
    return reply_with(request, MHD_HTTP_OK, &SUBMISSION, request_subject_id(request), error);
}

bool get_source(Request *request, GError **error)
{
    int64_t id = request_subject_id(request);
    g_autoptr(Transaction) transaction = request_begin(request, TRANSACTION_READ);
    g_auto(SubmissionFacts) facts = { 0 };
    if (!find_submission(request, transaction, id, &facts, error))
        return false;
    if (!request_may(request, ACTION_SEE_SOURCE, target_of_submission(&facts)))
        return refuse(error, MHD_HTTP_FORBIDDEN,
                      "others' sources open once you have solved the problem, and any round on it "
                      "has ended and thawed");
    g_autoptr(GBytes) source = submissions_source(transaction, id);
    return transaction_commit(&transaction, error) &&
           reply_bytes(request, MHD_HTTP_OK, "application/octet-stream", g_steal_pointer(&source));
}

static GStrv list_seats(const Request *request)
{
    g_autoptr(GStrvBuilder) seats = g_strv_builder_new();
    FOR_EACH (const Listing *, listing, request->calendar->listings) {
        Seat seat = access_seat(request->viewer, listing);
        g_autofree char *name = g_strjoin("/", listing->id, *seat.team ? seat.team : NULL, NULL);
        if (seat.kind != SEAT_NONE)
            g_strv_builder_add(seats, name);
    }
    return g_strv_builder_end(seats);
}

static void redact_summary(const Request *request, json_t *summary)
{
    Target target = { request->calendar, .owner = document_integer_at(summary, "user_id"),
                      .contest = json_string_value(json_object_get(summary, "contest")),
                      .team = json_string_value(json_object_get(summary, "team_id")),
                      .frozen = document_flag_at(summary, "frozen") };
    redact_for_contest(summary, disclosure_of(request->viewer, target, database_now_ms()),
                       request->calendar);
}

bool get_submissions(Request *request, GError **error)
{
    g_auto(GStrv) hidden = hidden_problems(request);
    g_auto(GStrv) seats = list_seats(request);
    SubmissionFilter filter = { .hidden_problems = hidden,
                                .contest = request_argument(request, "contest"),
                                .team = request_argument(request, "team"),
                                .viewer = request->viewer.user,
                                .seats = seats,
                                .sees_all = request_may(request, ACTION_OBSERVE, (Target){ 0 }),
                                .problem = request_argument(request, "problem"),
                                .limit = DEFAULT_PAGE_ROWS };
    int verdict = VERDICT_COUNT;
    if (!request_integer(request, "limit", 1, INT64_MAX, &filter.limit, error) ||
        !request_integer(request, "before", 1, INT64_MAX, &filter.before, error) ||
        !request_flag(request, "mine", &filter.only_own, error) ||
        !request_choice(request, "verdict", VERDICT_NAMES, &verdict, error))
        return false;
    filter.limit = MIN(filter.limit, MAX_PAGE_ROWS);
    filter.verdict = VERDICT_NAMES[verdict];
    const char *user = request_argument(request, "user");
    Transaction *transaction = request_begin(request, TRANSACTION_READ);
    filter.user = user ? users_find(transaction, user) : 0;
    json_t *rows = user && !filter.user ? json_array() : submissions_list(transaction, &filter);
    FOR_EACH_ITEM (row, rows)
        redact_summary(request, row);
    return reply_json(
        request, MHD_HTTP_OK,
        transaction_yield(&transaction, json_pack("{so}", "submissions", rows), error));
}
