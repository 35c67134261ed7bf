executable('probe', 'probe.cpp', dependencies: [sample_dep, engine_internals], build_by_default: false)
