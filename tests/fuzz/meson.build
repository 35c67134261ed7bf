readers = static_library('readers', fingerprints_sources, dependencies: engine_internals)
foreach name : ['fuzz_catalog', 'fuzz_manifest', 'fuzz_save']
  executable(
    name,
    name + '.cpp',
    link_with: readers,
    dependencies: [engine_internals, text_dep, sample_dep],
    link_args: '-fsanitize=fuzzer',
  )
endforeach
