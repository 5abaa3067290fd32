#include "judge/base/list.h"
#include "judge/service/db/rankings.h"
#include "judge/service/db/sql.h"
#include "judge/service/db/submissions.h"
#include "judge/service/db/users.h"
#include "tests/support/unit.h"

enum { MINUTE_MS = 60000, START_MS = 1000 * MINUTE_MS };

/* A database in memory, seen through one transaction. */
typedef struct {
    Database *database;
    Transaction *transaction;
} Fixture;

static void db_clear(Fixture *db)
{
    ck_assert(transaction_commit(&db->transaction, NULL));
    database_close(db->database);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fixture, db_clear)

static Fixture db_new(void)
{
    Fixture db = { database_open(":memory:", NULL) };
    db.transaction = transaction_begin(db.database, TRANSACTION_WRITE);
    users_set_admin(db.transaction, "token");
    for (const char *const *name = NAMES("a", "b", "c"); *name; name++)
        g_free(users_add(db.transaction, *name));
    return db;
}

static int64_t submit(Fixture db, const char *user, const char *problem)
{
    g_autoptr(GBytes) source = g_bytes_new_static("", 0);
    return submissions_add(db.transaction, users_find(db.transaction, user), problem, "c", source);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(QueueEntry, queue_entry_free)

static QueueEntry *first_job(Fixture db, JobFilter filter)
{
    g_autoptr(GPtrArray) entries = jobs_next(db.transaction, filter, 1);
    return entries->len ? g_ptr_array_steal_index(entries, 0) : NULL;
}

static QueueEntry *lease_next(Fixture db)
{
    QueueEntry *entry = first_job(db, (JobFilter){ 0 });
    ck_assert(!entry || jobs_take(db.transaction, entry));
    return entry;
}

static int64_t serve(Fixture db)
{
    g_autoptr(QueueEntry) lease = lease_next(db);
    ck_assert(jobs_finish(db.transaction, lease->lease));
    return lease->submission;
}

UNIT(users_take_turns_and_rejudging_comes_last)
{
    g_auto(Fixture) db = db_new();
    int64_t old = submit(db, "c", "p");
    ck_assert_int_eq(serve(db), old);
    jobs_add(db.transaction, (QueueEntry){ JOB_REJUDGE, "p", ADMIN_ID, old });
    int64_t flood = submit(db, "a", "p");
    for (int i = 1; i < 100; i++)
        submit(db, "a", "p");
    for (int i = 0; i < 10; i++)
        ck_assert_int_eq(serve(db), flood + i);
    int64_t late = submit(db, "b", "p");
    submit(db, "b", "p");
    const int64_t order[] = { flood + 10, late, flood + 11, late + 1 };
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++)
        ck_assert_int_eq(serve(db), order[i]);
    for (int i = 12; i < 100; i++)
        ck_assert_int_eq(serve(db), flood + i);
    ck_assert_int_eq(serve(db), old);
}

UNIT(a_job_that_nobody_takes_gives_no_user_a_head_start)
{
    g_auto(Fixture) db = db_new();
    g_autoptr(GBytes) source = g_bytes_new_static("", 0);
    JobFilter c = { (GStrv)NAMES("c") };
    submissions_add(db.transaction, users_find(db.transaction, "b"), "p", "java", source);
    g_autoptr(GString) order = g_string_new(NULL);
    for (int i = 0; i < 10; i++)
        submit(db, "a", "a");
    for (int i = 0; i < 11; i++) {
        for (int more = 0; i == 5 && more < 3; more++)
            submit(db, "b", "b");
        g_autoptr(QueueEntry) lease = first_job(db, c);
        ck_assert(jobs_take(db.transaction, lease) && jobs_finish(db.transaction, lease->lease));
        g_string_append(order, lease->problem);
    }
    ck_assert_str_eq(order->str, "aaaaaababab");
}

UNIT(users_who_always_have_one_job_waiting_starve_nobody)
{
    g_auto(Fixture) db = db_new();
    for (int i = 0; i < 10; i++)
        submit(db, "a", "a");
    submit(db, "b", "b");
    submit(db, "c", "c");
    g_autoptr(GString) order = g_string_new(NULL);
    for (int i = 0; i < 9; i++) {
        g_autoptr(QueueEntry) lease = lease_next(db);
        ck_assert(jobs_finish(db.transaction, lease->lease));
        g_string_append(order, lease->problem);
        if (*lease->problem != 'a')
            submit(db, lease->problem, lease->problem);
    }
    ck_assert_str_eq(order->str, "abcabcabc");
}

