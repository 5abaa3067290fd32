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

unit_sources = files(
  'authoring/test_samples.c',
  'authoring/test_shrink.c',
  'base/test_lock.c',
  'base/test_text.c',
  'bulk/test_items.c',
  'bulk/test_values.c',
  'contest/test_board.c',
  'contest/test_settings.c',
  'engine/test_adapt.c',
  'engine/test_cache.c',
  'engine/test_compare.c',
  'engine/test_lines.c',
  'engine/test_lock_file.c',
  'engine/test_manifest.c',
  'engine/test_preamble.c',
  'engine/test_score.c',
  'engine/test_signature.c',
  'packages/test_formats.c',
  'service/test_contest.c',
  'service/test_db.c',
  'service/test_http.c',
  'service/test_protocol.c',
  'support/unit.c',
)

test(
  'units',
  executable(
    'unit-tests',
    unit_sources,
    c_args: '-DSEEDS_FOLDER="@0@"'.format(meson.current_source_dir() / 'fuzz/seeds'),
    dependencies: [fuzz_dep, authoring_dep, service_dep, dependency('check')],
  ),
  timeout: 120,
)

executable('deny', 'support/deny.c', dependencies: seccomp, override_options: 'b_sanitize=none')

# scripts/benchmark builds its own copy; this one is for the compiler's and the linter's checks.
executable('spawn', 'benchmark/spawn.c')
