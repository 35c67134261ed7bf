project(
  'plotproof',
  'cpp',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['cpp_std=c++20', 'buildtype=release', 'optimization=2', 'warning_level=2'],
)

cpp = meson.get_compiler('cpp')
pkgconfig = import('pkgconfig')

# Internal headers are included by their path from here, such as "engine/model/model.hpp".
source_root = include_directories('.')

# Compiling content is what authors wait for, and linking comes next.
fast_linker_args = cpp.first_supported_link_argument('-fuse-ld=mold', '-fuse-ld=lld')

# A game may build itself unoptimized, as its content compiles faster so; Plotproof is optimized
# all the same. It is not installed along with the game.
library_options = meson.is_subproject() ? ['optimization=2', 'debug=false'] : []
# Most of a small file's cost is its headers, so several are compiled as one. Each library says how
# many: few enough that an edit to one of them is soon compiled.
library_options += ['unity=' + (get_option('unity_build') ? 'on' : 'off')]
installs = not meson.is_subproject()

subdir('engine')
subdir('engine/adapters')
if get_option('tools')
  subdir('engine/text')
  subdir('fingerprints')
  subdir('validation')
  subdir('tools')
endif

if not meson.is_subproject()
  subdir('tools/cmake')
  subdir('content')
  subdir('tests/portability')
  if get_option('fuzz')
    subdir('tests/fuzz')
  endif
  if get_option('tools') and get_option('tests')
    subdir('tests')
  endif
endif
