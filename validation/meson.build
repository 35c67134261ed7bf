subdir('proof')
subdir('rules')

validation_sources = files(
  'check.cpp',
  'common/parallel.cpp',
  'comparison.cpp',
  'policy.cpp',
  'release/alteration.cpp',
  'release/breakage.cpp',
  'release/holdings.cpp',
  'release/migration_text.cpp',
  'release/narrowing.cpp',
  'release/succession.cpp',
  'text/cases.cpp',
  'text/length.cpp',
  'text/markup.cpp',
  'text/message_check.cpp',
  'text/needs.cpp',
  'text/review.cpp',
  'text/text_values.cpp',
  'text/twins.cpp',
)
