// What the proof needs to know of a story's words.
#pragma once

#include "engine/model/model.hpp"

namespace plotproof::proof {

struct Wording {
    /// Choices of one menu, or interactions, that have the same words.
    struct Twins {
        std::vector<model::Index> choices;
        /// Empty if they share a key.
        std::string locale;
    };
    /// A line or label that prints a text variable, whatever its cases select.
    struct Print {
        model::Ref definition;
        model::Index variable;
    };
    std::vector<Twins> twins;
    std::vector<Print> prints;
};

} // namespace plotproof::proof
