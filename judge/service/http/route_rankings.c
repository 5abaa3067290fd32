#include "judge/base/list.h"
#include "judge/service/contest/round.h"
#include "judge/service/db/rankings.h"
#include "judge/service/http/handlers.h"
#include "judge/service/http/standings.h"

/* A leaderboard shows run times, which those contests keep back. */
static GStrv reticent_contests(const Request *request)
{
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    FOR_EACH (const Listing *, listing, request->calendar->listings)
        if (access_feedback(request->viewer, (Target){ request->calendar, .contest = listing->id },
                            database_now_ms()) != FEEDBACK_TESTS)
            g_strv_builder_add(ids, listing->id);
    return g_strv_builder_end(ids);
}

bool get_leaderboard(Request *request, GError **error)
{
    const char *const *measures = NAMES("time", "bytes");
    ProblemFacts problem;
    if (!find_problem(request, request->subject, &problem, error))
        return false;
    int by_bytes = problem.ranked_by_bytes;
    if (!request_choice(request, "by", measures, &by_bytes, error))
        return false;
    g_auto(GStrv) left_out = reticent_contests(request);
    Transaction *transaction = request_begin(request, TRANSACTION_READ);
    json_t *board =
        json_pack("{ss so}", "by", measures[by_bytes], "entries",
                  rankings_leaderboard(transaction, request->subject, by_bytes, left_out));
    return reply_json(request, MHD_HTTP_OK, transaction_yield(&transaction, board, error));
}

bool get_standings(Request *request, GError **error)
{
    const Service *service = request->service;
    const Listing *round = calendar_round(request->calendar);
    for (size_t i = 0; round && round->problems[i]; i++)
        if (!request_may(request, ACTION_SEE_PROBLEM, (Target){ .problem = round->problems[i] }))
            return reply_json(request, MHD_HTTP_OK,
                              json_pack("{so s[] s[]}", "round",
                                        round_to_json(round, database_now_ms()), "problems",
                                        "entries"));
    return reply_bytes(request, MHD_HTTP_OK, "application/json",
                       standings_text(service->standings, error));
}
