#include "judge/base/fields.h"
#include "judge/contest/awards.h"
#include "judge/contest/results.h"
#include "judge/contest/times.h"
#include "tests/support/unit.h"

#define ASSERT_TEXT(made, expected)                                                                \
    do {                                                                                           \
        g_autofree char *made_text = (made);                                                       \
        ck_assert_str_eq(made_text, expected);                                                     \
    } while (0)

/* JSON with ` for ". */
G_GNUC_PRINTF(1, 2) static json_t *parse(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_t *value = json_loads(g_strdelimit(text, "`", '"'), 0, NULL);
    HOLDS(value, "%s", text);
    return value;
}

static void apply(Board *board, const char *type, json_t *object)
{
    board_apply(board, type, document_string_at(object, "id"), object);
    json_decref(object);
}

/* 100 minutes, the last 20 frozen; problems p and q; teams a to d, of which b and c are in g. */
static Board *board_with(const char *settings)
{
    g_autoptr(json_t) bundle = parse(
        "{`contest`: {`id`: `c`, `duration`: `1:40:00`, `scoreboard_freeze_duration`: `0:20:00`,"
        " `medals`: [1, 1, 0], %s}, `groups`: [{`id`: `g`, `name`: `North`}], `problems`: ["
        "{`id`: `q`, `label`: `B`, `ordinal`: 2, `max_score`: 100, `score_precision`: 0},"
        "{`id`: `p`, `label`: `A`, `ordinal`: 1, `max_score`: 100}], `teams`: ["
        "{`id`: `a`, `name`: `Zebra`}, {`id`: `b`, `name`: `\u00e9lan`, `group_ids`: [`g`]},"
        "{`id`: `c`, `name`: `Fox`, `group_ids`: [`g`]}, {`id`: `d`, `name`: `ant`}]}",
        settings);
    return board_of_bundle(bundle, NULL);
}

/* Each line is "ID TEAM PROBLEM TIME VERDICT", and perhaps more members of the judgement. */
static void submit(Board *board, const char *const *lines)
{
    for (; *lines; lines++) {
        g_auto(GStrv) word = g_strsplit(*lines, " ", 6);
        apply(board, "submissions",
              parse("{`id`: `%s`, `team_id`: `%s`, `problem_id`: `%s`, `contest_time`: `%s`}",
                    word[0], word[1], word[2], word[3]));
        apply(board, "judgements",
              parse("{`id`: `%s`, `submission_id`: `%s`, `end_contest_time`: `2:00:00`,"
                    " `judgement_type_id`: `%s`%s%s}",
                    word[0], word[0], word[4], word[5] ? "," : "", word[5] ? word[5] : ""));
    }
}

static char *text_of(GBytes *bytes)
{
    char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_bytes_unref(bytes);
    return text;
}

static char *line_of(json_t *value)
{
    char *text = document_line(value);
    json_decref(value);
    return g_strdelimit(text, "\"", '`');
}

/* "RANK TEAM POINTS/TIME", and for each cell "PROBLEM:JUDGED+PENDING@MINUTE", with * if first. */
static char *summary_of(GBytes *bytes)
{
    g_autofree char *json = text_of(bytes);
    g_autoptr(json_t) rows = json_loads(json, 0, NULL);
    GString *text = g_string_new(NULL);
    FOR_EACH_ITEM (row, rows) {
        const json_t *total = json_object_get(row, "score");
        g_string_append_printf(text, "%s%g %s %g/%g", row_index ? "; " : "",
                               document_number_at(row, "rank"), document_string_at(row, "team_id"),
                               document_number_at(total, "num_solved") +
                                   document_number_at(total, "score"),
                               document_number_at(total, "total_time"));
        FOR_EACH_ITEM (cell, json_object_get(row, "problems")) {
            g_string_append_printf(text, " %s:%g+%g", document_string_at(cell, "problem_id"),
                                   document_number_at(cell, "num_judged"),
                                   document_number_at(cell, "num_pending"));
            if (json_object_get(cell, "time"))
                g_string_append_printf(text, "@%g", document_number_at(cell, "time"));
            g_string_append(text, document_flag_at(cell, "first") ? "*" : "");
        }
    }
    return g_string_free(text, false);
}

