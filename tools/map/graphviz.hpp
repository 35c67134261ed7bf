#pragma once

#include "tools/map/chart.hpp"

namespace plotproof::tools {

/// A sheet's layout, in pixels from its top left corner.
struct Layout {
    struct Frame {
        model::Index box;
        /// Whether it only points to a box on another sheet.
        bool is_link;
        long x;
        long y;
        long width;
        long height;
    };

    long width = 0;
    long height = 0;
    std::vector<Frame> frames;
    /// SVG path data.
    std::vector<std::string> arrows;
};

/// One for each sheet. Runs Graphviz's `dot`, and throws Failure if that cannot be done.
std::vector<Layout> lay_out(const Chart& chart);

/// The whole story in the DOT language.
std::string chart_as_dot(const Chart& chart, const std::vector<bool>& is_unreachable);

} // namespace plotproof::tools
