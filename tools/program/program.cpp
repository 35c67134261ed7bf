#include "tools/program/program.hpp"

#include "tools/commands/commands.hpp"

#include <algorithm>

namespace plotproof::tools {

Program plotproof_program() {
    Program program{
        nullptr, {diff_command(), init_command(), import_ink_command(), explain_command()}, {}};
    for (const Command& command : gate_program(nullptr).commands) {
        if (std::ranges::count(program.commands, command.name, &Command::name) == 0) {
            program.others.push_back(command.name);
        }
    }
    return program;
}

} // namespace plotproof::tools
