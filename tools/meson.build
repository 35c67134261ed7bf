tools_sources = files(
  'cli/dispatch.cpp',
  'cli/log.cpp',
  'cli/options.cpp',
  'cli/process.cpp',
  'cli/subprocess.cpp',
  'commands/check.cpp',
  'commands/diff.cpp',
  'commands/explain.cpp',
  'commands/fingerprint.cpp',
  'commands/import_ink.cpp',
  'commands/init.cpp',
  'commands/map.cpp',
  'commands/play.cpp',
  'commands/release.cpp',
  'commands/replay.cpp',
  'commands/text_export.cpp',
  'commands/text_stats.cpp',
  'commands/text_update.cpp',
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
  'map/chart.cpp',
  'map/graphviz.cpp',
  'map/page.cpp',
  'map/sheets.cpp',
  'output/ci_reports.cpp',
  'output/diff_report.cpp',
  'output/json_report.cpp',
  'output/rule_reference.cpp',
  'output/terminal.cpp',
  'output/text_report.cpp',
  'output/witness.cpp',
  'play/expectation.cpp',
  'play/game.cpp',
  'play/player.cpp',
  'play/screen.cpp',
  'play/walk_file.cpp',
  'play/walker.cpp',
  'play/walkthrough.cpp',
  'project/cpp_tokens.cpp',
  'project/folder_lock.cpp',
  'project/full_check.cpp',
  'project/module_outline.cpp',
  'project/project.cpp',
  'project/proof_cache.cpp',
  'project/releases.cpp',
  'project/settings.cpp',
  'project/sources.cpp',
  'project/unlisted_modules.cpp',
  'project/walkthroughs.cpp',
  'scaffold/scaffold.cpp',
  'text/catalogs.cpp',
  'text/comments.cpp',
  'text/template.cpp',
  'text/update.cpp',
)

embedded_files = []
foreach path : [
  'hooks/install',
  'hooks/pre-commit',
  'hooks/pre-merge-commit',
  'map/map.css',
  'map/map.html',
  'map/map.js',
  'scaffold/files/en.po',
  'scaffold/files/gate.cpp',
  'scaffold/files/gitignore',
  'scaffold/files/meson.build.in',
  'scaffold/files/plotproof.ini',
  'scaffold/files/pre-commit-config.yaml',
  'scaffold/files/story.cpp',
  'scaffold/files/workflow.yml',
]
  embedded_files += '{"' + path + '", R"embedded(' + import('fs').read(path) + ')embedded"},'
endforeach
embedded = configure_file(
  input: 'embedded.cpp.in',
  output: 'embedded.cpp',
  configuration: {'FILES': '\n'.join(embedded_files)},
)

spdlog_dep = dependency('spdlog', include_type: 'system')
gate_dependencies = [
  dependency('boost', modules: ['program_options'], include_type: 'system'),
  spdlog_dep,
  dependency('threads'),
]
gate_include = include_directories('include')

gate_lib = static_library(
  'plotproof-gate',
  [fingerprints_sources, validation_sources, tools_sources, embedded],
  # Fused arithmetic rounds differently, and the prover must search alike on every machine.
  cpp_args: ['-DPLOTPROOF_VERSION="@0@"'.format(meson.project_version()), '-ffp-contract=off'],
  include_directories: gate_include,
  dependencies: [engine_internals, text_dep, gate_dependencies],
  override_options: library_options,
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

plotproof_program = executable('plotproof', 'plotproof_main.cpp', dependencies: gate_internals, install: installs)
meson.override_find_program('plotproof', plotproof_program)

if installs
  install_subdir('include/plotproof', install_dir: get_option('includedir'))
  pkgconfig.generate(
    name: 'plotproof-gate',
    description: 'Checks, proves and fingerprints a Plotproof story',
    libraries: ['-L${libdir}', '-lplotproof-gate', '-lboost_program_options', '-pthread'],
    # The fallback for spdlog is compiled in.
    requires: ['plotproof-text'] + (spdlog_dep.type_name() == 'internal' ? [] : ['spdlog']),
    extra_cflags: '-std=c++20',
  )
endif
