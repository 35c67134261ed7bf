#pragma once

#include "tools/cli/console.hpp"
#include "tools/cli/log.hpp"
#include "tools/support/failure.hpp"

#include <map>
#include <vector>

namespace plotproof::authoring {
struct Story;
}

namespace plotproof::tools {

enum class Status : unsigned char { passed = 0, failed = 1, broken = 2 };

struct Option {
    std::string_view name;
    /// A placeholder such as FILE, the permitted words as "text|json" (the default first), or
    /// nothing for a switch.
    std::string_view value;
    std::string_view help;
};

/// One run of a command.
struct Invocation {
    Console& console;
    Log& log;
    /// Null in the `plotproof` program, which has no content.
    const authoring::Story* story;
    std::vector<std::string> operands = {};
    std::map<std::string_view, std::string> options = {};

    bool has(std::string_view option) const { return options.contains(option); }
    const std::string& value(std::string_view option) const { return options.at(option); }
};

struct Command {
    /// One word, or two for a subcommand.
    std::string_view name;

    /// Such as "OLD [NEW]": one word for each operand, in brackets if it may be left out, and with
    /// "..." after the last if it may be repeated.
    std::string_view operands;
    std::string_view summary;
    std::vector<Option> options;
    /// Each is the arguments, and what they do.
    std::vector<std::pair<std::string_view, std::string_view>> examples;
    Status (*run)(const Invocation& invocation);
};

/// A gate, or the `plotproof` program.
struct Program {
    /// Null in the `plotproof` program, which has no content.
    const authoring::Story* story;
    /// In the order of --help.
    std::vector<Command> commands;
    /// The commands that only the other kind of program has.
    std::vector<std::string_view> others;
};

} // namespace plotproof::tools
