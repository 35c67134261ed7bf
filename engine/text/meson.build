text_sources = files(
  'catalog.cpp',
  'charset.cpp',
  'compiler.cpp',
  'language.cpp',
  'language_data.cpp',
  'locale.cpp',
  'message.cpp',
  'po_reader.cpp',
  'po_writer.cpp',
  'segments.cpp',
  'tags.cpp',
  'translator.cpp',
)

text_include = include_directories('include')
text_lib = static_library(
  'plotproof-text',
  text_sources,
  include_directories: text_include,
  dependencies: [engine_internals, dependency('icu-uc', include_type: 'system'), dependency('icu-i18n', include_type: 'system')],
  override_options: library_options + ['unity_size=13', 'cpp_eh=none'],
  install: installs,
)

text_dep = declare_dependency(link_with: text_lib, include_directories: text_include, dependencies: engine_dep)
meson.override_dependency('plotproof-text', text_dep)

if installs
  install_subdir('include/plotproof', install_dir: get_option('includedir'))
  pkgconfig.generate(
    name: 'plotproof-text',
    description: 'Looks up and formats the text of a Plotproof story',
    libraries: ['-L${libdir}', '-lplotproof-text'],
    requires: ['plotproof-engine', 'icu-i18n', 'icu-uc'],
  )
endif
