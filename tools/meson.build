gate_sources = files(
  'check/assets.cpp',
  'check/full_check.cpp',
  'check/proof_cache.cpp',
  'check/unlisted_modules.cpp',
  'check/walkthroughs.cpp',
  'cli/dispatch.cpp',
  'cli/log.cpp',
  'cli/options.cpp',
  'cli/process.cpp',
  'commands/check.cpp',
  'commands/diff.cpp',
  'commands/explain.cpp',
  'commands/fingerprint.cpp',
  'commands/gate.cpp',
  'commands/map.cpp',
  'commands/play.cpp',
  'commands/release.cpp',
  'commands/replay.cpp',
  'commands/text_compile.cpp',
  'commands/text_export.cpp',
  'commands/text_stats.cpp',
  'commands/text_update.cpp',
  'map/chart.cpp',
  'map/graphviz.cpp',
  'map/page.cpp',
  'map/sheets.cpp',
  'output/ci_reports.cpp',
  'output/diff_report.cpp',
  'output/json_report.cpp',
  'output/rule_reference.cpp',
  'output/text_report.cpp',
  'output/witness.cpp',
  'play/expectation.cpp',
  'play/game.cpp',
  'play/walker.cpp',
  'play/walkthrough.cpp',
  'player/player.cpp',
  'player/screen.cpp',
  'project/project.cpp',
  'project/releases.cpp',
  'project/settings.cpp',
  'project/walk_file.cpp',
  'sources/cpp_tokens.cpp',
  'sources/helper_calls.cpp',
  'sources/module_outline.cpp',
  'sources/sources.cpp',
  'support/folder_lock.cpp',
  'support/subprocess.cpp',
  'support/terminal.cpp',
  'text/catalogs.cpp',
  'text/comments.cpp',
  'text/template.cpp',
  'text/update.cpp',
)

# Only the plotproof program has these.
program_sources = files(
  'ink/assignments.cpp',
  'ink/content_writer.cpp',
  'ink/counts.cpp',
  'ink/dead_code.cpp',
  'ink/expand.cpp',
  'ink/expander.cpp',
  'ink/expressions.cpp',
  'ink/flow.cpp',
  'ink/graph.cpp',
  'ink/lookahead.cpp',
  'ink/machine.cpp',
  'ink/machine_choices.cpp',
  'ink/machine_diverts.cpp',
  'ink/machine_text.cpp',
  'ink/merge_flags.cpp',
  'ink/message.cpp',
  'ink/names.cpp',
  'ink/naming.cpp',
  'ink/prose.cpp',
  'ink/script.cpp',
  'ink/simplify.cpp',
  'ink/state.cpp',
  'ink/survey.cpp',
  'ink/value.cpp',
  'ink/variables.cpp',
  'program/import_ink.cpp',
  'program/init.cpp',
  'program/program.cpp',
  'scaffold/scaffold.cpp',
)

embedded = {}
foreach name, paths : {
  'map_file': ['map/map.css', 'map/map.html', 'map/map.js'],
  'scaffold_file': [
    'hooks/install',
    'hooks/pre-commit',
    'hooks/pre-merge-commit',
    'scaffold/files/en.po',
    'scaffold/files/game.cpp',
    'scaffold/files/gate.cpp',
    'scaffold/files/gitignore',
    'scaffold/files/godot.build',
    'scaffold/files/godot/backdrop.gd',
    'scaffold/files/godot/export_presets.cfg',
    'scaffold/files/godot/main.gd',
    'scaffold/files/godot/main.tscn',
    'scaffold/files/godot/project.godot',
    'scaffold/files/godot/slots.gd',
    'scaffold/files/godot/story.gdextension',
    'scaffold/files/godot/theme.tres',
    'scaffold/files/meson.build.in',
    'scaffold/files/plotproof.ini',
    'scaffold/files/pre-commit-config.yaml',
    'scaffold/files/story.cpp',
    'scaffold/files/workflow.yml',
  ],
}
  entries = []
  foreach path : paths
    entries += '{"' + path + '", R"embedded(' + import('fs').read(path) + ')embedded"},'
  endforeach
  embedded += {
    name: configure_file(
      input: 'support/embedded.cpp.in',
      output: name + '.cpp',
      configuration: {'NAME': name, 'FILES': '\n'.join(entries)},
    ),
  }
