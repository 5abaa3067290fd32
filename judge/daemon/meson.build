daemon_sources = files(
  'catalog.c',
  'crew.c',
  'daemon.c',
  'data_folder.c',
  'dispatch.c',
  'edition.c',
  'inventory.c',
  'listener.c',
  'main.c',
  'snapshot.c',
  'work.c',
)
