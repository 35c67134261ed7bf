#pragma once

#include "engine/model/model.hpp"

#include <map>
#include <set>

namespace plotproof::validation {

/// What a `select` on a text variable can meet.
struct TextValues {
    /// The default, and each text that the story sets it to or compares it with.
    std::set<std::string, std::less<>> known;
    /// The game or the player may give it any other.
    bool is_open = false;
    /// The cases of the source catalog's selects on it.
    std::set<std::string, std::less<>> source_cases;
};

/// By the ID of each text variable.
using TextVariables = std::map<std::string_view, TextValues>;

/// Without the `source_cases`.
TextVariables text_variables_of(const model::Model& model);

} // namespace plotproof::validation
