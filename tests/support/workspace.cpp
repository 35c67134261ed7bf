#include "tests/support/workspace.hpp"

#include "engine/support/files.hpp"
#include "tools/cli/dispatch.hpp"
#include "tools/commands/commands.hpp"
#include "tools/program/program.hpp"

#include <cstdlib>
#include <sstream>

namespace plotproof::tests {

namespace fs = std::filesystem;

Workspace::Workspace() {
    std::string pattern = (fs::temp_directory_path() / "plotproof test XXXXXX").string();
    if (mkdtemp(pattern.data()) == nullptr) {
        throw std::runtime_error("no temporary folder");
    }
    root_ = fs::canonical(pattern);
    write("plotproof.ini", "");
}

Workspace::~Workspace() {
    std::error_code ignored;
    fs::remove_all(root_, ignored);
}

void Workspace::write(const std::string& name, std::string_view content) const {
    fs::create_directories((root_ / name).parent_path());
    tools::or_fail(replace_file(path(name), content));
}

std::string Workspace::read(const std::string& name) const {
    return tools::or_fail(read_file(path(name)));
}

Run Workspace::gate(const authoring::Story& story, std::vector<std::string> arguments,
                    const std::string& input) const {
    return run(&story, std::move(arguments), input);
}

Run Workspace::plotproof(std::vector<std::string> arguments) const {
    return run(nullptr, std::move(arguments), "");
}

Run Workspace::run(const authoring::Story* story, std::vector<std::string> arguments,
                   const std::string& input) const {
    std::istringstream in(input);
    std::ostringstream out;
    std::ostringstream err;
    tools::Console console{in, out, err, fs::canonical(root_ / folder)};
    console.has_colour = has_colour;
    const tools::Status status =
        tools::dispatch(story != nullptr ? tools::gate_program(story) : tools::plotproof_program(),
                        std::move(arguments), console);
    return {static_cast<int>(status), out.str(), err.str()};
}

std::string read_source(const std::string& path) {
    return tools::or_fail(read_file(SOURCE_ROOT "/" + path));
}

std::string replaced(std::string text, std::string_view part, std::string_view replacement) {
    return text.replace(text.find(part), part.size(), replacement);
}

std::string windows_style(std::string_view text) {
    std::string out = "\xEF\xBB\xBF";
    for (const char c : text) {
        out.append(c == '\n' ? "\r" : "").push_back(c);
    }
    return out;
}

} // namespace plotproof::tests
