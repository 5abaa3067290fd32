queue_sources = files(
  'database.c',
  'events.c',
  'idempotency.c',
  'jobs.c',
  'problems.c',
  'sql.c',
  'submissions.c',
  'users.c',
)
queue_needs = [dependency('sqlite3', version: '>=3.38')]
