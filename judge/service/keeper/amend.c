#include "judge/service/keeper/amend.h"

#include "judge/base/fields.h"
#include "judge/contest/bundle.h"
#include "judge/contest/times.h"
#include "judge/net/refusal.h"
#include "judge/service/db/contests.h"

enum { CONFLICT = 409 };

#define FREEZE "scoreboard_freeze_duration"
#define THAW "scoreboard_thaw_time"

bool amend_check_open(const Ledger *ledger, GError **error)
{
    return !ledger_reached(ledger, "finalized") ||
           refuse(error, CONFLICT, "%s has been finalized, and can no longer change",
                  ledger->contest->name);
}

static json_t *merge(const Ledger *ledger, const json_t *changes)
{
    json_t *merged = json_copy(ledger->contest->document);
    json_t *given = document_pick(changes, CONTEST_KEYS);
    if (json_object_get(given, "rule") || json_object_get(given, "scoreboard_type"))
        for (const char *const *key = NAMES("rule", "scoreboard_type"); *key; key++)
            json_object_del(merged, *key);
    if (json_object_get(given, "rule") &&
        !json_equal(json_object_get(given, "rule"),
                    json_object_get(ledger->contest->document, "rule")))
        json_object_del(merged, "feedback");
    json_object_update_new(merged, given);
    for (const char *const *key = NAMES("start_time", THAW); *key; key++)
        if (g_ascii_strcasecmp(document_string_at(merged, *key), "now") == 0)
            json_object_set_new(merged, *key, document_time(ledger->now_ms));
    return merged;
}

static bool freeze_has_begun(const Ledger *ledger)
{
    const Contest *contest = ledger->contest;
    return contest->freeze_ms && contest->shows_scoreboard && ledger_reached(ledger, "frozen");
}

int64_t amend_fit_freeze(const Ledger *ledger, int64_t length_ms, int64_t freeze_ms)
{
    const Contest *old = ledger->contest;
    if (freeze_has_begun(ledger))
        return MAX(length_ms - (old->duration_ms - old->freeze_ms), 1);
    int64_t elapsed_ms = ledger_reached(ledger, "started") ? ledger->now_ms - old->start_ms : 0;
    return MIN(freeze_ms, MAX(length_ms - elapsed_ms, 0));
}

/* Time that the contest has run is not taken back, and time since its end is not added unasked. */
static bool fit_lengths(const Ledger *ledger, json_t *merged, const json_t *changes, GError **error)
{
    const Contest *old = ledger->contest;
    Node root = { .value = merged };
    int64_t length_ms = old->duration_ms, freeze_ms = 0, more_ms = 0;
    if (!duration_read(node_key(root, "duration"), &length_ms, error) ||
        !duration_read(node_key(root, FREEZE), &freeze_ms, error) ||
        !duration_read(node_key((Node){ .value = (json_t *)changes }, "extend"), &more_ms, error))
        return false;
    length_ms += more_ms;
    bool started = ledger_reached(ledger, "started");
    bool moves = length_ms != old->duration_ms || freeze_ms != old->freeze_ms;
    int64_t elapsed_ms = ledger->now_ms - old->start_ms;
    if (moves && ledger_reached(ledger, "thawed"))
        return refuse(error, CONFLICT, "the times cannot change after the thaw");
    if (started && length_ms != old->duration_ms && length_ms > 0)
        length_ms = MAX(length_ms, MIN(elapsed_ms, old->duration_ms));
    int64_t fitted_ms = amend_fit_freeze(ledger, length_ms, freeze_ms);
    if (freeze_has_begun(ledger) && freeze_ms != old->freeze_ms && freeze_ms != fitted_ms)
        return refuse(error, CONFLICT, "the freeze has begun, so it can no longer move");
    if (started && moves)
        freeze_ms = fitted_ms;
    json_object_set_new(merged, "duration", duration_to_json(length_ms));
    json_object_set_new(merged, FREEZE, freeze_ms ? duration_to_json(freeze_ms) : json_null());
    return true;
}

static bool fit_thaw(const Ledger *ledger, json_t *merged, GError **error)
{
    int64_t thaw_ms = 0;
    if (!time_read(node_key((Node){ .value = merged }, THAW), &thaw_ms, error))
        return false;
    if (thaw_ms == ledger->contest->thaw_ms)
        return true;
    if (ledger_reached(ledger, "thawed"))
        return refuse(error, CONFLICT, "the scoreboard has already been thawed");
    if (ledger_reached(ledger, "end_of_updates"))
        return amend_check_open(ledger, error);
    if (thaw_ms)
        json_object_set_new(merged, THAW, document_time(MAX(thaw_ms, ledger->now_ms)));
    return true;
}

