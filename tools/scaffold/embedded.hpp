#pragma once

#include <string_view>

namespace plotproof::tools {

/// A file that tools/meson.build compiles in, by its path from tools/.
std::string_view scaffold_file(std::string_view path);

} // namespace plotproof::tools
