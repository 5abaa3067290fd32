#include "judge/base/fields.h"
#include "judge/base/tidy.h"
#include "judge/service/db/challenges.h"
#include "judge/service/http/handlers.h"

static bool find_challenge(Request *request, Transaction *transaction, int64_t id,
                           ChallengeFacts *facts, GError **error)
{
    *facts = challenges_facts(transaction, id);
    return transaction_check(transaction, error) &&
           ((facts->problem &&
             request_may(request, ACTION_SEE_CHALLENGES, (Target){ .problem = facts->problem })) ||
            refuse(error, MHD_HTTP_NOT_FOUND, "there is no challenge %s", request->subject));
}

/* A validator's complaint may quote the input, which is its sender's alone. */
static json_t *show(const Request *request, Transaction *transaction, int64_t id, int64_t owner)
{
    json_t *challenge = challenges_get(transaction, id);
    if (!request_may(request, ACTION_SEE_PRIVATE, (Target){ .owner = owner }))
        json_object_set_new(challenge, "message", json_null());
    return challenge;
}

static json_t *load_challenge(Request *request, int64_t id, GError **error)
{
    g_autoptr(Transaction) transaction = request_begin(request, TRANSACTION_READ);
    g_auto(ChallengeFacts) facts = { 0 };
    if (!find_challenge(request, transaction, id, &facts, error))
        return NULL;
    json_t *challenge = show(request, transaction, id, facts.owner);
    explain_waiting(request, jobs_needs(transaction, facts.submission, id), challenge);
    return transaction_yield(&transaction, challenge, error);
}

static const Awaitable CHALLENGE = { EVENT_CHALLENGE, load_challenge };

static bool find_target(Request *request, SubmissionFacts *target, GError **error)
{
    g_autoptr(Transaction) transaction = request_begin(request, TRANSACTION_READ);
    return find_submission(request, transaction, request_subject_id(request), target, error) &&
           (request_may(request, ACTION_SEE_CHALLENGES, target_of_submission(target)) ||
            refuse(error, MHD_HTTP_FORBIDDEN, "challenges open when the round ends and thaws"));
}

typedef struct {
    const SubmissionFacts *target;
    bool possible;
    GBytes *input;
} NewChallenge;

/* The checks come here, after that for a repeated key: a challenge that succeeded has changed
 * what they look at. */
static int64_t store_challenge(Request *request, Transaction *transaction, void *data,
                               GError **error)
{
    const NewChallenge *challenge = data;
    const char *slug = challenge->target->problem;
    bool allowed =
        (request_may(request, ACTION_CHALLENGE, target_of_submission(challenge->target)) ||
         refuse(error, MHD_HTTP_FORBIDDEN, "solve %s before you challenge others on it", slug)) &&
        (challenge->target->accepted ||
         refuse(error, MHD_HTTP_CONFLICT, "only an accepted submission can be challenged")) &&
        (challenge->possible ||
         refuse(error, MHD_HTTP_CONFLICT,
                "%s needs a validator and a reference solution to take challenges", slug)) &&
        check_room_in_queue(request, transaction, error);
    return allowed ? challenges_add(transaction, request->viewer.user, request_subject_id(request),
                                    slug, challenge->input)
                   : 0;
}

bool post_challenge(Request *request, GError **error)
{
    g_auto(SubmissionFacts) target = { 0 };
    ProblemFacts problem;
    if (!find_target(request, &target, error) ||
        !find_problem(request, target.problem, &problem, error))
        return false;
    g_autoptr(json_t) body = request_body(request, NAMES("input", "input_base64"), error);
    g_autoptr(GBytes) sent = body ? request_bytes(body, "input", MAX_INPUT_BYTES, error) : NULL;
    g_autoptr(GBytes) input = !sent            ? NULL
                              : problem.binary ? g_bytes_ref(sent)
                                               : tidy_bytes(sent, "input", error);
    return input &&
           request_make(request, &CHALLENGE, store_challenge,
                        &(NewChallenge){ &target, problem.takes_challenges, input }, error);
}

bool get_challenge(Request *request, GError **error)
{
    return reply_with(request, MHD_HTTP_OK, &CHALLENGE, request_subject_id(request), error);
}

bool get_challenges(Request *request, GError **error)
{
    g_auto(SubmissionFacts) target = { 0 };
    if (!find_target(request, &target, error))
        return false;
    Transaction *transaction = request_begin(request, TRANSACTION_READ);
    g_autoptr(GArray) ids = challenges_against(transaction, request_subject_id(request));
    json_t *challenges = json_array();
    for (guint i = 0; i < ids->len; i++) {
        int64_t id = g_array_index(ids, int64_t, i);
        g_auto(ChallengeFacts) facts = challenges_facts(transaction, id);
        json_array_append_new(challenges, show(request, transaction, id, facts.owner));
    }
    json_t *list = json_pack("{so}", "challenges", challenges);
    return reply_json(request, MHD_HTTP_OK, transaction_yield(&transaction, list, error));
}

bool get_challenge_tests(Request *request, GError **error)
{
    if (!find_problem(request, request->subject, &(ProblemFacts){ 0 }, error))
        return false;
    Transaction *transaction = request_begin(request, TRANSACTION_READ);
    json_t *list = json_pack("{so}", "tests", challenges_list_tests(transaction, request->subject));
    return reply_json(request, MHD_HTTP_OK, transaction_yield(&transaction, list, error));
}

static bool find_test(Request *request, Transaction *transaction, ChallengeFacts *facts,
                      GError **error)
{
    return find_challenge(request, transaction, request_subject_id(request), facts, error) &&
           (facts->test ||
            refuse(error, MHD_HTTP_NOT_FOUND, "challenge %s is not a test", request->subject));
}

bool get_challenge_test(Request *request, GError **error)
{
    g_autoptr(Transaction) transaction = request_begin(request, TRANSACTION_READ);
    g_auto(ChallengeFacts) facts = { 0 };
    if (!find_test(request, transaction, &facts, error))
        return false;
    g_autoptr(GBytes) input = challenges_input(transaction, request_subject_id(request));
    g_autoptr(GBytes) answer = challenges_answer(transaction, request_subject_id(request));
    return transaction_commit(&transaction, error) &&
           reply_json(request, MHD_HTTP_OK,
                      json_pack("{ss so so?}", "test", facts.test, "input_base64",
                                document_base64(input), "answer_base64",
                                answer ? document_base64(answer) : NULL));
}

bool delete_challenge_test(Request *request, GError **error)
{
    g_autoptr(Transaction) transaction = request_begin(request, TRANSACTION_DURABLE);
    g_auto(ChallengeFacts) facts = { 0 };
    if (!find_test(request, transaction, &facts, error))
        return false;
    challenges_withdraw(transaction, request_subject_id(request));
    if (!transaction_commit(&transaction, error))
        return false;
    catalog_doubt(request->service->catalog, facts.problem);
    return get_challenge(request, error);
}
