// Writes the manual page and the bash completion, from the same tables as --help.
#include "engine/support/files.hpp"
#include "engine/support/strings.hpp"
#include "tools/cli/options.hpp"
#include "tools/commands/commands.hpp"
#include "tools/program/program.hpp"
#include "validation/rules/rule.hpp"

#include <algorithm>
#include <iostream>
#include <set>

namespace plotproof::tools {
namespace {

std::string roff(std::string_view text) {
    std::string out = "\\&";
    for (const char each : text) {
        out += each == '-'    ? "\\-"
               : each == '\\' ? "\\e"
               : each == '\'' ? "\\(aq"
                              : std::string(1, each);
    }
    return out;
}

void append_options(std::string& page, std::span<const Option> options) {
    for (const Option& option : options) {
        append(page, ".TP\n\\fB", roff(concat("--", option.name)), "\\fR ", roff(option.value),
               '\n', roff(option.help), '\n');
    }
}

void append_commands(std::string& page, std::string_view program,
                     std::span<const Command> commands) {
    for (const Command& command : commands) {
        append(page, ".SS \"",
               roff(trimmed(concat(program, ' ', command.name, ' ', command.operands))), "\"\n",
               roff(command.summary), '\n');
        append_options(page, command.options);
        for (const auto& [arguments, purpose] : command.examples) {
            append(page, ".TP\nExample: ", roff(concat(program, ' ', arguments)), '\n',
                   roff(purpose), '\n');
        }
    }
}

std::string manual_page() {
    std::string page = R"(.TH PLOTPROOF 1 "" "Plotproof )" PLOTPROOF_VERSION R"("
.SH NAME
plotproof \- check and prove the content of a narrative game
.SH SYNOPSIS
.B plotproof
.I COMMAND
.RI [ OPTIONS ]
.br
.I GATE COMMAND
.RI [ OPTIONS ]
.SH DESCRIPTION
Plotproof checks a story's definitions and translations, and proves that no player can get stuck and
that a patch strands no save.
The story is compiled into a program of its own, the game's
.IR GATE ,
which has the commands that need content.
.B plotproof
has the others.
.SH COMMANDS
)";
    append_commands(page, "plotproof", plotproof_program().commands);
    page += ".SH COMMANDS OF A GATE\n";
    append_commands(page, "GATE", gate_program(nullptr).commands);
    page += ".SH OPTIONS OF EVERY COMMAND\n";
    append_options(page, options_of({}));
    return page + R"(.SH EXIT STATUS
0 if it passed, 1 if it failed, and 2 if it could not run.
.SH FILES
.TP
.I plotproof.ini
The project's settings. The nearest one in or above the working folder is read.
.SH SEE ALSO
The manual in
.IR /usr/share/doc/plotproof ,
beginning with
.IR docs/tutorial.md .
)";
}

/// Lines of a bash `case` on the words so far, which set the words that may come next.
std::string completions(std::string_view program, std::span<const Command> commands) {
    std::string out;
    std::map<std::string, std::set<std::string_view>> first_words;
    const auto add = [&](const std::string& pattern, const auto& words) {
        append(out, "    ", pattern, ") words='", join(words, " "), "' ;;\n");
    };
    for (const Command& command : commands) {
        const std::size_t gap = command.name.find(' ');
        first_words[""].insert(command.name.substr(0, gap));
        if (gap != std::string_view::npos) {
            first_words[concat(' ', command.name.substr(0, gap))].insert(
                command.name.substr(gap + 1));
        }
        const std::string start = concat('\'', program, ' ', command.name, '\'');
        std::vector<std::string> words;
        for (const Option& option : options_of(command)) {
            words.push_back(concat("--", option.name));
            std::string values(option.value.find('|') != std::string_view::npos ? option.value
                                                                                : "");
            std::ranges::replace(values, '|', ' ');
            if (!option.value.empty()) {
                add(concat(start, "*' --", option.name, '\''), std::array{values});
            }
        }
        for (const validation::Rule* rule : command.operands.find("RULE") != std::string_view::npos
                                                ? validation::all_rules()
                                                : std::span<const validation::Rule* const>()) {
            words.emplace_back(rule->name);
        }
        add(start + '*', words);
    }
    for (const auto& [before, words] : first_words) {
        add(concat('\'', program, before, '\''), words);
    }
    return out;
}

std::string bash_completion() {
    return concat(R"(# shellcheck shell=bash
# For a gate too: complete -o default -F _plotproof gate
_plotproof() {
    local program=gate words='' before="${COMP_WORDS[*]:1:COMP_CWORD-1}"
    [ "${1##*/}" != plotproof ] || program=plotproof
    before=${before% =}
    case $program${before:+ $before} in
)",
                  completions("plotproof", plotproof_program().commands),
                  completions("gate", gate_program(nullptr).commands), R"sh(    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "${2#=}")
}
complete -o default -F _plotproof plotproof
)sh");
}

} // namespace
} // namespace plotproof::tools

int main(int argc, char** argv) {
    using namespace plotproof;
    if (argc != 3) {
        std::cerr << "Usage: write-manual MANUAL_PAGE BASH_COMPLETION\n";
        return 2;
    }
    for (const auto& written : {replace_file(argv[1], tools::manual_page()),
                                replace_file(argv[2], tools::bash_completion())}) {
        if (!written) {
            std::cerr << written.error() << '\n';
            return 2;
        }
    }
}
