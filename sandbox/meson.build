sandbox_shared_sources = files('advice.c', 'optional_calls.c', 'support.c', 'wire.c')
sandbox_library = static_library(
  'judge-sandbox',
  sandbox_shared_sources + files('client.c'),
  include_directories: root_include,
  install: true,
)
sandbox_dep = declare_dependency(link_with: sandbox_library)

warm_sources = files('confine.c', 'support.c', 'warm/preload.c', 'wire.c')

helper_sources = sandbox_shared_sources + files(
  'confine.c',
  'helper/capture.c',
  'helper/filter.c',
  'helper/folder.c',
  'helper/host.c',
  'helper/landlock.c',
  'helper/launch.c',
  'helper/machine.c',
  'helper/main.c',
  'helper/mounts.c',
  'helper/proxy.c',
  'helper/room.c',
  'helper/supervise.c',
  'helper/usage.c',
  'helper/wall.c',
  'helper/zygote.c',
)
