/* The rows of the table in command_contest.c, by the file that holds them. */
#pragma once

#include "judge/cmd/judge/contest_call.h"

#define REASON_FLAG                                                                                \
    {                                                                                              \
        "reason", "reason", FLAG_TEXT, "TEXT", "Say why, for the log"                              \
    }

/* contest_settings.c */
extern const RequestFlag SETTING_FLAGS[], SET_FLAGS[], VIRTUAL_FLAGS[];
Action contest_list, contest_create, contest_set, contest_start, contest_extend, contest_virtual;

/* contest_summary.c */
ActionView contest_view_list, contest_view_summary, contest_view_deleted, contest_view_virtual;

/* contest_import.c */
extern const RequestFlag IMPORT_FLAGS[];
Action contest_import;
ActionView contest_view_created;

/* contest_export.c */
extern const RequestFlag EXPORT_FLAGS[];
Action contest_export;
ActionView contest_view_exported;

/* contest_people.c */
extern const RequestFlag ADD_FLAGS[], TEAM_FLAGS[];
Action contest_add, contest_remove, contest_team;
ActionView contest_view_added, contest_view_removed, contest_view_people, contest_view_team;

/* contest_rulings.c */
extern const RequestFlag ENTRY_FLAGS[], IGNORE_FLAGS[], OVERRIDE_FLAGS[];
Action contest_entries, contest_ignore, contest_override;
ActionView contest_view_entries, contest_view_ruling, contest_view_log;

/* contest_rankings.c */
extern const RequestFlag SCOREBOARD_FLAGS[], RESULTS_FLAGS[];
Action contest_scoreboard, contest_results;
ActionView contest_view_scoreboard;

/* contest_messages.c */
extern const RequestFlag QUESTIONS_FLAGS[], ASK_FLAGS[], ANSWER_FLAGS[], ANNOUNCE_FLAGS[];
Action contest_questions, contest_ask, contest_announce, contest_answer;
ActionView contest_view_messages, contest_view_message;
