project('spdlog', 'cpp', version: '1.10.0')

# Header-only. Distributions' source packages leave out the bundled fmt.
has_own_fmt = import('fs').exists('include/spdlog/fmt/bundled')
spdlog_dep = declare_dependency(
  include_directories: 'include',
  compile_args: has_own_fmt ? [] : ['-DSPDLOG_FMT_EXTERNAL', '-DFMT_HEADER_ONLY'],
)
