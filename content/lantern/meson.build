lantern_sample = executable(
  'lantern-street-gate',
  'endings.cpp',
  'events.cpp',
  'gate.cpp',
  'home.cpp',
  'jobs.cpp',
  'people.cpp',
  'shop.cpp',
  'story.cpp',
  'town.cpp',
  dependencies: gate_dep,
)
test('lantern', lantern_sample, args: ['check', '--strict'], workdir: meson.current_source_dir(), timeout: 600)
