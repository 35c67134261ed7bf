foreach name : ['fuzz_catalog', 'fuzz_manifest', 'fuzz_save']
  executable(name, name + '.cpp', dependencies: [gate_internals, sample_dep], link_args: '-fsanitize=fuzzer')
endforeach
