#pragma once

#include <filesystem>
#include <iosfwd>

namespace plotproof::tools {

/// All that a command knows of its surroundings, so that tests can supply their own.
struct Console {
    std::istream& in;
    std::ostream& out;
    std::ostream& err;
    std::filesystem::path working_folder;
    std::filesystem::path program = {};
    bool has_colour = false;
    /// Whether a person is at standard input, and at standard error.
    bool is_interactive = false;
    bool shows_progress = false;
};

} // namespace plotproof::tools
