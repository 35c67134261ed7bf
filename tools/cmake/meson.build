way_up = []
foreach folder : get_option('libdir').split('/')
  way_up += '..'
endforeach
cmake_dir = get_option('libdir') / 'cmake/Plotproof'

configure_file(
  input: 'PlotproofConfig.cmake.in',
  output: 'PlotproofConfig.cmake',
  configuration: {'INCLUDE_FROM_LIB': '/'.join(way_up) / get_option('includedir')},
  format: 'cmake@',
  install_dir: cmake_dir,
)
configure_file(
  input: 'PlotproofConfigVersion.cmake.in',
  output: 'PlotproofConfigVersion.cmake',
  configuration: {'VERSION': meson.project_version()},
  format: 'cmake@',
  install_dir: cmake_dir,
)
