/* A judge's word on a submission, and the log of all that the jury has done. */
#include "judge/base/list.h"
#include "judge/service/db/contests.h"
#include "judge/service/db/entries.h"
#include "judge/service/http/contests.h"
#include "judge/service/http/handlers.h"
#include "judge/service/keeper/amend.h"

/* Part of the score belongs to no subtask, or it would add up with those of other submissions. The
 * old message goes, since it may be the cause of a JE, which is the jury's alone. */
static void set_outcome(Report *report, Verdict verdict, double score)
{
    report->verdict = verdict;
    report->score = score;
    g_clear_pointer(&report->message, g_free);
    if (score > 0 && score < report->max_score)
        g_ptr_array_set_size(report->groups, 0);
    FOR_EACH (GroupResult *, group, report->groups) {
        group->score = score > 0 ? group->max_score : 0;
        group->verdict = score > 0 ? VERDICT_AC : verdict;
        group->skipped = false;
        g_clear_pointer(&group->worst_test, g_free);
    }
    g_ptr_array_set_size(report->cases, 0);
}

static bool override(Visit *visit, const json_t *entry, Node body, GError **error)
{
    Ledger *ledger = &visit->ledger;
    int64_t submission = entries_submission(ledger, document_string_at(entry, "id"));
    g_autoptr(json_t) state = submission ? submissions_get(visit->transaction, submission) : NULL;
    if (document_says(state, "status", "running") || document_says(state, "status", "queued"))
        return refuse(error, MHD_HTTP_CONFLICT, "it is being judged; wait for that, or ignore it");
    if (json_is_null(node_key(body, "verdict").value)) {
        if (submission)
            submissions_override(visit->transaction, submission, NULL);
        return submission || refuse(error, MHD_HTTP_CONFLICT,
                                    "it was imported, so it cannot be judged here; give a verdict");
    }
    g_autoptr(json_t) problem =
        ledger_get(ledger, "problems", document_string_at(entry, "problem_id"));
    g_autoptr(Report) report = submissions_report(visit->transaction, submission);
    if (report->max_score == 0)
        report->max_score =
            json_object_get(problem, "max_score") ? document_number_at(problem, "max_score") : 100;
    int verdict = VERDICT_JE;
    if (!node_choice(node_key(body, "verdict"), VERDICT_NAMES, &verdict, error))
        return false;
    double score = verdict == VERDICT_AC ? report->max_score : 0;
    if (!node_number(node_key(body, "score"), 0, report->max_score, &score, error))
        return false;
    set_outcome(report, (Verdict)verdict, score);
    if (submission)
        submissions_override(visit->transaction, submission, report);
    else
        entries_judge(ledger, document_string_at(entry, "id"), report);
    return true;
}

bool post_ruling(Request *request, GError **error)
{
    g_autoptr(json_t) body =
        request_body(request, NAMES("ignored", "verdict", "score", "reason"), error);
    Node root = { .value = body };
    bool ignored = false, overrides = json_object_get(body, "verdict") != NULL;
    g_auto(Visit) visit = { 0 };
    if (!body || !node_boolean(node_key(root, "ignored"), &ignored, error) ||
        !visit_begin(&visit, request, ACTION_JUDGE, TRANSACTION_DURABLE, error) ||
        !amend_check_open(&visit.ledger, error))
        return false;
    if (overrides == (json_object_get(body, "ignored") != NULL))
        return fail(error, ERROR_INPUT, "give exactly one of \"ignored\" and \"verdict\"");
    g_autoptr(json_t) entry = ledger_get(&visit.ledger, "submissions", request->item);
    if (!entry)
        return refuse(error, MHD_HTTP_NOT_FOUND, "the contest has no submission '%s'",
                      request->item);
    int64_t earlier = request_recall(request, visit.transaction, error);
    if (earlier < 0 || (!earlier && overrides && !override(&visit, entry, root, error)))
        return false;
    if (!earlier && !overrides)
        entries_ignore(&visit.ledger, request->item, ignored);
    if (!earlier &&
        !visit_log(&visit, request, overrides ? "override" : "ignore", request->item, body, error))
        return false;
    request_remember(request, visit.transaction, 1);
    /* No submission's event tells of an imported one. */
    if (!entries_submission(&visit.ledger, request->item))
        events_add(visit.transaction, EVENT_CONTEST,
                   json_pack("{ss}", "contest", request->subject));
    return visit_reply(&visit, request, MHD_HTTP_OK,
                       ledger_get(&visit.ledger, "submissions", request->item), error);
}

bool get_log(Request *request, GError **error)
{
    int64_t before = INT64_MAX;
    g_auto(Visit) visit = { 0 };
    return request_integer(request, "before", 1, INT64_MAX, &before, error) &&
           visit_begin(&visit, request, ACTION_OBSERVE, TRANSACTION_READ, error) &&
           visit_reply(
               &visit, request, MHD_HTTP_OK,
               json_pack("{so}", "log", contests_acts(&visit.ledger, before, MAX_PAGE_ROWS)),
               error);
}
