#include "judge/contest/contest.h"

#include "judge/base/fields.h"
#include "judge/base/text.h"
#include "judge/contest/rule.h"
#include "judge/contest/times.h"

enum {
    DIGEST_LENGTH = 8,
    MAX_PENALTY_MINUTES = 100000,
    MAX_COUNT = 1000000,
    DEFAULT_PENALTY_MINUTES = 20,
    DEFAULT_MEDALS = 4,
};

const char *const FEEDBACK_NAMES[] = { "tests", "subtasks", "verdict", NULL };

const char *const CONTEST_KEYS[] = { "id",
                                     "name",
                                     "formal_name",
                                     "start_time",
                                     "duration",
                                     "scoreboard_freeze_duration",
                                     "scoreboard_thaw_time",
                                     "scoreboard_type",
                                     "penalty_time",
                                     "rule",
                                     "feedback",
                                     "public",
                                     "open",
                                     "scoreboard",
                                     "languages",
                                     "max_submissions",
                                     "max_submissions_per_problem",
                                     "submission_interval",
                                     "medals",
                                     "awards",
                                     NULL };

/* Indexed by ContestRule.scored. */
static const char *const SCOREBOARD_TYPES[] = { "pass-fail", "score", NULL };

bool contest_id_is_valid(const char *id)
{
    size_t length = strspn(id, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_.-");
    return length && length <= MAX_ID_LENGTH && !id[length] && id[0] != '-' && id[0] != '.' &&
           id[length - 1] != '.';
}

bool contest_id_read(Node node, const char **id, GError **error)
{
    g_autofree char *text = NULL;
    if (!node_require(node, error) || !node_string(node, &text, error))
        return false;
    *id = json_string_value(node.value);
    if (contest_id_is_valid(text))
        return true;
    g_autofree char *found = text_shortened(text, strlen(text), 60);
    return node_fail(node, error,
                     "'%s' cannot be an id; use up to %d letters, digits, '_', '.' and '-', with "
                     "no '-' or '.' first and no '.' last",
                     found, MAX_ID_LENGTH);
}

char *contest_id_shortened(const char *id)
{
    if (g_utf8_strlen(id, -1) <= MAX_ID_LENGTH)
        return g_strdup(id);
    g_autofree char *start = g_utf8_substring(id, 0, MAX_ID_LENGTH - DIGEST_LENGTH - 1);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, id, -1);
    return g_strdup_printf("%s-%.*s", start, DIGEST_LENGTH, digest);
}

/* Each reader below takes keys from `from`, and writes them to the document in canonical form. */

static bool read_text(json_t *to, Node from, const char *key, GError **error)
{
    g_autofree char *text = NULL;
    if (!node_string(node_member(from, key), &text, error))
        return false;
    if (text && *text)
        json_object_set_new(to, key, json_string(text));
    return true;
}

static bool read_ids(json_t *to, Node from, const char *key, GError **error)
{
    Node list = node_member(from, key);
    if (!node_array(list, error))
        return false;
    const char *id = NULL;
    for (size_t i = 0; i < json_array_size(list.value); i++)
        if (!contest_id_read(node_item(list, i), &id, error))
            return false;
    if (json_array_size(list.value))
        json_object_set_new(to, key, json_deep_copy(list.value));
    return true;
}

static bool read_time(json_t *to, Node from, const char *key, int64_t *ms, GError **error)
{
    if (!time_read(node_member(from, key), ms, error))
        return false;
    if (*ms)
        json_object_set_new(to, key, document_time(*ms));
    return true;
}

static bool read_length(json_t *to, Node from, const char *key, int64_t *ms, GError **error)
{
    Node node = node_member(from, key);
    if (!duration_read(node, ms, error))
        return false;
    if (*ms)
        json_object_set_new(to, key, duration_to_json(*ms));
    return *ms >= 0 || node_fail(node, error, "this cannot be negative");
}

static bool read_limit(json_t *to, Node from, const char *key, int64_t *limit, GError **error)
{
    if (!node_integer(node_member(from, key), 0, MAX_COUNT, limit, error))
        return false;
    if (*limit)
        json_object_set_new(to, key, json_integer(*limit));
    return true;
}

static bool read_flag(json_t *to, Node from, const char *key, bool *flag, GError **error)
{
    if (!node_boolean(node_member(from, key), flag, error))
        return false;
    json_object_set_new(to, key, json_boolean(*flag));
    return true;
}

static bool read_names(Contest *contest, Node from, GError **error)
{
    json_t *to = contest->document;
    const char *id = NULL;
    if (!contest_id_read(node_member(from, "id"), &id, error))
        return false;
    json_object_set_new(to, "id", json_string(id));
    json_object_set_new(to, "name", json_string(id));
    if (!read_text(to, from, "name", error) || !read_text(to, from, "formal_name", error))
        return false;
    contest->id = document_string_at(to, "id");
    contest->name = document_string_at(to, "name");
    return true;
}

static bool read_schedule(Contest *contest, Node from, GError **error)
{
    json_t *to = contest->document;
    Node duration = node_member(from, "duration");
    if (!read_time(to, from, "start_time", &contest->start_ms, error) ||
        !node_require(duration, error) ||
        !read_length(to, from, "duration", &contest->duration_ms, error) ||
        !read_length(to, from, "scoreboard_freeze_duration", &contest->freeze_ms, error) ||
        !read_time(to, from, "scoreboard_thaw_time", &contest->thaw_ms, error))
        return false;
    if (!contest->duration_ms)
        return node_fail(duration, error, "a contest must last longer than 0:00:00");
    return contest->freeze_ms <= contest->duration_ms ||
           node_fail(node_key(from, "scoreboard_freeze_duration"), error,
                     "the freeze cannot be longer than the contest");
}

