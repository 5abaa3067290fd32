/* One function for each row of the table in routes.c, and what they share. */
#pragma once

#include "judge/service/db/problems.h"
#include "judge/service/db/submissions.h"
#include "judge/service/http/request.h"

Handler get_problems, get_problem, get_problem_file;
Handler post_submission, get_submission, get_submissions, get_source;
Handler post_challenge, get_challenge, get_challenges;
Handler get_challenge_tests, get_challenge_test, delete_challenge_test;
Handler post_rejudge, get_rejudge, get_rejudges;
Handler get_leaderboard, get_standings;
Handler post_users, get_users, delete_user, post_credentials, post_session, delete_session;
Handler get_contests, post_contest, get_contest, patch_contest, delete_contest;
Handler post_freeze, post_thaw, post_finalize, post_virtual, delete_virtual;
Handler get_people, post_people, delete_person, patch_team, post_ruling, get_log;
Handler get_scoreboard, get_results, get_clarifications, post_clarification;
Handler get_export, get_sources, get_team_submission;
Handler icpc_get_version, icpc_get_contests, icpc_get_contest, icpc_patch_contest;
Handler icpc_get_access, icpc_get_account, icpc_get_state, icpc_get_feed, icpc_get_files;
Handler icpc_get_scoreboard, icpc_get_awards, icpc_get_collection, icpc_get_object;
Handler icpc_post_submission, icpc_post_clarification;
Handler get_session, get_events, get_queue, get_health, get_metrics;
Handler get_workers, get_worker_setup, post_worker, delete_worker;
Handler post_beat, post_claim, post_bulk_claim, post_result, get_file;
Handler post_run;
Handler post_grade, post_run_code, get_ping;
Handler post_judge0_submission, post_judge0_batch, get_judge0_submission, get_judge0_batch;
Handler get_judge0_languages, get_judge0_language, get_judge0_statuses;
Handler get_judge0_about, get_judge0_config, post_judge0_authenticate;
Handler get_page, get_static, get_openapi;

extern const Manners JUDGE0_MANNERS, RUN_CODE_MANNERS, ICPC_MANNERS;

/* Whether it asks for no more than the specification's own check expects. */
bool icpc_is_strict(const Request *request);

/* 201, with the object and where it is. False for NULL. */
bool icpc_reply_made(Request *request, const char *type, json_t *shown);

/* False for a secondary language that no machine has. */
bool is_worth_listing(const Service *service, const Language *language);

/* A problem that the viewer may see; a 404 suggests the nearest slug. */
bool find_problem(Request *request, const char *slug, ProblemFacts *facts, GError **error);

/* A problem that has a good revision or is still loading, else a 404 or a 409. Before it refuses,
 * and always if `reread`, it looks at the workspace again; see request_move_to(). */
bool find_judgeable(Request *request, const char *slug, bool reread, GError **error);

/* The contests' problems that the viewer may not see yet. NULL if there are none. */
GStrv hidden_problems(const Request *request);

/* A submission that the viewer may know of, else a 404. */
bool find_submission(Request *request, Transaction *transaction, int64_t id, SubmissionFacts *facts,
                     GError **error);
Target target_of_submission(const SubmissionFacts *facts);

/* Fails unless the daemon takes programs in this language. */
bool check_offered(const Request *request, const Language *language, GError **error);

/* Fails with 429 if the user has too much waiting already. */
bool check_room_in_queue(const Request *request, Transaction *transaction, GError **error);

/* Sets the "waiting_reason" of `thing` to why nobody can take one of the jobs with these needs, or
 * to null. Takes over the list. */
void explain_waiting(const Request *request, GPtrArray *needs, json_t *thing);
