#pragma once

#include "tools/cli/command.hpp"

#include <functional>

namespace plotproof::tools {

/// Runs the command that the arguments name.
Status dispatch(const Program& program, std::vector<std::string> arguments, Console& console);

/// The same, on the process's own arguments and streams. The program is made only once it is known
/// that there is memory for it.
int run_process(const std::function<Program()>& make_program, int argc, char** argv);

} // namespace plotproof::tools
