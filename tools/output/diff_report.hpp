#pragma once

#include "tools/support/terminal.hpp"
#include "validation/comparison.hpp"

namespace plotproof::tools {

// Changes are grouped by impact. Text and Markdown end with one verdict line.
std::string comparison_as_text(const validation::Comparison& comparison, std::string_view old_name,
                               Style style);
/// Short enough for a pull request's comment, however much changed.
std::string comparison_as_markdown(const validation::Comparison& comparison,
                                   std::string_view old_name);
std::string comparison_as_json(const validation::Comparison& comparison);

} // namespace plotproof::tools
