#include "judge/base/fields.h"
#include "judge/base/text.h"
#include "judge/http/handlers.h"
#include "judge/queue/problems.h"

static json_t *list_problems(Request *request, GError **error)
{
    Transaction *transaction = transaction_begin(request->service->database, TRANSACTION_READ);
    return transaction_yield(&transaction, problems_list(transaction), error);
}

json_t *find_problem(Request *request, const char *slug, bool whole, GError **error)
{
    Transaction *transaction = transaction_begin(request->service->database, TRANSACTION_READ);
    g_autoptr(json_t) problem = problems_get(transaction, slug, whole);
    if (!transaction_commit(&transaction, error))
        return NULL;
    if (problem)
        return g_steal_pointer(&problem);
    g_autoptr(json_t) problems = list_problems(request, error);
    if (!problems)
        return NULL;
    g_autofree const char **slugs = g_new0(const char *, json_array_size(problems) + 1);
    FOR_EACH_ITEM (known, problems)
        slugs[known_index] = document_string_at(known, "slug");
    g_autofree char *shown = text_shortened(slug, strlen(slug), 100);
    g_autofree char *hint = text_suggest(shown, slugs);
    return refuse_null(error, MHD_HTTP_NOT_FOUND, "unknown problem '%s'; %s", shown, hint);
}

bool get_problems(Request *request, GError **error)
{
    return reply_json(request, MHD_HTTP_OK,
                      json_pack("{so}", "problems", list_problems(request, error)));
}

bool get_problem(Request *request, GError **error)
{
    return reply_json(request, MHD_HTTP_OK, find_problem(request, request->subject, true, error));
}
