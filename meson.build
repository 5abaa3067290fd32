project(
  'judge',
  ['c', 'cpp'],
  version: '0.4.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: [
    'c_std=gnu17',
    'cpp_std=c++17',
    'warning_level=2',
    'buildtype=release',
    'pkgconfig.relocatable=true',
  ],
)

compiler = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  compiler.get_supported_arguments(
    '-Wshadow',
    '-Wconversion',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wstrict-prototypes',
    '-Wvla',
    '-Wno-missing-field-initializers',
    '-fstack-protector-strong',
  ),
  language: 'c',
)
# Text and numbers must come out the same on every processor.
if host_machine.cpu_family() != 'x86_64'
  add_project_arguments('-fsigned-char', '-ffp-contract=off', language: 'c')
endif
root_include = include_directories('.')

glib = dependency('glib-2.0', version: '>=2.74', include_type: 'system')
jansson = dependency('jansson', version: '>=2.14')
seccomp = dependency('libseccomp', version: '>=2.5')
sodium = dependency('libsodium')
maths = compiler.find_library('m')

# The programs find their parts from their own place, so an installed prefix can move.
python = find_program('python3')
private_folder = get_option('libexecdir') / 'judge'
data_folder = get_option('datadir') / 'judge'
config = configuration_data()
config.set_quoted('VERSION', meson.project_version())
foreach name, folder : {'LIBEXEC_FROM_BIN': private_folder, 'DATA_FROM_BIN': data_folder}
  relative = run_command(
    python,
    '-c', 'import os, sys; print(os.path.relpath(*sys.argv[1:]))',
    get_option('prefix') / folder,
    get_option('prefix') / get_option('bindir'),
    check: true,
  )
  config.set_quoted(name, relative.stdout().strip())
endforeach
configure_file(output: 'config.h', configuration: config)

subdir('sandbox')
subdir('judge')

foreach folder : ['problems', 'solutions', 'testcases']
  install_subdir(folder, install_dir: data_folder)
endforeach

subdir('packaging')
subdir('tests')