static char *summary(Board *board, bool frozen)
{
    return summary_of(board_rows(board, (BoardView){ frozen, .extended = true }));
}

UNIT(the_icpc_rule_counts_what_the_requirements_say)
{
    g_autoptr(Board) board = board_with("`penalty_time`: 10");
    ASSERT_TEXT(summary(board, false), "1 d 0/0; 1 b 0/0; 1 c 0/0; 1 a 0/0");
    submit(board, NAMES("1 a p 0:20:59.999 AC", "2 a p 0:05:00 WA", "3 a p 0:06:00 CE",
                        "4 a p 0:21:00 WA", "5 b p 0:30:00 AC", "6 c p 0:30:59 AC",
                        "7 d p -0:00:00.001 AC", "8 d q 1:40:00 AC", "9 d p 0:10:00 JE"));
    ASSERT_TEXT(summary(board, false),
                "1 a 1/30 p:2+0@20; 2 b 1/30 p:1+0@30; 2 c 1/30 p:1+0@30; 4 d 0/0 p:0+1");
    const char *example = NULL;
    ck_assert(board_pending(board, &example) == 1 && g_str_equal(example, "9"));
    ASSERT_TEXT(summary_of(board_rows(board, (BoardView){ .group_id = "g", .max_rows = 1 })),
                "1 b 1/30 p:1+0@30 q:0+0");

    apply(board, "submissions",
          parse("{`id`: `9`, `team_id`: `d`, `problem_id`: `p`, `valid`: false}"));
    apply(board, "teams", parse("{`id`: `d`, `name`: `ant`, `extra_time`: `0:00:00.001`}"));
    apply(board, "teams", parse("{`id`: `c`, `name`: `Fox`, `penalty_minutes`: -31}"));
    apply(board, "judgement-types", parse("{`id`: `CE`, `penalty`: true, `solved`: false}"));
    ASSERT_TEXT(summary(board, false), "1 c 1/0 p:1+0@30; 2 b 1/30 p:1+0@30; 3 a 1/40 p:3+0@20*; "
                                       "4 d 1/100 q:1+0@100*");

    /* Only a later, finished and valid judgement replaces a verdict. */
    apply(board, "teams", parse("{`id`: `a`, `name`: `Zebra`, `disqualified`: true}"));
    board_apply(board, "teams", "d", NULL);
    const char *const changes[][2] = {
        { "`end_contest_time`: `1:00:00`, `judgement_type_id`: `WA`", "1/30 p:1+0@30*" },
        { "`start_contest_time`: `3:00:00`", "1/30 p:1+0@30*" },
        { "`end_contest_time`: `3:00:00`, `judgement_type_id`: `WA`", "0/0 p:1+0" },
        { "`end_contest_time`: `3:00:00`, `judgement_type_id`: `WA`, `valid`: false",
          "1/30 p:1+0@30*" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        apply(board, "judgements", parse("{`id`: `x`, `submission_id`: `5`, %s}", changes[i][0]));
        g_autofree char *expected =
            g_strdup_printf("1 c 1/0 p:1+0@30%s; 2 b %s", i == 2 ? "*" : "", changes[i][1]);
        ASSERT_TEXT(summary(board, false), expected);
    }
}

UNIT(a_frozen_board_shows_every_late_submission_as_pending)
{
    g_autoptr(Board) board = board_with("`awards`: [{`id`: `winner`, `team_ids`: [`d`]}]");
    submit(board, NAMES("1 a p 1:19:59.999 AC", "2 a p 1:30:00 WA", "3 b q 1:20:00 CE",
                        "4 b q 1:21:00 AC", "5 b q 1:22:00 WA", "6 b p 1:23:00 AC"));
    ASSERT_TEXT(summary(board, true), "1 a 1/79 p:1+0@79*; 2 d 0/0; 2 b 0/0 p:0+1 q:0+3; 2 c 0/0");
    ASSERT_TEXT(
        g_strdelimit(text_of(board_rows(board, (BoardView){ true, .max_rows = 1 })), "\"", '`'),
        "[{`rank`:1,`team_id`:`a`,`score`:{`num_solved`:1,`total_time`:79,`time`:79},`problems`:["
        "{`problem_id`:`p`,`num_judged`:1,`num_pending`:0,`solved`:true,`time`:79},"
        "{`problem_id`:`q`,`num_judged`:0,`num_pending`:0,`solved`:false}]}]");
    g_autoptr(json_t) own = board_row_of(board, "b", true);
    ck_assert_int_eq(document_integer_at(own, "rank"), 2);
    ASSERT_TEXT(line_of(json_incref(json_array_get(json_object_get(own, "problems"), 1))),
                "{`problem_id`:`q`,`num_judged`:1,`num_pending`:0,`solved`:true,`time`:81,"
                "`subtasks`:[]}");
    for (int frozen = 0; frozen < 2; frozen++) {
        g_autoptr(json_t) awards = awards_of(board, frozen);
        json_t *holders = json_object();
        FOR_EACH_ITEM (award, awards)
            json_object_set(holders, document_string_at(award, "id"),
                            json_object_get(award, "team_ids"));
        ASSERT_TEXT(line_of(holders),
                    frozen ? "{`winner`:[`a`],`gold-medal`:[`a`],`silver-medal`:[],"
                             "`first-to-solve-p`:[`a`],`first-to-solve-q`:[],`group-winner-g`:[]}"
                           : "{`winner`:[`d`],`gold-medal`:[`b`],`silver-medal`:[`a`],"
                             "`first-to-solve-p`:[`a`],`first-to-solve-q`:[`b`],"
                             "`group-winner-g`:[`b`]}");
    }
    g_autoptr(json_t) tries =
        parse("[{`problem_id`: `p`, `contest_time`: `0:01:00`, `judgement_type_id`: `AC`},"
              " {`problem_id`: `q`, `contest_time`: `1:20:10`}]");
    ASSERT_TEXT(summary_of(board_virtual_rows(board, 81 * MINUTE_MS - 1, true, "Me", tries)),
                "1 virtual 1/1 p:1+0@1* q:0+1; 2 a 1/79 p:1+0@79; 3 d 0/0; 3 b 0/0 q:0+1; 3 c 0/0");
}

UNIT(the_rules_with_scores_differ_as_they_should)
{
    const char *const expected[][3] = {
        { "`rule`: `ioi`",
          "1 b 100/0 p:1+0@5 q:1+0@6; 1 a 100/0 p:3+0@20*; 3 c 80/0 p:2+0@2; "
          "4 d 0/0 q:1+0",
          "[30,70]" },
        { "`rule`: `ioi-2013`",
          "1 b 100/0 p:1+0@5 q:1+0@6; 2 c 80/0 p:2+0@2; 3 a 70/0 p:3+0@20; "
          "4 d 0/0 q:1+0",
          "[0,70]" },
        { "`rule`: `classic`",
          "1 b 99.604/11 p:1+0@5 q:1+0@6; 2 c 80/22 p:2+0@2; "
          "3 a 70/40 p:3+0@20; 4 d 0.4/1 q:1+0@1",
          "[0,70]" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        g_autoptr(Board) board = board_with(expected[i][0]);
        submit(board, NAMES("1 a p 0:10:00 AC `score`: 30, `subtasks`: [30, 0]",
                            "2 a p 0:15:00 CE `score`: 0",
                            "3 a p 0:20:00 WA `score`: 70, `subtasks`: [0, 70]",
                            "4 a p 0:25:00 WA `score`: 70, `subtasks`: [0, 70]",
                            "5 b p 0:05:00 WA `score`: 50.004", "6 b q 0:06:00 WA `score`: 49.6",
                            "7 c p 0:01:00 WA `score`: 70, `subtasks`: [0, 70]",
                            "8 c p 0:02:00 WA `score`: 80", "9 d q 0:01:00 WA `score`: 0.4"));
        ASSERT_TEXT(summary(board, false), expected[i][1]);
        g_autoptr(json_t) own = board_row_of(board, "a", false);
        const json_t *cell = json_array_get(json_object_get(own, "problems"), 0);
        ASSERT_TEXT(document_line(json_object_get(cell, "subtasks")), expected[i][2]);
    }
}

UNIT(results_keep_names_as_text_and_award_ids_stay_valid)
{
    g_autoptr(Board) board =
        board_with("`awards`: [{`id`: `group-winner-000000000000000000000000000000000001`}]");
    apply(board, "teams", parse("{`id`: `a`, `name`: ` =1+\\`2\\`\\n`, `icpc_id`: `77`}"));
    apply(board, "teams", parse("{`id`: `d`, `name`: `007`}"));
    apply(board, "teams", parse("{`id`: `e`, `name`: `3 bears`}"));
    submit(board, NAMES("1 a p 0:01:00 AC", "2 b p 0:02:00 AC", "3 c p 0:03:00 AC",
                        "4 d p 0:04:00 AC", "5 d q 0:05:00 WA"));
    ASSERT_TEXT(g_strdelimit(text_of(results_csv(board, false)), "\"", '`'),
                "\uFEFFrank,team_id,name,organization,groups,solved,total_time,pending,awards,"
                "`A tries`,`A minute`,`B tries`,`B minute`\r\n"
                "1,a,`' =1+``2`` `,``,``,1,1,0,`Winner, Gold medal, First to solve problem A`,"
                "1,1,0,\r\n"
                "2,b,`\u00e9lan`,``,`North`,1,2,0,`Silver medal, Winner of North`,1,2,0,\r\n"
                "3,c,`Fox`,``,`North`,1,3,0,``,1,3,0,\r\n"
                "4,d,`'007`,``,``,1,4,0,``,1,4,1,\r\n"
                "5,e,`3 bears`,``,``,0,0,0,``,0,,0,\r\n");
    ASSERT_TEXT(text_of(results_tsv(board, false)),
                "results\t1\n77\t1\tGold Medal\t1\t1\t1\t\nb\t2\tSilver Medal\t1\t2\t2\tNorth\n"
                "c\t3\tRanked\t1\t3\t3\t\nd\t3\tRanked\t1\t4\t4\t\ne\t\tHonorable\t0\t0\t0\t\n");
    apply(board, "groups", parse("{`id`: `%036d`, `name`: `One`}", 1));
    apply(board, "groups", parse("{`id`: `%036d`, `name`: `Two`}", 2));
    g_autoptr(json_t) awards = awards_of(board, false);
    ck_assert_uint_eq(json_array_size(awards), 8);
    FOR_EACH_ITEM (award, awards)
        ck_assert(contest_id_is_valid(document_string_at(award, "id")));
}

enum { SUBMISSIONS = 24 };

static const char *const RULES[] = { "`rule`: `icpc`", "`rule`: `ioi`", "`rule`: `ioi-2013`",
                                     "`rule`: `classic`" };

static int below(GRand *random, int limit)
{
    return g_rand_int_range(random, 0, limit);
}

static const char *rarely(GRand *random, const char *members)
{
    return below(random, 6) ? "" : members;
}

/* Each has its own time, since the order of application would settle a tie. From the 17th on,
 * they are frozen. */
static json_t *random_submission(GRand *random, int id)
{
    json_t *submission =
        parse("{`id`: `%d`, `team_id`: `%c`, `problem_id`: `%c`%s}", id, 'a' + below(random, 4),
              'p' + below(random, 2), rarely(random, ", `valid`: false"));
    json_object_set_new(submission, "contest_time", duration_to_json((int64_t)id * 5 * MINUTE_MS));
    return submission;
}

static json_t *random_judgement(GRand *random, int id)
{
    int first = 30 * below(random, 2);
    int second = 35 * below(random, 3);
    return parse("{`id`: `%d`, `submission_id`: `%d`, `judgement_type_id`: `%s`, `score`: %d,"
                 " `subtasks`: [%d, %d], `end_contest_time`: `2:00:0%d`%s}",
                 id, id % SUBMISSIONS, NAMES("AC", "AC", "WA", "CE", "JE")[below(random, 5)],
                 first + second, first, second, below(random, 2),
                 rarely(random, ", `valid`: false"));
}

static char *all_that_it_shows(Board *board, bool frozen)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new_null_terminated(0, g_free, true);
    for (int form = 0; form < 3; form++)
        g_ptr_array_add(
            parts, text_of(board_rows(board, (BoardView){ frozen, form == 2 ? "g" : NULL, form })));
    g_ptr_array_add(parts, line_of(awards_of(board, frozen)));
    g_ptr_array_add(parts, text_of(results_csv(board, frozen)));
    g_ptr_array_add(parts, text_of(results_tsv(board, frozen)));
    g_ptr_array_add(parts,
                    text_of(board_virtual_rows(board, (int64_t)90 * MINUTE_MS, frozen, "", NULL)));
    return g_strjoinv("\n", (char **)parts->pdata);
}

UNIT(a_contest_board_that_follows_objects_equals_a_fresh_one)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (size_t rule = 0; rule < G_N_ELEMENTS(RULES); rule++) {
        g_autoptr(Board) live = board_with(RULES[rule]);
        g_autoptr(json_t) latest = json_object(); /* "TYPE ID" -> the object, or null */
        for (int change = 0; change < 250; change++) {
            int kind = below(random, 10);
            const char *type = kind < 3   ? "submissions"
                               : kind < 8 ? "judgements"
                               : kind < 9 ? "teams"
                                          : "problems";
            g_autoptr(json_t) object =
                kind < 3   ? random_submission(random, below(random, SUBMISSIONS))
                : kind < 8 ? random_judgement(random, below(random, 2 * SUBMISSIONS))
                : kind < 9 ? parse("{`id`: `%c`, `name`: `%d`, `group_ids`: [`g`]%s%s}",
                                   'a' + below(random, 5), below(random, 3),
                                   rarely(random, ", `hidden`: true"),
                                   rarely(random, ", `extra_time`: `0:10:00`"))
                           : parse("{`id`: `%c`, `ordinal`: %d, `max_score`: 100}",
                                   'p' + below(random, 3), below(random, 3));
            json_t *data = below(random, 10) ? object : json_null();
            g_autofree char *key = g_strjoin(" ", type, document_string_at(object, "id"), NULL);
            json_object_set(latest, key, data);
            board_apply(live, type, document_string_at(object, "id"), data == object ? data : NULL);

            g_autoptr(Board) fresh = board_with(RULES[rule]);
            const char *name;
            json_object_foreach (latest, name, data) {
                g_auto(GStrv) words = g_strsplit(name, " ", 2);
                board_apply(fresh, words[0], words[1], data);
            }
            bool frozen = below(random, 2);
            g_autofree char *followed = all_that_it_shows(live, frozen);
            g_autofree char *made = all_that_it_shows(fresh, frozen);
            HOLDS(g_str_equal(followed, made), "rule %zu, change %d", rule, change);
        }
    }
}

