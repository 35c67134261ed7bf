#include "validation/proof/questions/history.hpp"

namespace plotproof::proof {
namespace {

/// Empty if such saves are those of a new game.
std::optional<History> history_of(const Request& request, Routes routes, std::string name,
                                  const std::function<bool(const Version&)>& is_origin) {
    History history{{}, routes, std::move(name)};
    std::vector<History::Entry>& versions = history.versions;
    for (const Version& release : request.releases) {
        const History::Entry entry{release, is_origin(release)};
        // A release with the same logic as the one before adds nothing.
        if (!versions.empty() && has_same_logic(versions.back(), release)) {
            versions.back() = entry.is_origin ? entry : versions.back();
        } else if (!versions.empty() || entry.is_origin) {
            versions.push_back(entry);
        }
    }
    const History::Entry today{{"", request.story}, false};
    if (!versions.empty() && has_same_logic(versions.back(), today)) {
        versions.pop_back();
    }
    for (const History::Entry& entry : versions) {
        history.release = entry.is_origin ? entry.name : history.release;
    }
    versions.push_back(today);
    return versions.size() > 1 ? std::optional(std::move(history)) : std::nullopt;
}

} // namespace

History new_game(const Request& request) {
    return {{{{"", request.story}, true}}, Routes::all, "a new game"};
}

std::vector<History> histories_of_old_saves(const Request& request, Routes routes) {
    std::vector<History> histories;
    const auto add = [&](std::string name, const std::function<bool(const Version&)>& is_origin) {
        if (auto history = history_of(request, routes, std::move(name), is_origin)) {
            histories.push_back(std::move(*history));
        }
    };
    add("old saves", [&](const Version& each) { return !request.singled_out.contains(each.name); });
    for (const std::string& name : request.singled_out) {
        add("saves of release " + name, [&](const Version& each) { return each.name == name; });
    }
    return histories;
}

History releases_beside_today(const Request& request) {
    History history = new_game(request);
    history.routes = Routes::direct;
    history.name = "what old saves have lost";
    for (const Version& release : request.releases | std::views::reverse) {
        if (std::ranges::none_of(history.versions, [&](const Version& later) {
                return has_same_logic(release, later);
            })) {
            history.versions.insert(history.versions.begin(), {release, true});
        }
    }
    return history;
}

} // namespace plotproof::proof
