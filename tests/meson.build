executable(
  'simulate',
  'benchmark/simulate.c',
  dependencies: service_dep,
  build_by_default: get_option('tests'),
)

if not get_option('tests')
  subdir_done()
endif

subdir('fuzz')

test(
  'units',
  executable(
    'unit-tests',
    files(
      'unit/main.c',
      'unit/test_adapt.c',
      'unit/test_cache.c',
      'unit/test_compare.c',
      'unit/test_formats.c',
      'unit/test_ledger.c',
      'unit/test_manifest.c',
      'unit/test_samples.c',
      'unit/test_score.c',
      'unit/test_shrink.c',
      'unit/test_signature.c',
      'unit/test_service.c',
      'unit/test_text.c',
    ),
    c_args: '-DSEEDS_FOLDER="@0@"'.format(meson.current_source_dir() / 'fuzz/seeds'),
    dependencies: [fuzz_dep, service_dep, dependency('check')],
  ),
  timeout: 120,
)

executable('deny', 'tools/deny.c', dependencies: seccomp, override_options: 'b_sanitize=none')

# scripts/benchmark builds its own copy; this one is for the compiler's and the linter's checks.
executable('spawn', 'benchmark/spawn.c')
