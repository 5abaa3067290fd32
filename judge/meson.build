resource_files = files(
  'languages/c.json',
  'languages/cpp.json',
  'languages/go.json',
  'languages/java.json',
  'languages/javascript.json',
  'languages/pypy.json',
  'languages/python.json',
  'languages/rust.json',
  'resources/judge.h',
)

resources = custom_target(
  input: resource_files,
  output: 'resources.c',
  command: [python, files('../scripts/embed.py'), '@OUTPUT@', '@CURRENT_SOURCE_DIR@', '@INPUT@'],
)

engine_sources = files(
  'adapt/adapt.c',
  'adapt/java.c',
  'adapt/lexer.c',
  'adapt/outline.c',
  'adapt/outline_braces.c',
  'adapt/outline_indents.c',
  'base/content.c',
  'base/digest.c',
  'base/document.c',
  'base/error.c',
  'base/file.c',
  'base/installation.c',
  'base/resource.c',
  'base/spool.c',
  'base/text.c',
  'base/tidy.c',
  'build/compiler.c',
  'build/program.c',
  'check/assessment.c',
  'check/compare.c',
  'check/excerpt.c',
  'check/interaction.c',
  'check/jury.c',
  'check/number.c',
  'check/panel.c',
  'check/scan.c',
  'grade/grade.c',
  'grade/score.c',
  'grade/trial.c',
  'model/cases.c',
  'model/description.c',
  'model/language.c',
  'model/manifest.c',
  'model/problem.c',
  'model/report.c',
  'model/revision.c',
  'model/source.c',
  'model/verdict.c',
  'model/workspace.c',
  'run/command.c',
  'run/engine.c',
  'run/execution.c',
  'run/outcome.c',
  'run/slot.c',
  'run/toolchain.c',
  'store/bundle.c',
  'store/cache.c',
  'tools/doctor.c',
  'tools/verify.c',
)

engine_needs = [glib, jansson, sodium, maths, sandbox_dep]
engine_dep = declare_dependency(
  link_with: static_library(
    'engine',
    engine_sources,
    resources,
    include_directories: root_include,
    dependencies: engine_needs,
  ),
  include_directories: root_include,
  dependencies: engine_needs,
)

# Every program is built in this folder, where each finds its companions beside it.
executable(
  'judge',
  files(
    'cli/command_browse.c',
    'cli/command_compare.c',
    'cli/command_doctor.c',
    'cli/command_run.c',
    'cli/command_verify.c',
    'cli/invocation.c',
    'cli/main.c',
    'cli/report_view.c',
    'cli/terminal.c',
  ),
  dependencies: engine_dep,
  install: true,
)

# ASan's own memory would be billed to every program that the helper starts.
executable(
  'judge-sandbox',
  helper_sources,
  include_directories: root_include,
  dependencies: seccomp,
  link_args: '-Wl,-z,now',
  override_options: 'b_sanitize=none',
  c_args: get_option('b_sanitize').contains('undefined') ? [
    '-fsanitize=undefined',
    '-fsanitize-undefined-trap-on-error',
  ] : [],
  install: true,
  install_dir: private_folder,
)
