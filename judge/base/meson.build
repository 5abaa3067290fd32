base_sources = files(
  'beacon.c',
  'blob.c',
  'content.c',
  'digest.c',
  'digest_memo.c',
  'document.c',
  'error.c',
  'fields.c',
  'file.c',
  'installation.c',
  'interrupt.c',
  'list.c',
  'lock.c',
  'option.c',
  'process.c',
  'resource.c',
  'spool.c',
  'text.c',
  'threads.c',
  'tidy.c',
  'transfer.c',
  'verbatim.c',
)

yajl = dependency('yajl')
base_needs = [declare_dependency(include_directories: root_include), glib, jansson, sodium, yajl]
base_dep = declare_dependency(
  link_with: static_library('base', base_sources, resources, dependencies: base_needs),
  dependencies: base_needs,
)
