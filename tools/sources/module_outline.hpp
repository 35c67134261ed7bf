#pragma once

#include <map>
#include <string>
#include <vector>

namespace plotproof::tools {

/// What one C++ file says of modules, as far as its text tells.
struct ModuleOutline {
    struct Definition {
        std::string name;
        /// Empty unless it is written as a literal.
        std::string id;
        int first_line;
        int last_line;
    };

    std::vector<Definition> definitions;
    /// How often each name stands in a list of addresses, as in a story's `modules`.
    std::map<std::string, std::size_t> listings;
    bool runs_gate = false;
};

ModuleOutline outline_modules(std::string_view source);

} // namespace plotproof::tools