/* 2023-06 gives minutes, and 2026-01 a duration. */
static bool read_penalty(Node node, int64_t *minutes, GError **error)
{
    if (!json_is_string(node.value))
        return node_integer(node, 0, MAX_PENALTY_MINUTES, minutes, error);
    int64_t ms = 0;
    if (!duration_read(node, &ms, error))
        return false;
    *minutes = ms / MINUTE_MS;
    return (ms >= 0 && ms % MINUTE_MS == 0 && *minutes <= MAX_PENALTY_MINUTES) ||
           node_fail(node, error, "expected whole minutes from 0 to %d", MAX_PENALTY_MINUTES);
}

static bool read_rule(Contest *contest, Node from, GError **error)
{
    json_t *to = contest->document;
    int scored = 0;
    if (!node_choice(node_member(from, "scoreboard_type"), SCOREBOARD_TYPES, &scored, error))
        return false;
    contest->rule = scored ? &RULE_IOI : &RULE_ICPC;
    if (!rule_read(node_member(from, "rule"), &contest->rule, error))
        return false;
    json_object_set_new(to, "scoreboard_type",
                        json_string(SCOREBOARD_TYPES[contest->rule->scored]));
    if (!contest->rule->scored) {
        contest->penalty_minutes = DEFAULT_PENALTY_MINUTES;
        if (!read_penalty(node_member(from, "penalty_time"), &contest->penalty_minutes, error))
            return false;
        json_object_set_new(to, "penalty_time", json_integer(contest->penalty_minutes));
    }
    int feedback = (int)contest->rule->feedback;
    if (!node_choice(node_member(from, "feedback"), FEEDBACK_NAMES, &feedback, error))
        return false;
    contest->feedback = (Feedback)feedback;
    json_object_set_new(to, "rule", json_string(contest->rule->name));
    json_object_set_new(to, "feedback", json_string(FEEDBACK_NAMES[feedback]));
    return true;
}

static bool read_access(Contest *contest, Node from, GError **error)
{
    json_t *to = contest->document;
    contest->is_public = contest->shows_scoreboard = true;
    return read_flag(to, from, "public", &contest->is_public, error) &&
           read_flag(to, from, "open", &contest->is_open, error) &&
           read_flag(to, from, "scoreboard", &contest->shows_scoreboard, error) &&
           read_ids(to, from, "languages", error) &&
           read_limit(to, from, "max_submissions", &contest->max_submissions, error) &&
           read_limit(to, from, "max_submissions_per_problem", &contest->max_per_problem, error) &&
           read_length(to, from, "submission_interval", &contest->interval_ms, error);
}

static bool read_medals(Contest *contest, Node node, GError **error)
{
    if (node.value && json_array_size(node.value) != MEDAL_COUNT)
        return node_fail(node, error, "list the gold, silver and bronze medals, as in [4, 4, 4]");
    json_t *medals = json_array();
    json_object_set_new(contest->document, "medals", medals);
    for (size_t i = 0; i < MEDAL_COUNT; i++) {
        contest->medals[i] = DEFAULT_MEDALS;
        if (!node_integer(node_item(node, i), 0, MAX_COUNT, &contest->medals[i], error))
            return false;
        json_array_append_new(medals, json_integer(contest->medals[i]));
    }
    return true;
}

/* Real contests put a problem's id after "first-to-solve-", however long that makes it. */
static bool read_award_id(Node node, char **id, GError **error)
{
    g_autofree char *given = NULL;
    if (!node_require(node, error) || !node_string(node, &given, error))
        return false;
    *id = contest_id_shortened(given);
    g_autoptr(json_t) shortened = json_string(*id);
    node.value = shortened;
    return contest_id_read(node, &(const char *){ NULL }, error);
}

static bool read_awards(Contest *contest, Node list, GError **error)
{
    if (!node_array(list, error))
        return false;
    g_autoptr(json_t) awards = json_array();
    g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < json_array_size(list.value); i++) {
        Node from = node_item(list, i);
        g_autofree char *id = NULL;
        if (!node_object(from, NULL, error) || !read_award_id(node_member(from, "id"), &id, error))
            return false;
        if (!g_hash_table_add(ids, g_strdup(id)))
            return node_fail(from, error, "the award '%s' is listed twice", id);
        json_t *award = json_pack("{ss ss s[]}", "id", id, "citation", id, "team_ids");
        json_array_append_new(awards, award);
        if (!read_text(award, from, "citation", error) || !read_ids(award, from, "team_ids", error))
            return false;
    }
    if (json_array_size(awards))
        json_object_set(contest->document, "awards", awards);
    return true;
}

Contest *contest_read(Node node, GError **error)
{
    g_autoptr(Contest) contest = g_new0(Contest, 1);
    contest->document = json_object();
    bool read = node_require(node, error) && node_object(node, NULL, error) &&
                read_names(contest, node, error) && read_schedule(contest, node, error) &&
                read_rule(contest, node, error) && read_access(contest, node, error) &&
                read_medals(contest, node_member(node, "medals"), error) &&
                read_awards(contest, node_member(node, "awards"), error);
    return read ? g_steal_pointer(&contest) : NULL;
}

Contest *contest_copy(const Contest *contest)
{
    Contest *copy = g_memdup2(contest, sizeof *contest);
    copy->document = json_deep_copy(contest->document);
    copy->id = document_string_at(copy->document, "id");
    copy->name = document_string_at(copy->document, "name");
    return copy;
}

void contest_free(Contest *contest)
{
    if (!contest)
        return;
    json_decref(contest->document);
    g_free(contest);
}

bool contest_freezes(const Contest *contest, int64_t contest_ms)
{
    return !contest->shows_scoreboard ||
           (contest->freeze_ms && contest_ms >= contest->duration_ms - contest->freeze_ms);
}
