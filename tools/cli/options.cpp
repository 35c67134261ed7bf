#include "tools/cli/options.hpp"

#include "engine/support/speller.hpp"
#include "engine/support/strings.hpp"

#include <boost/program_options.hpp>

#include <algorithm>
#include <sstream>

namespace plotproof::tools {
namespace {

namespace po = boost::program_options;

po::options_description describe(const std::vector<Option>& options) {
    constexpr unsigned width = 100;
    po::options_description described("Options", width);
    for (const Option& option : options) {
        const std::string name = concat(option.name, option.name == "help" ? ",h" : "");
        const std::string help(option.help);
        if (option.value.empty()) {
            described.add_options()(name.c_str(), help.c_str());
        } else {
            described.add_options()(name.c_str(),
                                    po::value<std::string>()->value_name(std::string(option.value)),
                                    help.c_str());
        }
    }
    return described;
}

void take_option(const Option& option, const po::variables_map& given, Invocation& invocation) {
    const auto found = given.find(std::string(option.name));
    const bool is_choice = option.value.find('|') != std::string_view::npos;
    if (found == given.end()) {
        if (is_choice) {
            invocation.options[option.name] = option.value.substr(0, option.value.find('|'));
        }
        return;
    }
    std::string value = option.value.empty() ? "" : found->second.as<std::string>();
    if (is_choice) {
        value = ascii_lowercase(value);
        if (value.find('|') != std::string::npos ||
            concat('|', option.value, '|').find(concat('|', value, '|')) == std::string::npos) {
            throw Failure(
                concat("--", option.name, " is one of ", option.value, ", not '", value, "'"));
        }
    }
    invocation.options[option.name] = value;
}

void check_operand_count(const Command& command, const std::vector<std::string>& operands) {
    const std::string_view shape = command.operands;
    const auto occurrences = [&](char c) {
        return static_cast<std::size_t>(std::ranges::count(shape, c));
    };
    const std::size_t most = shape.empty() ? 0 : occurrences(' ') + 1;
    if (operands.size() < most - occurrences('[')) {
        throw Failure(concat(command.name, " needs ", shape));
    }
    if (operands.size() > most && !shape.ends_with("...")) {
        throw Failure(concat(command.name, " does not expect '", operands[most], "'"));
    }
}

void append_example(std::string& out, std::string_view program, const auto& example) {
    append(out, "  ", program, ' ', example.first, "\n      ", example.second, '\n');
}

} // namespace

std::vector<Option> options_of(const Command& command) {
    std::vector<Option> options = command.options;
    options.insert(options.end(), {{"directory", "DIR", "work as if started in this folder"},
                                   {"verbose", "", "log each step to standard error"},
                                   {"quiet", "", "log nothing but failures"},
                                   {"help", "", "show this help"}});
    return options;
}

void parse_arguments(const Command& command, const std::vector<std::string>& arguments,
                     Invocation& invocation) {
    const std::vector<Option> options = options_of(command);
    const po::options_description described = describe(options);
    po::variables_map given;
    try {
        // Abbreviations would stop working whenever an option is added.
        const po::parsed_options parsed = po::command_line_parser(arguments)
                                              .options(described)
                                              .style(po::command_line_style::default_style ^
                                                     po::command_line_style::allow_guessing)
                                              .run();
        po::store(parsed, given);
        invocation.operands = po::collect_unrecognized(parsed.options, po::include_positional);
    } catch (const po::unknown_option& error) {
        std::vector<std::string> spelled;
        spelled.reserve(options.size());
        for (const Option& option : options) {
            spelled.push_back(concat("--", option.name));
        }
        const std::vector<std::string_view> names(spelled.begin(), spelled.end());
        throw Failure(error.what() + did_you_mean(error.get_option_name(), names));
    } catch (const po::error& error) {
        throw Failure(error.what());
    }
    for (const Option& option : options) {
        take_option(option, given, invocation);
    }
    if (!invocation.has("help")) {
        check_operand_count(command, invocation.operands);
    }
}

std::string command_help(std::string_view program, const Command& command) {
    std::ostringstream options;
    options << describe(options_of(command));
    std::string out =
        concat("Usage: ", program, ' ', command.name, command.operands.empty() ? "" : " ",
               command.operands, " [OPTIONS]\n\n", command.summary, "\n\n", options.str(),
               "\nExamples:\n");
    for (const auto& example : command.examples) {
        append_example(out, program, example);
    }
    return out;
}

std::string program_help(std::string_view program, std::span<const Command> commands) {
    constexpr std::size_t name_column = 14;
    std::string out = concat("Usage: ", program, " COMMAND [OPTIONS]\n\nCommands:\n");
    for (const Command& command : commands) {
        append(out, "  ", command.name, std::string(name_column - command.name.size(), ' '),
               command.summary, '\n');
    }
    out += "\nExamples:\n";
    for (const Command& command : commands) {
        append_example(out, program, command.examples.front());
    }
    append(out, "\nExit status: 0 passed, 1 failed, 2 could not run.\n", program,
           " COMMAND --help describes a command, and --version gives Plotproof's version.\n");
    return out;
}

} // namespace plotproof::tools
