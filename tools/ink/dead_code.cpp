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

/// Just after the divert that keeps play from the place.
std::optional<Place> after_divert(Place place) {
    for (;; place = place.container->parent) {
        for (; place.index > 0; --place.index) {
            if (!Place{place.container, place.index - 1}.falls_through()) {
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
    std::erase_if(strays, [](const Stray& each) { return !each.entry.note().live.empty(); });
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
