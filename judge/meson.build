resource_files = files(
  'authoring/bench/page.html',
  'authoring/tools/new/generator.c',
  'authoring/tools/new/overflow.c',
  'authoring/tools/new/problem.json',
  'authoring/tools/new/reference.c',
  'authoring/tools/new/sample-1.ans',
  'authoring/tools/new/sample-1.in',
  'authoring/tools/new/statement.md',
  'authoring/tools/new/validator.c',
  'engine/adapt/driver.cpp.in',
  'engine/adapt/driver.java.in',
  'engine/adapt/driver.py.in',
  'engine/drivers/judge_calls.cjs',
  'engine/drivers/judge_calls.py',
  'engine/include/judge.h',
  'engine/languages/ada.json',
  'engine/languages/awk.json',
  'engine/languages/bash.json',
  'engine/languages/c.json',
  'engine/languages/cpp.json',
  'engine/languages/csharp.json',
  'engine/languages/d.json',
  'engine/languages/fortran.json',
  'engine/languages/go.json',
  'engine/languages/haskell.json',
  'engine/languages/java.json',
  'engine/languages/javascript.json',
  'engine/languages/julia.json',
  'engine/languages/kotlin.json',
  'engine/languages/lisp.json',
  'engine/languages/lua.json',
  'engine/languages/nim.json',
  'engine/languages/ocaml.json',
  'engine/languages/pascal.json',
  'engine/languages/perl.json',
  'engine/languages/php.json',
  'engine/languages/pypy.json',
  'engine/languages/python.json',
  'engine/languages/python2.json',
  'engine/languages/ruby.json',
  'engine/languages/rust.json',
  'engine/languages/scheme.json',
  'engine/languages/typescript.json',
  'engine/languages/vbnet.json',
  'engine/languages/zig.json',
  'engine/model/checktestdata.json',
  'engine/model/scripts.json',
  'engine/warm/sitecustomize.py',
  'packages/export/input_validator.sh',
  'packages/export/output_validator.sh',
  'packages/statement/filter.lua',
  'packages/statement/preamble.tex',
  'service/db/schema/1.sql',
  'service/db/schema/2.sql',
  'service/db/schema/3.sql',
  'service/db/schema/4.sql',
  'service/db/schema/5.sql',
  'service/db/schema/6.sql',
)

embed = [python, files('../scripts/embed.py'), '@OUTPUT@']
resources = custom_target(
  input: resource_files,
  output: 'resources.c',
  command: [embed, '@CURRENT_SOURCE_DIR@', '@INPUT@'],
)

foreach part : ['base', 'engine', 'contest', 'bulk', 'authoring', 'packages', 'render', 'net', 'service', 'cmd']
  subdir(part)
endforeach

# Every program is built in this folder, where each finds its companions beside it.
judge_program = executable(
  'judge',
  judge_sources,
  dependencies: [authoring_dep, batch_dep, contest_dep, packages_dep],
  install: true,
)

judged_program = executable('judged', judged_sources, dependencies: service_dep, install: true)

executable(
  'judge-transfer',
  transfer_sources,
  dependencies: [engine_dep, net_dep, markup_dep, dependency('libmicrohttpd'), dependency('libzip')],
  install: true,
  install_dir: private_folder,
)

executable(
  'judge-precompile',
  'cmd/precompile/main.c',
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

# It is loaded into interpreters, which were not built with a sanitizer.
shared_module(
  'judge-warm',
  warm_sources,
  name_prefix: '',
  include_directories: root_include,
  dependencies: dependency('dl'),
  gnu_symbol_visibility: 'hidden',
  link_args: '-Wl,-z,now',
  override_options: 'b_sanitize=none',
  install: true,
  install_dir: private_folder,
)
