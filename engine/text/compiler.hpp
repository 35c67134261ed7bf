#pragma once

#include "engine/text/catalog.hpp"

namespace plotproof::text {

struct CompileError {
    /// The position of the catalog.
    std::size_t catalog;
    std::size_t line;
    std::string message;
};

/// What CompiledText loads. The source locale's catalog comes first.
Result<std::string, std::vector<CompileError>> compile(std::span<const Catalog> catalogs);

} // namespace plotproof::text
