#include "engine/support/strings.hpp"
#include "tools/map/chart.hpp"

#include "engine/support/digraph.hpp"

#include <algorithm>
#include <map>

namespace plotproof::tools {
namespace {

using model::Index;

constexpr std::size_t most_boxes = 80;

/// For each box, a number that it shares with all that arrows other than calls join it to.
std::vector<Index> conversations_of(const Chart& chart) {
    std::vector<Digraph::Edge> edges;
    for (Index box = 0; box < chart.boxes.size(); ++box) {
        for (const Box::Arrow& arrow : chart.boxes[box].arrows) {
            if (!arrow.is_call) {
                edges.insert(edges.end(), {{box, arrow.to}, {arrow.to, box}});
            }
        }
    }
    return Digraph(chart.boxes.size(), edges).components();
}

/// Depth first from the entrances, and then from what none leads to. A menu's choices and a node's
/// arms follow it at once.
std::vector<Index> reading_order(const model::Model& model, const Chart& chart) {
    std::vector<Index> pending;
    for (Index node = chart.first_choice; node-- > 0;) {
        pending.push_back(node);
    }
    std::for_each(model.interactions.rbegin(), model.interactions.rend(),
                  [&](Index choice) { pending.push_back(chart.first_choice + choice); });
    if (model.start != model::none) {
        pending.push_back(model.start);
    }
    std::vector<Index> order;
    std::vector<bool> is_listed(chart.boxes.size());
    while (!pending.empty()) {
        const Index first = pending.back();
        pending.pop_back();
        if (is_listed[first]) {
            continue;
        }
        is_listed[first] = true;
        const auto waiting = static_cast<std::ptrdiff_t>(pending.size());
        order.push_back(first);
        for (std::size_t at = order.size() - 1; at < order.size(); ++at) {
            for (const Box::Arrow& arrow : chart.boxes[order[at]].arrows) {
                if (!arrow.is_call) {
                    (arrow.to < chart.first_choice ? pending : order).push_back(arrow.to);
                }
            }
        }
        std::reverse(pending.begin() + waiting, pending.end());
    }
    return order;
}

} // namespace

std::vector<Sheet> divide_into_sheets(const model::Model& model, const Chart& chart) {
    const std::vector<Index> conversation_of = conversations_of(chart);
    std::vector<Sheet> wholes;
    std::map<Index, std::size_t> positions;
    for (const Index box : reading_order(model, chart)) {
        // Interactions that start no conversation share a sheet.
        const model::Ref definition = chart.boxes[box].definition;
        const bool is_action = definition.kind == Kind::choice && chart.boxes[box].arrows.empty() &&
                               model.choices[definition.index].node == model::none;
        const auto [position, is_new] =
            positions.try_emplace(is_action ? model::none : conversation_of[box], wholes.size());
        if (is_new) {
            wholes.push_back(
                {is_action ? "Everyday actions" : std::string(model.named(definition).id), {}});
        }
        wholes[position->second].boxes.push_back(box);
    }
    std::vector<Sheet> sheets;
    for (const Sheet& whole : wholes) {
        const std::size_t parts = (whole.boxes.size() + most_boxes - 1) / most_boxes;
        for (std::size_t part = 0; part < parts; ++part) {
            const auto boundary = [&](std::size_t before) {
                return whole.boxes.begin() +
                       static_cast<std::ptrdiff_t>(whole.boxes.size() * before / parts);
            };
            sheets.push_back(
                {concat(whole.title, parts > 1 ? concat(" (", part + 1, " of ", parts, ')') : ""),
                 {boundary(part), boundary(part + 1)}});
        }
    }
    return sheets;
}

} // namespace plotproof::tools
