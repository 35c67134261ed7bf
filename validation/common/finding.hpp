#pragma once

#include "validation/proof/witness.hpp"

#include <plotproof/defect.hpp>

namespace plotproof::validation {

enum class Severity : unsigned char { off, warning, error };

std::string_view name_of(Severity severity);

struct Finding {
    Subject subject;
    std::string message;
    /// What to do about it.
    std::string help;
    std::vector<Defect::Related> related = {};
    std::optional<proof::Witness> witness = {};
    /// Only a warning, unless the settings name a severity for its rule.
    bool is_mild = false;
    /// For a rule about old saves: the release whose saves it is about.
    std::string release = {};
    /// The report fills in these two.
    std::string_view rule = {};
    Severity severity = Severity::error;
};

} // namespace plotproof::validation
