fingerprints_sources = files(
  'definition_reader.cpp',
  'diff.cpp',
  'field_changes.cpp',
  'manifest.cpp',
  'manifest_reader.cpp',
  'notation_parser.cpp',
  'text_fingerprints.cpp',
)
