share = get_option('datadir')
described = {
  'judge.1': get_option('mandir') / 'man1',
  'judged.1': get_option('mandir') / 'man1',
  'judge.bash': share / 'bash-completion/completions',
  '_judge': share / 'zsh/site-functions',
  'judge.fish': share / 'fish/vendor_completions.d',
}
outputs = []
templates = []
folders = []
foreach output, folder : described
  outputs += output
  templates += output + '.in'
  folders += folder
endforeach
custom_target(
  'manuals',
  output: outputs,
  depend_files: templates,
  command: [python, files('describe.py'), judge_program, judged_program, '@OUTDIR@'],
  install: true,
  install_dir: folders,
)

install_data('problem.schema.json', install_dir: data_folder)
install_data('sandbox-example.c', '../README.md', install_dir: share / 'doc/judge')
install_subdir('../docs', install_dir: share / 'doc/judge')

install_headers('../sandbox/sandbox.h', subdir: 'judge')
import('pkgconfig').generate(
  sandbox_library,
  description: 'Runs one confined program and reports facts about it',
  subdirs: 'judge',
  variables: {'helper': '${prefix}' / private_folder / 'judge-sandbox'},
)

if get_option('tests')
  # bundle.py builds its own copy; this one is for the compiler's and the linter's checks.
  static_library('compat', 'compat.c')
  executable(
    'sandbox-example',
    'sandbox-example.c',
    include_directories: '../sandbox',
    dependencies: sandbox_dep,
  )
endif
