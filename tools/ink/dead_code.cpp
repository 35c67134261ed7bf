#include "tools/ink/dead_code.hpp"

#include <algorithm>

namespace plotproof::ink {
namespace {

bool has_own_name(const Container& container) {
    return container.parent.container != nullptr && !container.is_inline &&
           container.scope != container.parent.container->scope;
}

bool is_function(const Container& container) {
    const auto returns = [](const Instruction& each) {
        return each.is("~ret") || (each.child != nullptr && is_function(*each.child));
    };
    return std::ranges::any_of(container.instructions, returns) ||
           std::ranges::any_of(container.named, [](const auto& each) {
               return !each.second->is_inline && is_function(*each.second);
           });
}

bool never_falls_through(Place place) {
    const Instruction& instruction = place.container->instructions[place.index];
    const bool starts_thread =
        place.index > 0 && Place{place.container, place.index - 1}.holds("thread");
    const auto path = instruction.text_member("->");
    return instruction.is("end") || instruction.is("done") || instruction.is("->->") ||
           (path && path != ".^.s" && !instruction.has("c") && !starts_thread);
}

/// Just after the divert that keeps play from the place.
std::optional<Place> after_divert(Place place) {
    for (;; place = place.container->parent) {
        for (; place.index > 0; --place.index) {
            if (never_falls_through({place.container, place.index - 1})) {
                return place;
            }
        }
        if (!place.container->is_inline) {
            return {};
        }
    }
}

} // namespace

std::vector<Stray> possible_strays(const Script& script) {
    std::vector<Stray> strays;
    for (const Container& each : script.containers()) {
        if (has_own_name(each) && !each.instructions.empty() &&
            !each.instructions.front().has("temp=") && !is_function(each)) {
            strays.push_back({&each, {&each, 0}});
        }
        for (std::size_t index = 0; index < each.instructions.size(); ++index) {
            if (const auto path = each.instructions[index].text_member("*")) {
                if (const auto entry = after_divert({&each, index})) {
                    strays.push_back({script.find(*path, each).container, *entry});
                }
            }
        }
    }
    return strays;
}

std::vector<std::string> left_out(const Script& script, const std::set<const Container*>& entered) {
    std::vector<std::string> names;
    for (const Container& each : script.containers()) {
        if ((has_own_name(each) || each.choice_number > 0) && !entered.contains(&each)) {
            names.push_back(each.name());
        }
    }
    return names;
}

} // namespace plotproof::ink
