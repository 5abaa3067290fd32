#include "judge/service/db/rankings.h"

#include "judge/contest/judgement_types.h"
#include "judge/service/db/sql.h"
#include "judge/service/db/users.h"

#define LEADERBOARD(measure)                                                                       \
    "SELECT row_number() OVER (ORDER BY s." measure ", s.id) AS rank, u.name AS user,"             \
    " s.id AS submission, language, time_ms, source_bytes,"                                        \
    " submitted_at AS 'submitted_at:time', stale AS 'stale:bool'"                                  \
    " FROM users u CROSS JOIN submission_states s ON s.id = (SELECT id FROM submissions"           \
    " WHERE problem = ? AND user = u.id AND solved AND NOT frozen AND NOT ignored"                 \
    " AND coalesce(contest, '') NOT IN (SELECT value FROM json_each(?)) ORDER BY " measure         \
    ", id LIMIT 1)"                                                                                \
    " ORDER BY rank"

json_t *rankings_leaderboard(Transaction *transaction, const char *problem, bool by_bytes,
                             char *const *left_out)
{
    return sql_rows(transaction, by_bytes ? LEADERBOARD("source_bytes") : LEADERBOARD("time_ms"),
                    TEXT(problem), TEXTS(left_out));
}

/* A frozen result is pending, and an ignored one is like JE, which costs nothing. */
#define SELECT_TRIES                                                                               \
    "SELECT name, problem, s.id, submitted_at, iif(frozen OR ignored, 0, score),"                  \
    " iif(frozen OR ignored, NULL, verdict), solved AND NOT (frozen OR ignored), NOT ignored AND"  \
    " (frozen OR EXISTS (SELECT 1 FROM jobs WHERE submission = s.id AND kind = 'submission'))"     \
    " FROM submissions s CROSS JOIN users u ON u.id = user"                                        \
    " WHERE (NOT ?2 OR user != ?3 AND NOT judge) AND"

bool rankings_update(Transaction *transaction, Scoreboard *board, int64_t since_event,
                     const Timeline *round)
{
    bool changed = false;
    FOR_EACH_ROW (row, transaction,
                  since_event < 0 ? SELECT_TRIES " s.id > ?1 ORDER BY s.id"
                                  : SELECT_TRIES " s.id IN (SELECT data ->> 'id' FROM events"
                                                 " WHERE id > ?1 AND name = 'submission')",
                  INTEGER(since_event), INTEGER(round != NULL), INTEGER(ADMIN_ID)) {
        int64_t at_ms = row_integer(row, 3);
        if (round && timeline_phase(*round, 0, at_ms) != PHASE_RUNNING)
            continue;
        Try try = { .id = row_integer(row, 2),
                    .at_ms = round ? at_ms - round->start_ms : 0,
                    .score = row_real(row, 4),
                    .penalty = verdict_has_penalty(verdict_from_name(row_text(row, 5))),
                    .solved = row_integer(row, 6),
                    .pending = row_integer(row, 7) };
        changed |= scoreboard_record(board, row_text(row, 0), row_text(row, 1), try);
    }
    return changed;
}
