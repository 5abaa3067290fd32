formats_sources = files(
  'companion.c',
  'complete.c',
  'convert.c',
  'draft.c',
  'export_kattis.c',
  'importers.c',
  'kattis.c',
  'kattis_reading.c',
  'kattis_scores.c',
  'kattis_submissions.c',
  'kattis_tests.c',
  'kattis_validators.c',
  'library_checker.c',
  'markup.c',
  'markup_xml.c',
  'markup_yaml.c',
  'native.c',
  'package.c',
  'plain.c',
  'polygon.c',
  'programs.c',
  'staging.c',
)

formats_needs = [engine_dep, dependency('yaml-0.1'), dependency('expat')]
formats_dep = declare_dependency(
  link_with: static_library('formats', formats_sources, dependencies: formats_needs),
  dependencies: formats_needs,
)
