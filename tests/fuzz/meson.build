fuzz_needs = [batch_dep, packages_dep, authoring_dep, service_dep]
fuzz_dep = declare_dependency(
  link_with: static_library(
    'targets',
    files(
      'bulk.c',
      'bundle.c',
      'contest.c',
      'document.c',
      'message.c',
      'parsers.c',
      'source.c',
      'targets.c',
      'text.c',
    ),
    dependencies: fuzz_needs,
  ),
  dependencies: [fuzz_needs, markup_dep],
)

# scripts/fuzz builds these, with clang.
foreach target : [
  'bulk',
  'bundle',
  'cms',
  'companion',
  'compare',
  'contest',
  'dmoj',
  'document',
  'hydro',
  'kattis',
  'library_checker',
  'manifest',
  'message',
  'plain',
  'polygon',
  'source',
  'text',
  'tps',
  'uoj',
]
  executable(
    'fuzz-' + target,
    'main.c',
    c_args: '-DFUZZ_TARGET=fuzz_' + target,
    link_args: '-fsanitize=fuzzer',
    dependencies: fuzz_dep,
    build_by_default: false,
  )
endforeach
