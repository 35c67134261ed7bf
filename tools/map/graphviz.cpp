#include "tools/map/graphviz.hpp"

#include "engine/support/strings.hpp"
#include "tools/support/failure.hpp"
#include "tools/support/subprocess.hpp"
#include "tools/support/terminal.hpp"
#include "validation/common/parallel.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>

namespace plotproof::tools {
namespace {

using model::Index;

// These agree with map.css. Graphviz counts in inches.
constexpr long pixels_per_inch = 100;
constexpr long box_width = 270;
constexpr long line_height = 18;
constexpr long padding = 16;
constexpr long columns = 34;

/// Ample for wrapped text. A character of three bytes or more may be twice as wide.
long height_of(const Box& box) {
    constexpr long most_lines = 24;
    long lines = 0;
    for (const Box::Row& row : box.rows) {
        long width = 0;
        for (const char c : row.text) {
            const auto byte = static_cast<unsigned char>(c);
            width += c == '\n' ? columns : byte >= 0xE0U ? 2 : (byte & 0xC0U) != 0x80U ? 1 : 0;
        }
        lines += std::max(1L, (width + columns - 1) / columns);
    }
    return padding + line_height * std::min(lines, most_lines);
}

std::string inches(long pixels) {
    return concat(pixels / pixels_per_inch, '.', pixels / 10 % 10, pixels % 10);
}

/// Sizes and arrows alone: the page itself draws the text.
std::string skeleton_of(const Chart& chart, const Sheet& sheet) {
    std::string out = concat("digraph{ranksep=0.3;nodesep=0.2;nslimit=4;edge[arrowhead=none];",
                             "node[shape=box,fixedsize=true,label=\"\",width=", inches(box_width),
                             ",height=", inches(padding + line_height), "];");
    for (const Index box : sheet.boxes) {
        append(out, 'b', box, "[height=", inches(height_of(chart.boxes[box])), "];");
    }
    const std::set<Index> own(sheet.boxes.begin(), sheet.boxes.end());
    std::size_t links = 0;
    for (const Index box : sheet.boxes) {
        for (const Box::Arrow& arrow : chart.boxes[box].arrows) {
            // The rest of a huge menu is on the sheets that follow.
            if (own.contains(arrow.to) || arrow.to < chart.first_choice || ++links <= 10) {
                append(out, 'b', box, "->", own.contains(arrow.to) ? 'b' : 'l', arrow.to, ';');
            }
        }
    }
    return out + "}\n";
}

/// Reads the `plain` output format, whose y axis points up.
std::vector<Layout> read_layouts(const std::string& plain) {
    std::istringstream in(plain);
    in.imbue(std::locale::classic());
    const auto pixels = [&] {
        double value = 0;
        in >> value;
        return std::lround(value * pixels_per_inch);
    };
    std::vector<Layout> layouts;
    for (std::string word, name; in >> word; std::getline(in, word)) {
        if (word == "graph") {
            in >> name;
            layouts.push_back({pixels(), pixels(), {}, {}});
        } else if (word == "node" && !layouts.empty()) {
            in >> name;
            Layout::Frame frame{static_cast<Index>(std::stoul(name.substr(1))),
                                name.front() == 'l',
                                pixels(),
                                pixels(),
                                pixels(),
                                pixels()};
            frame.x -= frame.width / 2;
            frame.y = layouts.back().height - frame.y - frame.height / 2;
            layouts.back().frames.push_back(frame);
        } else if (word == "edge" && !layouts.empty()) {
            int points = 0;
            in >> name >> name >> points;
            std::string& path = layouts.back().arrows.emplace_back();
            for (int point = 0; point < points; ++point) {
                append(path, point == 0 ? 'M' : point == 1 ? 'C' : ' ', pixels(), ',');
                append(path, layouts.back().height - pixels());
            }
        }
    }
    return layouts;
}

/// In a label, a backslash and an ampersand both start something.
std::string label_text(std::string_view text) {
    std::string out;
    for (const char c : printable(shortened(text, 400))) {
        append(out, c == '"' || c == '\\' ? "\\" : "", c, c == '&' ? "amp;" : "");
    }
    return out;
}

} // namespace

std::vector<Layout> lay_out(const Chart& chart) {
    constexpr std::size_t batch = 32;
    std::vector<Layout> layouts(chart.sheets.size());
    validation::in_parallel((layouts.size() + batch - 1) / batch, [&](std::size_t job) {
        const std::size_t count = std::min(batch, layouts.size() - job * batch);
        std::string graphs;
        for (const Sheet& sheet : std::span(chart.sheets).subspan(job * batch, count)) {
            graphs += skeleton_of(chart, sheet);
        }
        const auto plain = output_of({"dot", "-q", "-Tplain"}, graphs);
        std::vector<Layout> done = read_layouts(plain ? *plain : "");
        if (done.size() != count) {
            throw Failure(concat("the map is laid out by Graphviz, which must be installed; ",
                                 plain ? "dot left out a graph" : plain.error().cause));
        }
        std::ranges::move(done, &layouts[job * batch]);
    });
    return layouts;
}

std::string chart_as_dot(const Chart& chart, const std::vector<bool>& is_unreachable) {
    std::string out = "digraph story {\n  node [shape=box];\n";
    for (Index index = 0; index < chart.boxes.size(); ++index) {
        const Box& box = chart.boxes[index];
        append(out, "  b", index, " [label=\"");
        for (const Box::Row& row : box.rows) {
            append(out, label_text(row.text), "\\l");
        }
        append(out, '"', index >= chart.first_choice ? ", style=rounded" : "",
               is_unreachable[index] ? ", color=gray, fontcolor=gray" : "", "];\n");
        for (const Box::Arrow& arrow : box.arrows) {
            append(out, "  b", index, " -> b", arrow.to, arrow.is_call ? " [style=dashed]" : "",
                   ";\n");
        }
    }
    return out + "}\n";
}

} // namespace plotproof::tools
