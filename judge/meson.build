resource_files = files(
  'languages/c.json',
  'languages/cpp.json',
  'languages/go.json',
  'languages/java.json',
  'languages/javascript.json',
  'languages/pypy.json',
  'languages/python.json',
  'languages/rust.json',
  'resources/driver.cpp.in',
  'resources/driver.java.in',
  'resources/driver.py.in',
  'queue/schema/1.sql',
  'queue/schema/2.sql',
  'resources/bench.html',
  'resources/judge.h',
  'resources/kattis/input_validator.sh',
  'resources/kattis/output_validator.sh',
  'resources/new/generator.c',
  'resources/new/overflow.c',
  'resources/new/problem.json',
  'resources/new/reference.c',
  'resources/new/sample-1.ans',
  'resources/new/sample-1.in',
  'resources/new/statement.md',
  'resources/new/validator.c',
  'resources/scripts.json',
)

resources = custom_target(
  input: resource_files,
  output: 'resources.c',
  command: [python, files('../scripts/embed.py'), '@OUTPUT@', '@CURRENT_SOURCE_DIR@', '@INPUT@'],
)

engine_sources = files(
  'adapt/adapt.c',
  'adapt/conditionals.c',
  'adapt/cpp_namespace.c',
  'adapt/cut.c',
  'adapt/driver.c',
  'adapt/driver_cpp.c',
  'adapt/driver_java.c',
  'adapt/driver_python.c',
  'adapt/java.c',
  'adapt/lexer.c',
  'adapt/outline.c',
  'adapt/outline_braces.c',
  'adapt/outline_indents.c',
  'adapt/reach.c',
  'adapt/reading.c',
  'adapt/style.c',
  'base/beacon.c',
  'base/content.c',
  'base/digest.c',
  'base/document.c',
  'base/error.c',
  'base/fields.c',
  'base/file.c',
  'base/installation.c',
  'base/option.c',
  'base/resource.c',
  'base/spool.c',
  'base/text.c',
  'base/tidy.c',
  'bench/bench.c',
  'bench/findings.c',
  'bench/page.c',
  'bench/samples.c',
  'build/compiler.c',
  'build/header.c',
  'build/program.c',
  'check/assessment.c',
  'check/compare.c',
  'check/excerpt.c',
  'check/interaction.c',
  'check/jury.c',
  'check/number.c',
  'check/panel.c',
  'check/scan.c',
  'check/tokenwise.c',
  'grade/grade.c',
  'grade/score.c',
  'grade/trial.c',
  'model/cases.c',
  'model/description.c',
  'model/included.c',
  'model/language.c',
  'model/manifest.c',
  'model/problem.c',
  'model/report.c',
  'model/revision.c',
  'model/signature.c',
  'model/slug.c',
  'model/source.c',
  'model/verdict.c',
  'model/workspace.c',
  'prepare/changeset.c',
  'prepare/ledger.c',
  'prepare/regen.c',
  'prepare/remake.c',
  'prepare/validators.c',
  'prepare/workshop.c',
  'run/command.c',
  'run/engine.c',
  'run/execution.c',
  'run/outcome.c',
  'run/slot.c',
  'run/toolchain.c',
  'store/bundle.c',
  'store/cache.c',
  'tools/audit.c',
  'tools/bounds.c',
  'tools/doctor.c',
  'tools/expectation.c',
  'tools/junit.c',
  'tools/probe.c',
  'tools/scaffold.c',
  'tools/shrink.c',
  'tools/stress.c',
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

subdir('formats')

# Every program is built in this folder, where each finds its companions beside it.
judge_program = executable(
  'judge',
  files(
    'cli/client.c',
    'cli/command_bench.c',
    'cli/command_browse.c',
    'cli/command_challenge.c',
    'cli/command_collect.c',
    'cli/command_compare.c',
    'cli/command_doctor.c',
    'cli/command_import.c',
    'cli/command_new.c',
    'cli/command_rankings.c',
    'cli/command_regen.c',
    'cli/command_rejudge.c',
    'cli/command_run.c',
    'cli/command_stress.c',
    'cli/command_try.c',
    'cli/command_submit.c',
    'cli/command_user.c',
    'cli/command_verify.c',
    'cli/invocation.c',
    'cli/judging_flags.c',
    'cli/main.c',
    'cli/report_view.c',
    'cli/terminal.c',
    'cli/watch.c',
    'cli/transfer.c',
  ),
  dependencies: formats_dep,
  install: true,
)

subdir('queue')
subdir('work')
subdir('remote')
subdir('dispatch')
subdir('worker')
subdir('web')
subdir('http')
subdir('daemon')

service_needs = [engine_dep, queue_needs, remote_needs, http_needs]
service_dep = declare_dependency(
  link_with: static_library(
    'service',
    [queue_sources, work_sources, remote_sources, dispatch_sources, worker_sources, http_sources, web_sources],
    dependencies: service_needs,
  ),
  dependencies: service_needs,
)
judged_program = executable('judged', daemon_sources, dependencies: service_dep, install: true)
configure_file(
  input: 'daemon/judged.service.in',
  output: 'judged.service',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: 'lib/systemd/system',
)

markup_needs = [
  dependency('md4c'),
  dependency('md4c-html'),
  dependency('tomlplusplus', include_type: 'system'),
]
markup_dep = declare_dependency(
  link_with: static_library(
    'markup',
    files('transfer/markup.c', 'transfer/toml_parser.cpp'),
    dependencies: [engine_dep, markup_needs],
  ),
  dependencies: markup_needs,
)

executable(
  'judge-transfer',
  files('transfer/archive.c', 'transfer/http.c', 'transfer/listen.c', 'transfer/main.c'),
  http_client_sources,
  dependencies: [
    engine_dep,
    markup_dep,
    dependency('libcurl'),
    dependency('libmicrohttpd'),
    dependency('libzip'),
  ],
  install: true,
  install_dir: private_folder,
)

executable(
  'judge-precompile',
  'precompile/main.c',
  dependencies: engine_dep,
  install: true,
  install_dir: private_folder,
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