endforeach

spdlog_dep = dependency('spdlog', include_type: 'system')
gate_dependencies = [
  dependency('boost', modules: ['program_options'], include_type: 'system'),
  spdlog_dep,
  dependency('threads'),
]
gate_include = include_directories('include')

version_arg = '-DPLOTPROOF_VERSION="@0@"'.format(meson.project_version())

# For code that takes longer to optimize than it ever runs.
seldom_run = ['optimization=1']
gate_parts = []
foreach name, part : {
  'checker': {'sources': checker_sources, 'batch': 2},
  'fingerprints': {'sources': fingerprints_sources, 'batch': 8},
  'lowering': {'sources': lowering_sources, 'batch': 12},
  'questions': {'sources': question_sources, 'batch': 10, 'options': seldom_run},
  'rules': {'sources': rule_sources, 'batch': 30, 'options': seldom_run},
  'search': {'sources': search_sources, 'batch': 7},
  'validation': {'sources': validation_sources, 'batch': 10},
}
  # Meson 1.0 looks for one object too many if the files fill the last batch exactly.
  batch = part['batch'] + (part['sources'].length() % part['batch'] == 0 ? 1 : 0)
  gate_parts += static_library(
    name,
    part['sources'],
    # Fused arithmetic rounds differently, and the prover must search alike on every machine.
    cpp_args: '-ffp-contract=off',
    dependencies: [engine_internals, text_dep],
    override_options: library_options + part.get('options', []) + ['unity_size=@0@'.format(batch)],
  )
endforeach

gate_lib = static_library(
  'plotproof-gate',
  [gate_sources, embedded['map_file']],
  link_whole: gate_parts,
  cpp_args: version_arg,
  include_directories: gate_include,
  dependencies: [engine_internals, text_dep, gate_dependencies],
  override_options: library_options + ['unity_size=14'] + seldom_run,
  install: installs,
)

gate_dep = declare_dependency(
  link_with: gate_lib,
  link_args: fast_linker_args,
  include_directories: gate_include,
  dependencies: text_dep,
)
meson.override_dependency('plotproof-gate', gate_dep)
gate_internals = declare_dependency(dependencies: gate_dep, include_directories: source_root)

# A game that builds Plotproof as its subproject gets these only if it asks for the program.
program_lib = static_library(
  'program',
  [program_sources, embedded['scaffold_file']],
  dependencies: gate_internals,
  override_options: library_options + ['unity_size=6'],
  build_by_default: installs,
)
program_internals = declare_dependency(link_with: program_lib, dependencies: gate_internals)
plotproof_program = executable(
  'plotproof',
  'program/main.cpp',
  dependencies: program_internals,
  build_by_default: installs,
  install: installs,
)
meson.override_find_program('plotproof', plotproof_program)

manual = []
if installs and meson.can_run_host_binaries()
  manual = custom_target(
    'manual',
    command: [
      executable('write-manual', 'program/write_manual.cpp', cpp_args: version_arg, dependencies: program_internals),
      '@OUTPUT@',
    ],
    output: ['plotproof.1', 'plotproof.bash'],
    install: true,
    install_dir: [get_option('mandir') / 'man1', get_option('datadir') / 'bash-completion/completions'],
  )
endif

if installs
  install_subdir('include/plotproof', install_dir: get_option('includedir'))
  pkgconfig.generate(
    name: 'plotproof-gate',
    description: 'Checks, proves and fingerprints a Plotproof story',
    libraries: ['-L${libdir}', '-lplotproof-gate', '-lboost_program_options', '-pthread'],
    # The fallback for spdlog is compiled in.
    requires: ['plotproof-text'] + (spdlog_dep.type_name() == 'internal' ? [] : ['spdlog']),
  )
endif
