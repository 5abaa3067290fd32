#include "judge/base/fields.h"
#include "judge/contest/rule.h"
#include "judge/contest/times.h"
#include "tests/support/unit.h"

static int64_t read_text(bool (*read)(Node node, int64_t *ms, GError **error), const char *text)
{
    g_autoptr(json_t) value = json_string(text);
    int64_t ms = 0;
    return read((Node){ value }, &ms, NULL) ? ms : INT64_MIN;
}

UNIT(contest_times_and_durations_round_trip)
{
    for (const char *const *text = NAMES("1970-01-02T00:00:00Z", "1970-01-02 09:00+09:00",
                                         "1970-01-01T23:00:00.000-01", "1970-01-02t00:00Z");
         *text; text++)
        ck_assert_int_eq(read_text(time_read, *text), 24 * HOUR_MS);
    for (const char *const *text = NAMES("", "5", "5:00", "5:60:00", "5:00:00.", "123456789:00:00",
                                         "9999-12-31T23:00-05");
         *text; text++)
        HOLDS(read_text(duration_read, *text) == INT64_MIN &&
                  read_text(time_read, *text) == INT64_MIN,
              "%s", *text);
    ck_assert_int_eq(read_text(duration_read, "-0:01:02.5"), -62500);
    ck_assert_int_eq(read_text(duration_read, "100:00:00.0019"), 100 * HOUR_MS + 1);

    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 3000; i++) {
        int64_t time = (int64_t)g_rand_int(random) * 1000 + i;
        int64_t length = (int32_t)g_rand_int(random);
        g_autoptr(json_t) both =
            json_pack("{so so}", "time", document_time(time), "length", duration_to_json(length));
        HOLDS(time_at(both, "time") == time && duration_at(both, "length") == length, "%s",
              document_line(both));
        g_autoptr(GString) text = unit_random_text(
            random, NAMES("2030-01-31", "T", "14:00", ":07", ".", "5", "Z", "+09", "-", "한"), 5);
        HOLDS(read_text(time_read, text->str) == INT64_MIN || strstr(text->str, "2030"), "%s",
              text->str);
        HOLDS(read_text(duration_read, text->str) == INT64_MIN || strstr(text->str, ":07"), "%s",
              text->str);
    }
}

UNIT(a_contest_is_read_into_one_form_or_refused_with_the_key)
{
    static const char *const choices[][5] = {
        /* The key, three values to take, and one to refuse. */
        { "id", "\"a\"", "\"A_1.b-\"", "\"7\"", "\"a.\"" },
        { "name", "null", "\"\"", "\"Finals\"", "7" },
        { "start_time", "null", "\"2030-01-31T14:00+09\"", "\"2030-01-31 14:00\"", "\"soon\"" },
        { "duration", "\"5:00:00\"", "\"1:00:00.000\"", "\"99:00:00\"", "\"0:00:00\"" },
        { "scoreboard_freeze_duration", "null", "\"0:00:00\"", "\"1:00:00\"", "\"100:00:00\"" },
        { "scoreboard_type", "null", "\"pass-fail\"", "\"score\"", "\"points\"" },
        { "rule", "null", "\"ICPC\"", "\"classic\"", "\"golf\"" },
        { "feedback", "null", "\"tests\"", "\"verdict\"", "true" },
        { "scoreboard", "null", "true", "false", "\"no\"" },
        { "languages", "null", "[]", "[\"c\"]", "[\"c++\"]" },
        { "submission_interval", "null", "\"0:00:00\"", "\"0:01:00\"", "\"-0:01:00\"" },
        { "medals", "null", "[0,0,0]", "[1,2,3]", "[1,2]" },
        { "awards", "null", "[]", "[{\"id\":\"x\"}]", "[{\"id\":\"x\"},{\"id\":\"x\"}]" },
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (size_t turn = 0; turn < 600; turn++) {
        size_t wrong = turn % (2 * G_N_ELEMENTS(choices));
        g_autoptr(json_t) raw = json_pack("{si ss}", "logo", 1, "penalty_time", "0:07:00.000");
        for (size_t i = 0; i < G_N_ELEMENTS(choices); i++)
            json_object_set_new(
                raw, choices[i][0],
                json_loads(choices[i][i == wrong ? 4 : g_rand_int_range(random, 1, 4)],
                           JSON_DECODE_ANY, NULL));
        g_autoptr(GError) error = NULL;
        g_autoptr(Contest) contest = contest_read((Node){ raw }, &error);
        if (wrong < G_N_ELEMENTS(choices)) {
            HOLDS(!contest && g_str_has_prefix(error->message, choices[wrong][0]), "%s",
                  document_line(raw));
            continue;
        }
        HOLDS(contest, "%s", error->message);
        g_autoptr(Contest) again = contest_read((Node){ contest->document }, NULL);
        HOLDS(again && json_equal(again->document, contest->document) && *contest->name &&
                  node_object((Node){ contest->document }, CONTEST_KEYS, NULL) &&
                  contest->penalty_minutes == (contest->rule->scored ? 0 : 7),
              "%s", document_line(contest->document));
    }
}
