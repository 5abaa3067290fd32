/* One function for each row of the table in main.c. */
#pragma once

#include "judge/cmd/judge/invocation.h"

ExitCode command_run(Invocation *invocation, GError **error);
ExitCode command_verify(Invocation *invocation, GError **error);
ExitCode command_try(Invocation *invocation, GError **error);
ExitCode command_regen(Invocation *invocation, GError **error);
ExitCode command_batch(Invocation *invocation, GError **error);
ExitCode command_bench(Invocation *invocation, GError **error);
ExitCode command_stress(Invocation *invocation, GError **error);
ExitCode command_new_problem(Invocation *invocation, GError **error);
ExitCode command_import(Invocation *invocation, GError **error);
ExitCode command_export(Invocation *invocation, GError **error);
ExitCode command_receive(Invocation *invocation, GError **error);
ExitCode command_compare(Invocation *invocation, GError **error);
ExitCode command_doctor(Invocation *invocation, GError **error);
ExitCode command_submit(Invocation *invocation, GError **error);
ExitCode command_status(Invocation *invocation, GError **error);
ExitCode command_rejudge(Invocation *invocation, GError **error);
ExitCode command_challenge(Invocation *invocation, GError **error);
ExitCode command_collect(Invocation *invocation, GError **error);
ExitCode command_leaderboard(Invocation *invocation, GError **error);
ExitCode command_standings(Invocation *invocation, GError **error);
ExitCode command_contest(Invocation *invocation, GError **error);
ExitCode command_scoreboard(Invocation *invocation, GError **error);
ExitCode command_user(Invocation *invocation, GError **error);
ExitCode command_list(Invocation *invocation, GError **error);
ExitCode command_show(Invocation *invocation, GError **error);
