#pragma once

#include "engine/model/definitions.hpp"

namespace plotproof::model {

/// Definitions before linking, in any order, from compiled content or from a manifest. A choice's
/// `node` and a stage's `quest` are positions in the draft; other indexes come from `refer`.
struct Draft : Definitions {
    std::vector<std::string_view> references;
    /// Defects that only the source's own shape can show.
    std::vector<Defect> defects;
    /// Each place where compiled logic names a constant, with the value that it has there.
    struct ConstantUse {
        std::string_view id;
        std::int32_t value;
        Subject holder;
    };
    std::vector<ConstantUse> constant_uses;
    /// For each compiled module, how many nodes and choices there are up to its end.
    struct Extent {
        SourcePlace module;
        std::size_t nodes;
        std::size_t choices;
    };
    std::vector<Extent> extents;

    Index refer(std::string_view id) {
        references.push_back(id);
        return static_cast<Index>(references.size() - 1);
    }
    /// A copy that lives as long as the definitions.
    const char* keep(std::string text) {
        return storage.emplace_back(std::make_shared<const std::string>(std::move(text)))->c_str();
    }
};

} // namespace plotproof::model
