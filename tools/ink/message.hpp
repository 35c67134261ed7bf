#pragma once

#include "tools/ink/value.hpp"

namespace plotproof::ink {

/// As ICU MessageFormat, trimmed. ink also joins the runs of blanks in a line, but not in a label.
std::string as_message(const Text& text, const Variables& variables, bool is_line);

} // namespace plotproof::ink
