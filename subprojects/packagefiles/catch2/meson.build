project('catch2', 'cpp', version: '2.13.10')

catch2_dep = declare_dependency(include_directories: 'single_include')
