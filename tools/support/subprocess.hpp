#pragma once

#include <plotproof/result.hpp>

#include <string>
#include <vector>

namespace plotproof::tools {

struct ProgramFailure {
    std::string cause;
};

/// Runs a program from the PATH, with no shell, and returns its standard output.
Result<std::string, ProgramFailure> output_of(std::vector<std::string> command,
                                              std::string_view input);

} // namespace plotproof::tools
