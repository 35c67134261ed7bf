#pragma once

#include "tools/cli/command.hpp"

#include <span>

namespace plotproof::tools {

/// Fills in the invocation's options and operands, or throws Failure.
void parse_arguments(const Command& command, const std::vector<std::string>& arguments,
                     Invocation& invocation);

/// Its own, and those that every command has.
std::vector<Option> options_of(const Command& command);

std::string command_help(std::string_view program, const Command& command);
std::string program_help(std::string_view program, std::span<const Command> commands);

} // namespace plotproof::tools
