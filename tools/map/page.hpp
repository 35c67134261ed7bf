#pragma once

#include "tools/map/chart.hpp"
#include "validation/comparison.hpp"

namespace plotproof::tools {

/// What the gate has to say about a chart.
struct Marks {
    const validation::Findings& findings;
    std::string_view summary;
    /// For each box.
    std::vector<bool> is_unreachable;
    /// With the release's name, if there is one to compare with.
    const validation::Comparison* comparison = nullptr;
    std::string_view release = {};
};

/// One HTML page that needs no other file.
std::string chart_as_page(const model::Model& model, const Chart& chart, const Marks& marks);

} // namespace plotproof::tools