static bool check_change(const Ledger *ledger, const Contest *new, GError **error)
{
    const Contest *old = ledger->contest;
    const char *fixed = !g_str_equal(new->id, old->id)                   ? "id"
                        : !ledger_reached(ledger, "started")             ? NULL
                        : new->start_ms != old->start_ms                 ? "start_time"
                        : new->rule != old->rule                         ? "rule"
                        : new->shows_scoreboard != old->shows_scoreboard ? "scoreboard"
                                                                         : NULL;
    if (fixed)
        return refuse(error, CONFLICT, "\"%s\" can no longer change", fixed);
    if (new->thaw_ms &&new->thaw_ms < timeline_of(new).end_ms &&
        (new->thaw_ms != old->thaw_ms || new->duration_ms != old->duration_ms))
        return refuse(error, CONFLICT, "the scoreboard cannot thaw before the contest has ended");
    g_autoptr(json_t) but_thaw = json_copy(new->document);
    json_object_del(but_thaw, THAW);
    json_object_update_new(but_thaw, document_pick(old->document, NAMES(THAW)));
    return json_equal(but_thaw, old->document) || amend_check_open(ledger, error);
}

static bool check_awards(const Ledger *ledger, const Contest *new, GError **error)
{
    FOR_EACH_ITEM (award, json_object_get(new->document, "awards"))
        FOR_EACH_ITEM (team, json_object_get(award, "team_ids"))
            if (!ledger_has(ledger, "teams", json_string_value(team)))
                return fail(error, ERROR_INPUT, "awards[%zu]: there is no team with the id '%s'",
                            award_index, json_string_value(team));
    return true;
}

/* What was sent before the start keeps its time of day. */
static void restamp(Ledger *ledger, const char *type)
{
    g_autoptr(json_t) objects = ledger_list(ledger, type);
    FOR_EACH_ITEM (object, objects) {
        ledger_stamp(ledger, object, "", time_at(object, "time"));
        ledger_put(ledger, type, json_incref(object));
    }
}

/* An end or a freeze "now" must follow all that has been stored, and hold when the reply comes. */
static void take_next_millisecond(Ledger *ledger)
{
    g_usleep(G_TIME_SPAN_MILLISECOND);
    ledger->now_ms = database_now_ms();
    ledger_advance(ledger, 0);
}

bool amend_settings(Ledger *ledger, const json_t *changes, GError **error)
{
    take_next_millisecond(ledger);
    g_autoptr(json_t) merged = merge(ledger, changes);
    if (!fit_lengths(ledger, merged, changes, error) || !fit_thaw(ledger, merged, error))
        return false;
    g_autoptr(Contest) contest = contest_read((Node){ .value = merged }, error);
    if (!contest || !check_change(ledger, contest, error) || !check_awards(ledger, contest, error))
        return false;
    bool start_moves = contest->start_ms != ledger->contest->start_ms;
    bool rule_changes = contest->rule != ledger->contest->rule;
    ledger_set_contest(ledger, g_steal_pointer(&contest));
    if (start_moves)
        restamp(ledger, "clarifications");
    if (rule_changes && ledger_uses(ledger, "submissions", "id", NULL))
        return refuse(error, CONFLICT, "\"rule\" cannot change once there are submissions");
    return true;
}

/* A problem that is named by its slug alone stays what it was. */
static json_t *fill_in(const Ledger *ledger, const json_t *problems)
{
    json_t *filled = json_array();
    FOR_EACH_ITEM (problem, problems) {
        g_autoptr(json_t) old = json_is_string(problem) ? ledger_find(ledger, "problems", "slug",
                                                                      json_string_value(problem))
                                                        : NULL;
        json_t *kept = json_array_get(old, 0);
        json_object_del(kept, "ordinal");
        json_object_del(kept, "label");
        json_array_append(filled, kept ? kept : problem);
    }
    return filled;
}

bool amend_problems(Ledger *ledger, json_t *problems, GError **error)
{
    if (!amend_check_open(ledger, error) || !node_array((Node){ problems, "problems" }, error))
        return false;
    g_autoptr(json_t) settings =
        document_pick(ledger->contest->document, NAMES("id", "duration", "rule"));
    g_autoptr(json_t) raw =
        json_pack("{sO so}", "contest", settings, "problems", fill_in(ledger, problems));
    g_autoptr(json_t) bundle = bundle_read(raw, NULL, error);
    if (!bundle)
        return false;
    g_autoptr(json_t) dropped = json_object();
    g_autoptr(json_t) old = ledger_list(ledger, "problems");
    FOR_EACH_ITEM (problem, old)
        json_object_set(dropped, document_string_at(problem, "id"), problem);
    FOR_EACH_ITEM (problem, json_object_get(bundle, "problems")) {
        json_object_del(dropped, document_string_at(problem, "id"));
        contests_complete_problem(ledger->transaction, problem);
        ledger_put(ledger, "problems", json_incref(problem));
    }
    FOR_EACH_ITEM (problem, old) {
        const char *id = document_string_at(problem, "id");
        if (!json_object_get(dropped, id))
            continue;
        if (ledger_uses(ledger, "submissions", "problem_id", id) ||
            ledger_uses(ledger, "clarifications", "problem_id", id))
            return refuse(error, CONFLICT, "%s has submissions or clarifications, so it must stay",
                          id);
        ledger_delete(ledger, "problems", id);
    }
    return true;
}