UNIT(the_frozen_board_does_not_depend_on_frozen_verdicts)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    int differing = 0;
    for (size_t turn = 0; turn < 60; turn++) {
        g_autoptr(Board) board = board_with(RULES[turn % G_N_ELEMENTS(RULES)]);
        g_autoptr(Board) twin = board_with(RULES[turn % G_N_ELEMENTS(RULES)]);
        for (int id = 0; id < SUBMISSIONS; id++) {
            json_t *submission = random_submission(random, id);
            apply(board, "submissions", json_incref(submission));
            apply(twin, "submissions", submission);
            g_autoptr(GBytes) before = board_rows(board, (BoardView){ true });
            g_autoptr(json_t) judgement = random_judgement(random, id);
            bool frozen = id >= 16;
            apply(board, "judgements", json_incref(judgement));
            apply(twin, "judgements",
                  frozen ? random_judgement(random, id) : json_incref(judgement));
            g_autoptr(GBytes) after = board_rows(board, (BoardView){ true });
            HOLDS(!frozen || after == before, "a frozen verdict rebuilt the frozen board");
        }
        for (int frozen = 0; frozen < 2; frozen++) {
            g_autofree char *one = all_that_it_shows(board, frozen);
            g_autofree char *other = all_that_it_shows(twin, frozen);
            HOLDS(!frozen || g_str_equal(one, other), "turn %zu", turn);
            differing += !g_str_equal(one, other);
        }
    }
    ck_assert_int_gt(differing, 20);
}
