#include "judge/service/contest/audience.h"

#include "judge/contest/times.h"
#include "judge/service/contest/sight.h"

void audience_clear(Audience *audience)
{
    g_free(audience->team);
    json_decref(audience->public);
    json_decref(audience->own);
}

bool audience_must_wait(const Contest *contest, const json_t *state, int64_t contest_ms)
{
    return contest_freezes(contest, contest_ms) && !json_object_get(state, "thawed");
}

const char *audience_party(const json_t *clarification)
{
    const json_t *from = json_object_get(clarification, "from_team_id");
    return json_string_value(from ? from : json_object_get(clarification, "to_team_id"));
}

/* An answer must not tell of a question to those who cannot see that. */
static void address_clarification(Audience *audience, const char *party, const char *asker)
{
    audience->team = g_strdup(party ? party : asker);
    if (party)
        g_clear_pointer(&audience->public, json_decref);
    if (asker)
        json_object_del(audience->public, "reply_to_id");
    if (asker && !g_str_equal(asker, audience->team))
        json_object_del(audience->own, "reply_to_id");
}

Audience audience_of(const Contest *contest, const json_t *state, const char *type,
                     const json_t *data, const json_t *parent)
{
    Audience audience = { .public = sight_show(contest, type, data, SIGHT_PUBLIC),
                          .own = sight_show(contest, type, data, SIGHT_TEAM) };
    bool is_judgement = g_str_equal(type, "judgements");
    const json_t *subject = is_judgement ? parent : data;
    if (g_str_equal(type, "clarifications"))
        address_clarification(&audience, audience_party(data), audience_party(parent));
    else
        audience.team = g_strdup(json_string_value(json_object_get(subject, "team_id")));
    int64_t sent_ms = duration_at(subject, "contest_time");
    bool is_void = (is_judgement || g_str_equal(type, "submissions")) &&
                   (sent_ms < 0 || json_is_false(json_object_get(subject, "valid")));
    bool is_early = !json_object_get(state, "started") &&
                    (g_str_equal(type, "problems") || json_object_get(data, "problem_id") ||
                     json_object_get(parent, "problem_id"));
    audience.held = is_early || (is_judgement && audience_must_wait(contest, state, sent_ms));
    if (is_void || audience.held)
        g_clear_pointer(&audience.public, json_decref);
    if (is_void || is_early)
        g_clear_pointer(&audience.own, json_decref);
    return audience;
}