UNIT(a_taker_gets_the_first_job_whose_languages_it_has)
{
    g_auto(Fixture) db = db_new();
    JobFilter c = { (GStrv)NAMES("c") };
    JobFilter both = { (GStrv)NAMES("python", "c") };
    int64_t checked = submit(db, "a", "checked");
    int64_t plain = submit(db, "a", "plain");
    g_autoptr(QueueEntry) outdated = first_job(db, c);
    ck_assert_int_eq(outdated->submission, checked);
    jobs_add_language(db.transaction, "checked", "python", NULL, NULL);
    jobs_add_language(db.transaction, "checked", "go", "challenge", NULL);
    jobs_update_needs(db.transaction, "checked");
    ck_assert(!jobs_take(db.transaction, outdated));

    g_autoptr(QueueEntry) for_c = first_job(db, c);
    g_autoptr(QueueEntry) for_both = first_job(db, both);
    ck_assert_int_eq(for_c->submission, plain);
    ck_assert_int_eq(for_both->submission, checked);
    g_autoptr(GArray) offered = g_array_new(false, false, sizeof(int64_t));
    g_array_append_vals(offered, &(int64_t){ queue_entry_subject(for_c) }, 1);
    ck_assert_ptr_null(first_job(db, (JobFilter){ c.languages, offered }));
    ck_assert_ptr_null(first_job(db, (JobFilter){ c.languages, NULL, (GStrv)NAMES("plain") }));
    ck_assert(jobs_take(db.transaction, for_both));
    ck_assert(!jobs_take(db.transaction, for_both));
}

UNIT(only_the_newest_lease_ends_a_job)
{
    g_auto(Fixture) db = db_new();
    int64_t id = submit(db, "a", "p");
    jobs_add(db.transaction, (QueueEntry){ JOB_REJUDGE, "p", ADMIN_ID, id });
    g_autoptr(QueueEntry) lost = lease_next(db);
    ck_assert_ptr_null(lease_next(db));
    jobs_recover(db.transaction);
    g_autoptr(QueueEntry) held = lease_next(db);
    ck_assert_int_eq(held->lease.job, lost->lease.job);
    jobs_give_back(db.transaction, lost->lease, true);
    ck_assert(!jobs_finish(db.transaction, lost->lease));
    ck_assert(jobs_finish(db.transaction, held->lease));
    ck_assert(!jobs_finish(db.transaction, held->lease));
}

UNIT(standings_follow_the_icpc_and_count_only_what_came_in_time)
{
    static const struct {
        const char *user, *problem, *verdict;
        int minute, score;
    } entries[] = {
        { "admin", "p", "AC", 1, 100 }, { "a", "p", "AC", -1, 100 }, { "a", "p", "WA", 2, 0 },
        { "a", "p", "CE", 3, 0 },       { "a", "p", "JE", 4, 0 },    { "a", "p", "AC", 10, 100 },
        { "a", "p", "WA", 11, 0 },      { "a", "p", "AC", 12, 100 }, { "a", "q", "TLE", 13, 0 },
        { "b", "p", "AC", 29, 100 },    { "b", "x", "AC", 30, 100 }, { "b", "q", "AC", 60, 100 },
        { "c", "q", "WA", 40, 30 },     { "c", "q", "WA", 50, 60 },  { "c", "p", "AC", 59, 100 },
    };
    g_auto(Fixture) db = db_new();
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++) {
        int64_t id = submit(db, entries[i].user, entries[i].problem);
        g_autoptr(Report) report = report_new(NULL, NULL);
        report->verdict = verdict_from_name(entries[i].verdict);
        report->score = entries[i].score;
        submissions_record(db.transaction, serve(db), JOB_SUBMISSION, report);
        sql_run(db.transaction, "UPDATE submissions SET submitted_at = ? WHERE id = ?",
                INTEGER(START_MS + entries[i].minute * MINUTE_MS), INTEGER(id));
    }
    const Timeline round = { START_MS, NEVER, START_MS + 60 * MINUTE_MS, NEVER };
    g_autoptr(Scoreboard) board = scoreboard_new(&RULE_CLASSIC, NULL, (GStrv)NAMES("p", "q"));
    ck_assert(rankings_update(db.transaction, board, -1, &round));
    g_autoptr(GString) table = g_string_new(NULL);
    const GPtrArray *rows = scoreboard_rank(board);
    FOR_EACH (const ScoreRow *, row, rows)
        g_string_append_printf(table, "%s %g %d; ", row->user, row->total.score,
                               (int)row->total.penalty_minutes);
    ck_assert_str_eq(table->str, "c 160 129; b 100 29; a 100 30; ");
}
