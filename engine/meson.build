rapidjson_dep = dependency('RapidJSON', include_type: 'system')
xxhash_dep = dependency('libxxhash', version: '>=0.8.0', include_type: 'system')
engine_include = include_directories('include')

engine_sources = files(
  'api/compiled_text.cpp',
  'api/defect.cpp',
  'api/dialogue.cpp',
  'api/id.cpp',
  'api/playthrough.cpp',
  'api/read_error.cpp',
  'api/registry.cpp',
  'api/value.cpp',
  'api/variables.cpp',
  'api/view.cpp',
  'canonical/canonical.cpp',
  'canonical/fingerprint.cpp',
  'canonical/notation.cpp',
  'compiled_text/book.cpp',
  'compiled_text/formatter.cpp',
  'compiled_text/language.cpp',
  'json/decoder.cpp',
  'json/document.cpp',
  'json/values.cpp',
  'json/writer.cpp',
  'link/arrange.cpp',
  'link/authored_logic.cpp',
  'link/authored_story.cpp',
  'link/check_constants.cpp',
  'link/check_flow.cpp',
  'link/check_ids.cpp',
  'link/check_migrations.cpp',
  'link/check_values.cpp',
  'link/link.cpp',
  'link/linked_story.cpp',
  'link/resolve.cpp',
  'model/arithmetic.cpp',
  'model/id_history.cpp',
  'model/logic.cpp',
  'model/model.cpp',
  'model/node_graph.cpp',
  'play/effects.cpp',
  'play/journal.cpp',
  'play/session.cpp',
  'play/state.cpp',
  'play/stepper.cpp',
  'save/load.cpp',
  'save/save_file.cpp',
  'save/upgrade.cpp',
  'support/digraph.cpp',
  'support/files.cpp',
  'support/name_index.cpp',
  'support/replace_file.cpp',
  'support/reserve.cpp',
  'support/speller.cpp',
  'support/strings.cpp',
)

engine_lib = static_library(
  'plotproof-engine',
  engine_sources,
  include_directories: [engine_include, source_root],
  # Both are compiled in, so a game links neither.
  dependencies: [
    rapidjson_dep.partial_dependency(compile_args: true, includes: true),
    xxhash_dep.partial_dependency(compile_args: true, includes: true),
  ],
  # Games often build this way, so the engine must.
  override_options: library_options + ['unity_size=19', 'cpp_eh=none', 'cpp_rtti=false'],
  install: installs,
)

engine_dep = declare_dependency(link_with: engine_lib, include_directories: engine_include)
meson.override_dependency('plotproof-engine', engine_dep)
engine_internals = declare_dependency(dependencies: engine_dep, include_directories: source_root)

if installs
  install_subdir('include/plotproof', install_dir: get_option('includedir'))
  pkgconfig.generate(
    name: 'plotproof-engine',
    description: 'Runs a Plotproof story',
    libraries: ['-L${libdir}', '-lplotproof-engine'],
    # g++ and clang put what -Wp passes ahead of the command line's own -std, which therefore wins.
    extra_cflags: '-Wp,-std=c++20',
  )
endif
