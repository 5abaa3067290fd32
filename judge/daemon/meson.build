daemon_sources = files(
  'backup.c',
  'cluster.c',
  'daemon.c',
  'data_folder.c',
  'listener.c',
  'main.c',
  'options.c',
)
