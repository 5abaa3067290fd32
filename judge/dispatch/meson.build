dispatch_sources = files(
  'catalog.c',
  'challenge_files.c',
  'crew.c',
  'dispatch.c',
  'errand.c',
  'fleet.c',
  'publisher.c',
  'roster.c',
)
