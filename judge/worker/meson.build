worker_sources = files(
  'mirror.c',
  'pulse.c',
  'shift.c',
  'survey.c',
  'task.c',
  'uplink.c',
  'vigil.c',
  'worker.c',
)
