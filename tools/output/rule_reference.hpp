#pragma once

#include "validation/rules/rule.hpp"

namespace plotproof::tools {

/// Markdown, which reads well in a terminal too.
std::string rule_page(const validation::Rule& rule);
/// The whole of docs/rules.md.
std::string rule_reference();
/// One line for each rule.
std::string rule_list();

} // namespace plotproof::tools
