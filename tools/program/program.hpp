// The `plotproof` program. A game's gate links none of this.
#pragma once

#include "tools/cli/command.hpp"

namespace plotproof::tools {

Command init_command();
Command import_ink_command();

Program plotproof_program();

} // namespace plotproof::tools
