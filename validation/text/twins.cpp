#include "validation/text/twins.hpp"

#include <algorithm>
#include <span>

namespace plotproof::validation {

void find_twins(const model::Model& model, const std::string& locale,
                const std::function<std::string_view(model::Index)>& words,
                std::vector<proof::Wording::Twins>& twins) {
    std::vector<std::pair<std::string_view, std::size_t>> labels;
    const auto look_through = [&](std::span<const model::Index> menu) {
        labels.clear();
        for (std::size_t position = 0; position < menu.size(); ++position) {
            labels.emplace_back(words(menu[position]), position);
        }
        std::ranges::sort(labels);
        for (std::size_t first = 0, end = 0; first < labels.size(); first = end) {
            for (; end < labels.size() && labels[end].first == labels[first].first; ++end) {
            }
            if (end - first > 1 && !labels[first].first.empty()) {
                std::vector<model::Index>& choices =
                    twins.emplace_back(proof::Wording::Twins{{}, locale}).choices;
                for (const auto& label : std::span(labels).subspan(first, end - first)) {
                    choices.push_back(menu[label.second]);
                }
            }
        }
    };
    look_through(model.interactions);
    for (const model::Node& node : model.nodes) {
        if (const auto* menu = std::get_if<model::Menu>(&node.exit)) {
            look_through(menu->choices);
        }
    }
}

} // namespace plotproof::validation
