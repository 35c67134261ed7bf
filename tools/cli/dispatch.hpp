#pragma once

#include "tools/cli/command.hpp"

namespace plotproof::tools {

/// Runs the command that the arguments name. `story` is null for the `plotproof` program.
Status dispatch(const authoring::Story* story, std::vector<std::string> arguments,
                Console& console);

/// The same, on the process's own arguments and streams.
int run_process(const authoring::Story* story, int argc, char** argv);

} // namespace plotproof::tools
