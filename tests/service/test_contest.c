#include "judge/contest/times.h"
#include "judge/service/contest/access.h"
#include "judge/service/contest/round.h"
#include "judge/service/contest/user_name.h"
#include "tests/support/unit.h"

static Contest *round_starting(const char *start)
{
    g_autoptr(json_t) document =
        json_pack("{ss si s[s]}", "start", start, "duration_minutes", 90, "problems", "SUM");
    g_autoptr(json_t) bundle = round_read(document, NAMES("other", "sum"), NULL);
    ck_assert(!bundle ||
              document_says(json_array_get(json_object_get(bundle, "problems"), 0), "slug", "sum"));
    return contest_read((Node){ .value = json_object_get(bundle, "contest") }, NULL);
}

UNIT(a_round_starts_at_the_time_given_or_is_refused)
{
    for (const char *const *start =
             NAMES("1970-01-02T00:00:00Z", "1970-01-02 09:00+09:00", "1970-01-01T23:00:00.000-01");
         *start; start++) {
        g_autoptr(Contest) round = round_starting(*start);
        ck_assert_int_eq(round->start_ms, 24 * HOUR_MS);
    }
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int tries = 0; tries < 1000; tries++) {
        g_autoptr(GString) start = unit_random_text(
            random, NAMES("2030-01-31", "T", " ", "14:00", ":", "61", "Z", "+09", "-", "한"), 5);
        g_autoptr(Contest) round = round_starting(start->str);
        HOLDS(!round || (strstr(start->str, "2030") && round->duration_ms == 90 * MINUTE_MS), "%s",
              start->str);
    }
}

/* It runs from second 1 to 3, is frozen from 2 to 4, and is not public. */
static Calendar *one_contest(void)
{
    g_autoptr(json_t) settings =
        json_pack("{ss ss ss ss ss sb}", "id", "c", "start_time", "1970-01-01T00:00:01Z",
                  "duration", "0:00:02", "scoreboard_freeze_duration", "0:00:01",
                  "scoreboard_thaw_time", "1970-01-01T00:00:04Z", "public", false);
    g_autoptr(Contest) contest = contest_read((Node){ .value = settings }, NULL);
    g_autoptr(json_t) problems = json_pack("[{ss}]", "slug", "held");
    g_autoptr(json_t) accounts = json_pack(
        "[{si ss ss} {si ss ss} {si ss ss} {si ss} {si ss}]", "user", 3, "type", "team", "team_id",
        "rival", "user", 4, "type", "team", "team_id", "own", "user", 6, "type", "team", "team_id",
        "own", "user", 7, "type", "analyst", "user", 8, "type", "judge");
    g_autoptr(Listing) listing = listing_new(contest, problems, NULL, accounts);
    return calendar_with(NULL, "c", listing);
}

/* For each action: who may before the contest, during it, in its freeze, after its end, and after
 * its thaw. The viewers are a visitor, a worker, a user who is not in it, a rival who has solved
 * the problem, the owner, their teammate, an analyst, a judge, the admin and a grader. */
UNIT(the_access_policy_is_this_table)
{
    static const char *const table[][5] = {
        [ACTION_ADMINISTER] = { "A", "A", "A", "A", "A" },
        [ACTION_VISIT] = { "VWUROMNJAG", "VWUROMNJAG", "VWUROMNJAG", "VWUROMNJAG", "VWUROMNJAG" },
        [ACTION_WORK] = { "WA", "WA", "WA", "WA", "WA" },
        [ACTION_TAKE_PART] = { "UROMNJAG", "UROMNJAG", "UROMNJAG", "UROMNJAG", "UROMNJAG" },
        [ACTION_SEE_PROBLEM] = { "NJA", "ROMNJA", "ROMNJA", "UROMNJAG", "UROMNJAG" },
        [ACTION_SEE_CHALLENGES] = { "A", "A", "A", "A", "UROMNJAG" },
        [ACTION_SEE_SOURCE] = { "OMNJA", "OMNJA", "OMNJA", "OMNJA", "ROMNJA" },
        [ACTION_SEE_PRIVATE] = { "OMNJA", "OMNJA", "OMNJA", "OMNJA", "OMNJA" },
        [ACTION_CHALLENGE] = { "A", "A", "A", "A", "ROMA" },
        [ACTION_GRADE] = { "A", "A", "A", "AG", "AG" },
        [ACTION_PRACTISE] = { "NJA", "NJA", "NJA", "UROMNJAG", "UROMNJAG" },
        [ACTION_SEE_RESULT] = { "UROMNJAG", "UROMNJAG", "OMNJA", "OMNJA", "UROMNJAG" },
        [ACTION_WATCH] = { "ROMNJA", "ROMNJA", "ROMNJA", "ROMNJA", "UROMNJAG" },
        [ACTION_SEE_RANKING] = { "VUROMNJAG", "VUROMNJAG", "VUROMNJAG", "VUROMNJAG", "VUROMNJAG" },
        [ACTION_OBSERVE] = { "NJA", "NJA", "NJA", "NJA", "NJA" },
        [ACTION_JUDGE] = { "JA", "JA", "JA", "JA", "JA" },
        [ACTION_ORGANISE] = { "A", "A", "A", "A", "A" },
    };
    const char *letters = table[ACTION_VISIT][0];
    const Viewer viewers[] = { { ROLE_ANONYMOUS }, { ROLE_WORKER },  { ROLE_USER, 2 },
                               { ROLE_USER, 3 },   { ROLE_USER, 4 }, { ROLE_USER, 6 },
                               { ROLE_USER, 7 },   { ROLE_USER, 8 }, { ROLE_ADMIN, 1 },
                               { ROLE_GRADER, 5 } };
    g_autoptr(Calendar) calendar = one_contest();
    for (Action action = 0; action < G_N_ELEMENTS(table); action++) {
        for (int64_t second = 0; second < 5; second++) {
            for (size_t i = 0; i < G_N_ELEMENTS(viewers); i++) {
                Target target = {
                    calendar, "held", 4, letters[i] == 'R', "c", "own", second == 2 || second == 3
                };
                HOLDS(access_allows(viewers[i], action, target, second * 1000) ==
                          (strchr(table[action][second], letters[i]) != NULL),
                      "action %d, second %d, viewer %c", action, (int)second, letters[i]);
            }
        }
    }
    ck_assert(access_allows(viewers[2], ACTION_PRACTISE, (Target){ calendar, "open" }, 1000));
    ck_assert(!access_allows(viewers[4], G_N_ELEMENTS(table), (Target){ .owner = 4 }, 0));
}

UNIT(names_have_one_key_if_they_look_alike)
{
    const char *const *const alike[] = {
        NAMES("team one", "Team  One", "team\u2800one", "t\u0435am \u043ene", "team \u3164 one"),
        NAMES("zo\u00eb", "zoe\u0308", "zoe\u034f\u0308", "ZO\u00cb\ufe0f"),
        NAMES("zoe"),
        NAMES("teamone"),
        NAMES("민준"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(alike); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(alike); j++) {
            g_autofree char *first = user_name_key(alike[i][0]);
            for (const char *const *name = alike[j]; *name; name++) {
                g_autofree char *key = user_name_key(*name);
                HOLDS(user_name_is_fit(*name) && g_str_equal(first, key) == (i == j), "%s", *name);
            }
        }
    }
    ck_assert(!user_name_is_fit("\u3164") && !user_name_is_fit(".\ufe0f."));
}
