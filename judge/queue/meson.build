queue_sources = files(
  'challenges.c',
  'database.c',
  'events.c',
  'idempotency.c',
  'jobs.c',
  'problems.c',
  'rankings.c',
  'rejudges.c',
  'sql.c',
  'submissions.c',
  'users.c',
)
queue_needs = [dependency('sqlite3', version: '>=3.38')]
