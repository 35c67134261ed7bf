project('xxhash', 'cpp', version: '0.8.1')

xxhash_dep = declare_dependency(include_directories: '.')
