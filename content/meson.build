content_sources = files(
  'drowned_bell.cpp',
  'endings.cpp',
  'harbor_office.cpp',
  'headland.cpp',
  'mira.cpp',
  'quayside.cpp',
  'story.cpp',
  'town.cpp',
  'updates.cpp',
)

sample_lib = static_library('saltmere', content_sources, dependencies: engine_dep)
sample_dep = declare_dependency(link_with: sample_lib, dependencies: engine_dep)

if host_machine.system() != 'emscripten'
  sample_c = shared_library('saltmere-c', 'game.cpp', dependencies: [sample_dep, adapter_deps['c']])
  sample_godot = shared_module('story', 'game.cpp', dependencies: [sample_dep, adapter_deps['godot']])
endif

if get_option('tools')
  sample_gate = executable('saltmere-gate', 'gate.cpp', dependencies: [sample_dep, gate_dep])
  test('content', sample_gate, args: ['check', '--strict'], workdir: meson.project_source_root())
  test(
    'walkthroughs',
    sample_gate,
    args: ['replay', files('walkthroughs/alone.txt', 'walkthroughs/keeper.txt', 'walkthroughs/together.txt')],
  )
  subdir('lantern')
endif
