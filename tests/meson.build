support_sources = files(
  'support/comparison.cpp',
  'support/oracle.cpp',
  'support/playing.cpp',
  'support/random_economy.cpp',
  'support/random_patch.cpp',
  'support/random_sandbox.cpp',
  'support/random_school.cpp',
  'support/random_story.cpp',
  'support/script.cpp',
  'support/state_graph.cpp',
  'support/stories.cpp',
  'support/workspace.cpp',
)

test_sources = files(
  'engine/compiled_text_test.cpp',
  'engine/dialogue_test.cpp',
  'engine/files_test.cpp',
  'engine/locale_test.cpp',
  'engine/play_properties_test.cpp',
  'engine/playthrough_test.cpp',
  'engine/po_test.cpp',
  'engine/registry_test.cpp',
  'engine/sandbox_test.cpp',
  'engine/saves_test.cpp',
  'engine/support_test.cpp',
  'engine/variables_test.cpp',
  'fingerprints/canonical_test.cpp',
  'fingerprints/properties_test.cpp',
  'tools/check_test.cpp',
  'tools/evidence_test.cpp',
  'tools/fingerprint_test.cpp',
  'tools/play_test.cpp',
  'tools/release_test.cpp',
  'tools/text_test.cpp',
  'tools/unlisted_modules_test.cpp',
  'validation/breaks_saves_test.cpp',
  'validation/checker_test.cpp',
  'validation/closed_content_test.cpp',
  'validation/lowering_test.cpp',
  'validation/proof_oracle_test.cpp',
  'validation/proof_test.cpp',
  'validation/rule_examples_test.cpp',
  'validation/structure_test.cpp',
  'validation/translation_test.cpp',
)

catch_dep = dependency('catch2', include_type: 'system')
python = find_program('/usr/bin/python3', 'python3') # The first has the system's packages.

example_writer = executable(
  'write-rule-examples',
  'write_rule_examples.cpp',
  dependencies: gate_internals,
)
rule_examples = custom_target(
  'rule-examples',
  output: 'rule_examples.cpp',
  command: [example_writer, '@OUTPUT@'],
)

support_lib = static_library('support', support_sources, cpp_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()), dependencies: [program_internals, catch_dep])

# Tests compile in half the time unoptimized; the work is done in the libraries.
unit_tests = executable(
  'unit-tests',
  [test_sources, rule_examples, 'main.cpp'],
  link_with: support_lib,
  dependencies: [program_internals, text_dep, sample_dep, catch_dep],
  override_options: ['optimization=0'],
)
# The comparisons with exhaustive search take as long as the rest, so they run beside it.
test('unit', unit_tests, args: '~the prover agrees with exhaustive*', timeout: 2400, priority: 1)
test('oracle', unit_tests, args: 'the prover agrees with exhaustive*', timeout: 2400, priority: 1)

example_gate = executable('example-gate', 'stories/example.cpp', dependencies: gate_dep)
test('example', example_gate, args: ['check', '--strict'], workdir: meson.current_source_dir() / 'stories')

unlisted_gate = executable('unlisted-gate', 'stories/unlisted_module.cpp', dependencies: gate_dep)
test('unlisted', unlisted_gate, args: ['check', '--strict'], workdir: meson.current_source_dir() / 'stories', should_fail: true)

# Stories with known verdicts, which integration/verdicts_test.py checks.
story_gates = []
foreach path : [
  'cases/dates/cooldown_min0',
  'cases/dates/cooldown_split',
  'cases/dates/remember_day',
  'cases/dates/rent_100',
  'cases/verdicts/allowed_overflow',
  'cases/verdicts/allowed_softlock',
  'cases/verdicts/crash',
  'cases/verdicts/long_silent_count',
  'cases/verdicts/many_periods',
  'cases/verdicts/many_writers',
  'games/farm',
  'games/inquest',
  'games/school',
]
  story_gates += executable(path.split('/')[-1] + '-gate', path + '.cpp', dependencies: gate_dep)
endforeach
story_gates += executable(
  'lantern-gate',
  'games/lantern/content/elias.cpp',
  'games/lantern/content/endings.cpp',
  'games/lantern/content/events.cpp',
  'games/lantern/content/home.cpp',
  'games/lantern/content/jobs.cpp',
  'games/lantern/content/jude.cpp',
  'games/lantern/content/noor.cpp',
  'games/lantern/content/rin.cpp',
  'games/lantern/content/shop.cpp',
  'games/lantern/content/story.cpp',
  'games/lantern/content/town.cpp',
  'games/lantern/gate.cpp',
  dependencies: gate_dep,
)

embedding = executable(
  'embedding',
  'stories/embedding.cpp',
  dependencies: engine_dep,
  override_options: ['cpp_eh=none', 'cpp_rtti=false'],
)
test('embedding', embedding, workdir: meson.current_build_dir())

# It is here too, so that the library itself is run under the sanitizers.
add_languages('c', native: false)
test(
  'play-in-c',
  executable('play-in-c', 'adapters/play.c', link_with: sample_c, include_directories: adapter_include, override_options: 'c_std=c99'),
  args: [
    custom_target(
      'sample-text',
      output: 'story.text',
      command: [sample_gate, 'text', 'compile', '--directory', meson.project_source_root(), '--output', meson.current_build_dir() / 'story.text'],
    ),
    files('../content/walkthroughs/together.txt'),
  ],
)

# These build outside programs against an installed copy, which sanitizers would not link with,
# or limit the address space, of which sanitizers need a great deal.
if get_option('b_sanitize') == 'none'
  foreach name, suite : {
    'authoring_types': 'integration',
    'ci_formats': 'integration',
    'gettext': 'integration',
    'histories': 'integration',
    'hook': 'integration',
    'ink': 'integration',
    'installed': 'integration',
    'layout': 'integration',
    'map': 'integration',
    'memory': 'integration',
    'reports': 'integration',
    'scaffold': 'integration',
    'tutorial': 'integration',
    'verdicts': 'integration',
    'from_source': 'slow',
    'package': 'slow',
  }
    test(
      name,
      python,
      args: ['-B', files('integration' / name + '_test.py')],
      env: {'PLOTPROOF_BUILD': meson.project_build_root()},
      depends: [manual, plotproof_program, sample_gate, story_gates],
      suite: suite,
      timeout: 3000,
    )
  endforeach
  foreach name : ['c', 'godot', 'web']
    test(
      name,
      python,
      args: ['-B', files('adapters' / name + '_test.py')],
      env: {'PLOTPROOF_BUILD': meson.project_build_root(), 'PYTHONPATH': meson.current_source_dir() / 'integration'},
      depends: [manual, plotproof_program, sample_gate, sample_c, sample_godot],
      suite: 'adapters',
      timeout: 3000,
    )
  endforeach
endif

add_test_setup('quick', exclude_suites: ['slow', 'adapters'], is_default: true)
add_test_setup('slow')
