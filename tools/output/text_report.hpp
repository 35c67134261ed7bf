#pragma once

#include "tools/sources/sources.hpp"
#include "tools/support/terminal.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::tools {

/// In the manner of a compiler: place, message and rule, the source line, related places, help.
std::string findings_as_text(const validation::Findings& findings, Sources& sources, Style style);

} // namespace plotproof::tools
