# Every rule, in the order of the reference.
rules = [
  'structure/invalid_id',
  'structure/duplicate_id',
  'structure/unknown_reference',
  'structure/type_mismatch',
  'structure/invalid_value',
  'structure/missing_exit',
  'structure/conflicting_exits',
  'structure/recursive_call',
  'structure/stray_return',
  'structure/missing_start',
  'structure/invalid_migration',
  'structure/unlisted_module',
  'structure/unreachable_node',
  'structure/never_written',
  'structure/never_read',
  'structure/unused_definition',
  'structure/unused_allowance',
  'structure/broken_walkthrough',
  'structure/missing_asset',
  'proof/dead_end',
  'proof/endless_loop',
  'proof/softlock',
  'proof/out_of_range',
  'proof/missing_item',
  'proof/broken_invariant',
  'proof/absent_speaker',
  'proof/unmet_expectation',
  'proof/unreachable_goal',
  'proof/lost_goal',
  'proof/uncompletable_quest',
  'proof/stuck_quest',
  'proof/never_available',
  'proof/dead_arm',
  'proof/reopened_quest',
  'proof/identical_choices',
  'proof/unset_placeholder',
  'proof/endless_gain',
  'proof/proof_incomplete',
  'release/breaks_saves',
  'release/stranded_save',
  'release/closed_to_old_saves',
  'text/missing_text',
  'text/invalid_message',
  'text/unknown_placeholder',
  'text/placeholder_mismatch',
  'text/markup_mismatch',
  'text/duplicate_text',
  'text/missing_plural',
  'text/missing_case',
  'text/stale_translation',
  'text/unused_text',
  'text/text_too_long',
]

rule_sources = files('from_proof.cpp', 'rule.cpp', 'usage.cpp')
declarations = []
addresses = []
foreach path : rules
  name = path.split('/')[-1]
  rule_sources += files(path + '.cpp')
  declarations += 'namespace @0@ { extern const Rule rule; }'.format(name)
  addresses += '&@0@::rule'.format(name)
endforeach
configure_file(
  input: 'listed.hpp.in',
  output: 'listed.hpp',
  configuration: {'DECLARATIONS': '\n'.join(declarations), 'ADDRESSES': ', '.join(addresses)},
)
