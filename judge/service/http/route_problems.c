#include "judge/base/list.h"
#include "judge/base/text.h"
#include "judge/render/html.h"
#include "judge/service/http/handlers.h"
#include "judge/service/http/redact.h"

static bool sees_problem(const Request *request, const char *slug)
{
    return request_may(request, ACTION_SEE_PROBLEM, (Target){ .problem = slug });
}

/* Those of `slugs` that the viewer sees, or else those that they do not. */
static GStrv select_problems(const Request *request, char *const *slugs, bool seen)
{
    g_autoptr(GStrvBuilder) selected = g_strv_builder_new();
    for (; *slugs; slugs++)
        if (sees_problem(request, *slugs) == seen)
            g_strv_builder_add(selected, *slugs);
    return g_strv_builder_end(selected);
}

GStrv hidden_problems(const Request *request)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    FOR_EACH (const Listing *, listing, request->calendar->listings) {
        g_auto(GStrv) own = select_problems(request, listing->problems, false);
        g_strv_builder_addv(builder, (const char **)own);
    }
    g_auto(GStrv) hidden = g_strv_builder_end(builder);
    return *hidden ? g_steal_pointer(&hidden) : NULL;
}

static GStrv visible_problems(const Request *request, Transaction *transaction)
{
    g_auto(GStrv) all = problems_slugs(transaction);
    return select_problems(request, all, true);
}

static json_t *show(const Request *request, Transaction *transaction, const char *slug, bool whole)
{
    json_t *problem = problems_get(transaction, slug, request->viewer.user, whole);
    json_object_set_new(problem, "in_round",
                        json_boolean(listing_holds(calendar_round(request->calendar), slug)));
    if (!request_may(request, ACTION_OBSERVE, (Target){ 0 }))
        redact_problem(problem);
    return problem;
}

static bool look_up(Request *request, Transaction *transaction, const char *slug,
                    ProblemFacts *facts, GError **error)
{
    *facts = problems_facts(transaction, slug);
    if (!transaction_check(transaction, error))
        return false;
    if (facts->listed && sees_problem(request, slug))
        return true;
    g_auto(GStrv) slugs = visible_problems(request, transaction);
    g_autofree char *shown = text_shortened(slug, strlen(slug), 100);
    g_autofree char *hint = text_suggest(shown, (const char *const *)slugs);
    return refuse(error, MHD_HTTP_NOT_FOUND, "unknown problem '%s'; %s", shown, hint);
}

bool find_problem(Request *request, const char *slug, ProblemFacts *facts, GError **error)
{
    g_autoptr(Transaction) transaction = request_begin(request, TRANSACTION_READ);
    return look_up(request, transaction, slug, facts, error);
}

bool find_judgeable(Request *request, const char *slug, bool reread, GError **error)
{
    g_autoptr(Transaction) transaction = request_begin(request, TRANSACTION_READ);
    ProblemFacts facts = problems_facts(transaction, slug);
    g_clear_pointer(&transaction, transaction_abandon);
    if (!reread && facts.listed && !facts.broken && sees_problem(request, slug))
        return true;
    if (request_move_to(request, LANE_SLOW))
        return false;
    catalog_reread(request->service->catalog, slug, reread);
    transaction = request_begin(request, TRANSACTION_READ);
    if (!look_up(request, transaction, slug, &facts, error))
        return false;
    g_autoptr(json_t) problem = facts.broken ? show(request, transaction, slug, false) : NULL;
    return !facts.broken || refuse(error, MHD_HTTP_CONFLICT, "%s cannot be judged: %s", slug,
                                   document_string_at(problem, "error"));
}

bool get_problems(Request *request, GError **error)
{
    Transaction *transaction = request_begin(request, TRANSACTION_READ);
    g_auto(GStrv) slugs = visible_problems(request, transaction);
    json_t *problems = json_array();
    for (char **slug = slugs; *slug; slug++)
        json_array_append_new(problems, show(request, transaction, *slug, false));
    return reply_json(
        request, MHD_HTTP_OK,
        transaction_yield(&transaction, json_pack("{so}", "problems", problems), error));
}

bool get_problem(Request *request, GError **error)
{
    g_autoptr(Transaction) transaction = request_begin(request, TRANSACTION_READ);
    if (!look_up(request, transaction, request->subject, &(ProblemFacts){ 0 }, error))
        return false;
    json_t *problem = show(request, transaction, request->subject, true);
    g_autofree char *html = markdown_to_html(document_string_at(problem, "statement"), problem);
    json_object_set_new(problem, "statement_html", document_text(html));
    FOR_EACH_ITEM (statement, json_object_get(problem, "statements")) {
        g_autofree char *own = markdown_to_html(document_string_at(statement, "text"), problem);
        json_object_set_new(statement, "html", document_text(own));
    }
    return reply_json(request, MHD_HTTP_OK, transaction_yield(&transaction, problem, error));
}
