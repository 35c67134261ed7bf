#pragma once

#include "fingerprints/diff.hpp"
#include "tools/output/terminal.hpp"

namespace plotproof::tools {

std::string changes_as_text(const std::vector<Change>& changes, Style style);
std::string changes_as_json(const std::vector<Change>& changes);

} // namespace plotproof::tools
