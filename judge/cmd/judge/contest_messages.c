/* judge contest questions, ask, answer and announce */
#include "judge/cmd/judge/contest_actions.h"
#include "judge/cmd/judge/terminal.h"

#define PROBLEM_FLAG                                                                               \
    {                                                                                              \
        "problem", "problem_id", FLAG_TEXT, "PROBLEM", "The problem that it is about"              \
    }
#define CATEGORY_FLAG                                                                              \
    {                                                                                              \
        "category", "category", FLAG_TEXT, "NAME", "Or else general, sysops or operations"         \
    }

const RequestFlag QUESTIONS_FLAGS[] = {
    { "unanswered", "unanswered", FLAG_ON, NULL, "Only the questions that wait for an answer" },
    { "problem", "problem_id", FLAG_TEXT, "PROBLEM", "Only those about this problem" },
    { "category", "category", FLAG_TEXT, "NAME", "Or only general, sysops or operations" },
    { 0 },
};

const RequestFlag ASK_FLAGS[] = { PROBLEM_FLAG, CATEGORY_FLAG, { 0 } };

const RequestFlag ANSWER_FLAGS[] = {
    { "all", "all", FLAG_ON, NULL, "Send the answer, without the question, to everybody" },
    { "again", "again", FLAG_ON, NULL, "Answer even if somebody has already" },
    { 0 },
};

const RequestFlag ANNOUNCE_FLAGS[] = {
    PROBLEM_FLAG,
    CATEGORY_FLAG,
    { "to", "to_team_id", FLAG_TEXT, "TEAM", "Send it to this team only" },
    { 0 },
};

/* The daemon counts each problem as a category. */
json_t *contest_questions(Call *call, GError **error)
{
    if (!call_resolve_problem(call, "problem_id", error))
        return NULL;
    g_autoptr(json_t) problem = call_take(call, "problem_id");
    g_autoptr(json_t) category = call_take(call, "category");
    static const char *const names[] = { "general", "sysops", "operations", NULL };
    int choice = 0;
    if (problem && category)
        return fail_null(error, ERROR_INPUT, "give --problem or --category, not both");
    if (!node_choice((Node){ category, "--category" }, names, &choice, error))
        return NULL;
    json_object_set_new(call->body, "category",
                        category ? json_string(names[choice]) : json_incref(problem));
    return call_send(call, "GET", "/clarifications", NULL, call->body, error);
}

static json_t *post(Call *call, const char *text, GError **error)
{
    json_object_set_new(call->body, "text", document_text(text));
    return call_send(call, "POST", "/clarifications", NULL, call->body, error);
}

/* The daemon takes a team's message as a question, and the jury's as an announcement. */
static json_t *say(Call *call, bool as_jury, GError **error)
{
    g_autoptr(json_t) summary = call_send(call, "GET", "", NULL, NULL, error);
    if (!summary)
        return NULL;
    if (g_strv_contains(NAMES("admin", "judge"), document_string_at(summary, "role")) != as_jury)
        return fail_null(error, ERROR_INPUT,
                         as_jury ? "only the jury can announce; a team uses `judge contest ask`"
                                 : "only a team can ask; the jury uses `judge contest announce`");
    return call_resolve_problem(call, "problem_id", error) &&
                   call_resolve_team(call, "to_team_id", error)
               ? post(call, call->operands[0], error)
               : NULL;
}

json_t *contest_ask(Call *call, GError **error)
{
    return say(call, false, error);
}

json_t *contest_announce(Call *call, GError **error)
{
    return say(call, true, error);
}

json_t *contest_answer(Call *call, GError **error)
{
    bool to_all = call_take_flag(call, "all");
    g_autoptr(json_t) reply = call_send(call, "GET", "/clarifications", NULL, NULL, error);
    FOR_EACH_ITEM (question, json_object_get(reply, "clarifications")) {
        json_t *team = json_object_get(question, "from_team_id");
        if (!document_says(question, "id", call->operands[0]) || !json_is_string(team))
            continue;
        if (document_flag_at(question, "answered") && !document_flag_at(call->body, "again"))
            return fail_null(error, ERROR_INPUT,
                             "question %s has an answer already; give --again to add another",
                             call->operands[0]);
        json_object_set(call->body, "reply_to_id", json_object_get(question, "id"));
        if (!to_all)
            json_object_set(call->body, "to_team_id", team);
        for (const char *const *key = NAMES("problem_id", "category"); *key; key++)
            json_object_set(call->body, *key, json_object_get(question, *key));
        return post(call, call->operands[1], error);
    }
    return reply ? fail_null(error, ERROR_INPUT,
                             "there is no question '%s'; `judge contest questions %s` lists them",
                             call->operands[0], call->id)
                 : NULL;
}

static void print_part(const char *word, const char *text)
{
    if (!*text)
        return;
    terminal_print(STYLE_PLAIN, "%s", word);
    terminal_cell(STYLE_PLAIN, 0, text);
}

void contest_view_message(const json_t *reply)
{
    g_autofree char *time = call_show_duration(reply, "contest_time");
    bool is_question = *document_string_at(reply, "from_team_id");
    const char *to = document_string_at(reply, "to");
    terminal_print(STYLE_BOLD, "%s", document_string_at(reply, "id"));
    print_part("  ", time);
    print_part("  from ", document_string_at(reply, "from"));
    print_part("  to ", is_question ? "" : *to ? to : "everybody");
    print_part(", about ", document_string_at(reply, "problem_id"));
    print_part(", about ", document_string_at(reply, "category"));
    print_part(", in answer to ", document_string_at(reply, "reply_to_id"));
    if (is_question && !document_flag_at(reply, "answered"))
        terminal_print(STYLE_WARN, "  unanswered");
    terminal_print(STYLE_PLAIN, "\n");
    g_autoptr(GString) text = g_string_new(document_string_at(reply, "text"));
    g_string_replace(text, "\r\n", "\n", 0);
    terminal_block(STYLE_PLAIN, 4, text->str);
}

void contest_view_messages(const json_t *reply)
{
    const json_t *messages = json_object_get(reply, "clarifications");
    FOR_EACH_ITEM (message, messages)
        contest_view_message(message);
    if (json_array_size(messages) == 0)
        terminal_print(STYLE_PLAIN, "none\n");
}
