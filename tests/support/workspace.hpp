#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace plotproof::authoring {
struct Story;
}

namespace plotproof::tests {

struct Run {
    int status;
    std::string out;
    std::string err;
};

/// A temporary folder with an empty plotproof.ini, where commands run in this process.
class Workspace {
public:
    Workspace();
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace();

    std::string path(const std::string& name) const { return (root_ / name).string(); }
    void write(const std::string& name, std::string_view content) const;
    std::string read(const std::string& name) const;

    Run gate(const authoring::Story& story, std::vector<std::string> arguments,
             const std::string& input = "") const;
    /// The program that has no content.
    Run plotproof(std::vector<std::string> arguments) const;

    /// Where commands run, from the root.
    std::string folder = ".";
    bool has_colour = false;

private:
    Run run(const authoring::Story* story, std::vector<std::string> arguments,
            const std::string& input) const;

    std::filesystem::path root_;
};

/// A file of this repository.
std::string read_source(const std::string& path);
/// With the first `part` replaced. There must be one.
std::string replaced(std::string text, std::string_view part, std::string_view replacement);
/// As a Windows editor saves it: with a BOM and CRLF.
std::string windows_style(std::string_view text);

} // namespace plotproof::tests
