#include "tools/cli/dispatch.hpp"

#include "engine/support/speller.hpp"
#include "engine/support/strings.hpp"
#include "tools/cli/options.hpp"

#include <algorithm>
#include <ostream>

namespace plotproof::tools {
namespace {

/// Takes the command's name out of the arguments.
Command take_command(std::vector<std::string>& arguments, const Program& program) {
    const auto word = std::ranges::find_if(
        arguments, [](const std::string& each) { return !each.starts_with('-'); });
    if (word == arguments.end()) {
        throw Failure("no command is given; --help lists them");
    }
    const std::string two_words = word + 1 != arguments.end() ? concat(*word, ' ', word[1]) : "";
    std::vector<std::string_view> names;
    std::vector<std::string_view> family;
    for (const Command& command : program.commands) {
        if (command.name == *word || command.name == two_words) {
            arguments.erase(word, word + (command.name == *word ? 1 : 2));
            return command;
        }
        (command.name.starts_with(*word + ' ') ? family : names).push_back(command.name);
    }
    for (const std::string_view other : program.others) {
        if (other.substr(0, other.find(' ')) == *word) {
            throw Failure(concat(other == two_words ? two_words : *word,
                                 program.story != nullptr
                                     ? " is a command of the plotproof program"
                                     : " needs content: run it with your game's gate"));
        }
        names.push_back(other);
    }
    if (!family.empty()) {
        throw Failure(concat(*word, " takes a second word: ", join(family, ", ")));
    }
    throw Failure(concat("there is no command '", *word, "'", did_you_mean(*word, names)));
}

Status run_command(const Program& offering, Invocation invocation,
                   std::vector<std::string> arguments) {
    const Console& console = invocation.console;
    const std::string program =
        console.program.empty() ? "plotproof" : console.program.filename().string();
    if (arguments == std::vector<std::string>{"--version"}) {
        console.out << "plotproof " PLOTPROOF_VERSION "\n";
        return Status::passed;
    }
    if (arguments.size() > 1 && arguments.front() == "help") {
        std::ranges::rotate(arguments, arguments.begin() + 1);
        arguments.back() = "--help";
    }
    std::vector<Command> offered = offering.commands;
    if (arguments.empty()) {
        console.err << program_help(program, offered);
        return Status::broken;
    }
    if (arguments.back() == "--help" || arguments.back() == "-h" ||
        arguments == std::vector<std::string>{"help"}) {
        // Before any command, or after the first word of a two-word one.
        const std::string prefix = arguments.size() == 2 ? arguments.front() + ' ' : "";
        std::erase_if(offered,
                      [&](const Command& command) { return !command.name.starts_with(prefix); });
        if (arguments.size() <= 2 && !offered.empty()) {
            console.out << program_help(program, offered);
            return Status::passed;
        }
    }
    const Command command = take_command(arguments, offering);
    parse_arguments(command, arguments, invocation);
    if (invocation.has("help")) {
        console.out << command_help(program, command);
        return Status::passed;
    }
    if (invocation.has("verbose") || invocation.has("quiet")) {
        invocation.log.set_level(invocation.has("verbose") ? Log::Level::verbose
                                                           : Log::Level::quiet);
    }
    if (invocation.has("directory")) {
        std::filesystem::path& folder = invocation.console.working_folder;
        folder = canonical(folder / invocation.value("directory"));
    }
    return command.run(invocation);
}

} // namespace

Status dispatch(const Program& program, std::vector<std::string> arguments, Console& console) {
    Log log(console.err);
    try {
        const Status status =
            run_command(program, {console, log, program.story}, std::move(arguments));
        if (!console.out.flush()) {
            throw Failure("standard output cannot be written");
        }
        return status;
    } catch (const Refusal& refusal) {
        log.error(refusal.what());
        return Status::failed;
    } catch (const Failure& failure) {
        log.error(failure.what());
    } catch (const std::filesystem::filesystem_error& error) {
        log.error(concat(error.path1().string(), ": ", error.code().message()));
    } catch (const std::bad_alloc&) {
        log.error("out of memory");
    } catch (const std::exception& error) {
        log.error(concat("internal failure: ", error.what()));
    }
    return Status::broken;
}

} // namespace plotproof::tools
