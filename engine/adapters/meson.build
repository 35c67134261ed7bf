# Each adapter is a static library. A game links the whole of it, with its content, into a shared
# library or a program.
adapter_options = library_options + ['unity_size=9', 'cpp_eh=none', 'cpp_rtti=false']
adapter_include = include_directories('c/include')

adapters = {
  'c': {
    'about': 'A C interface to a Plotproof story',
    'sources': ['c/calls.cpp', 'c/value.cpp'],
  },
  'godot': {
    'about': 'Makes a Plotproof story a Godot extension',
    'sources': ['godot/extension.cpp', 'godot/interface.cpp', 'godot/story_node.cpp', 'godot/variant.cpp'],
  },
}
adapter_deps = {}
foreach name, adapter : adapters
  library = static_library(
    'plotproof-' + name,
    ['common/plain_values.cpp', adapter['sources']],
    include_directories: adapter_include,
    dependencies: engine_internals,
    gnu_symbol_visibility: 'hidden',
    override_options: adapter_options,
    build_by_default: installs,
    install: installs,
  )
  adapter_deps += {name: declare_dependency(link_whole: library, include_directories: adapter_include, dependencies: engine_dep)}
  meson.override_dependency('plotproof-' + name, adapter_deps[name])
  if installs
    pkgconfig.generate(
      name: 'plotproof-' + name,
      description: adapter['about'],
      # As one word, since Meson would reorder several.
      libraries: '-Wl,--whole-archive,${libdir}/libplotproof-@0@.a,--no-whole-archive'.format(name),
      requires: 'plotproof-engine',
    )
  endif
endforeach

if installs
  install_headers('c/include/plotproof.h')
  # For the web, the engine is compiled along with the game.
  install_data('../../tools/plotproof-web', install_dir: get_option('bindir'), install_mode: 'rwxr-xr-x')
  install_man('../../tools/plotproof-web.1')
  install_subdir(
    '../../engine',
    exclude_directories: ['adapters/godot', 'text'],
    exclude_files: ['adapters/meson.build', 'meson.build'],
    install_dir: get_option('datadir') / 'plotproof',
  )
endif
