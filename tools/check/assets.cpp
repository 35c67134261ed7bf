#include "tools/check/assets.hpp"

#include "engine/canonical/notation.hpp"
#include "engine/support/speller.hpp"
#include "engine/support/strings.hpp"

#include <algorithm>

namespace plotproof::tools {
namespace {

/// What each `*` stands for: one character or more, and as few as will do.
std::optional<std::vector<std::string_view>> match_stars(std::string_view pattern,
                                                         std::string_view name) {
    std::vector<std::string_view> parts;
    std::size_t star = pattern.find('*');
    if (star == std::string_view::npos || !name.starts_with(pattern.substr(0, star))) {
        return pattern == name ? std::optional(parts) : std::nullopt;
    }
    for (name.remove_prefix(star); star != std::string_view::npos;) {
        pattern.remove_prefix(star + 1);
        star = pattern.find('*');
        const std::string_view next = pattern.substr(0, star);
        const std::size_t end = star != std::string_view::npos ? name.find(next, 1)
                                : name.ends_with(next)         ? name.size() - next.size()
                                                               : 0;
        if (end == 0 || end == std::string_view::npos) {
            return std::nullopt;
        }
        parts.push_back(name.substr(0, end));
        name.remove_prefix(end + next.size());
    }
    return parts;
}

/// By the pattern that spells out the most. It takes as few of the cue's values as it needs.
std::optional<std::string> path_of(const Settings& settings, std::string_view cue,
                                   std::span<const NarrativeValue> values) {
    std::optional<std::pair<std::size_t, std::string>> best;
    for (std::size_t count = 0; count <= values.size(); ++count) {
        std::string name(cue);
        for (const NarrativeValue& value : values.first(count)) {
            append(name, '.',
                   value.as_text() ? std::string(value.as_text().value_or("")) : describe(value));
        }
        for (const Settings::AssetPattern& pattern : settings.assets) {
            const auto parts = match_stars(pattern.cue, name);
            if (parts && (!best || pattern.cue.size() - parts->size() > best->first)) {
                best.emplace(pattern.cue.size() - parts->size(), "");
                for (std::size_t star = 0; const char each : pattern.path) {
                    best->second += each == '*' ? (*parts)[star++] : std::string_view(&each, 1);
                }
            }
        }
    }
    return best ? std::optional(best->second) : std::nullopt;
}

/// Goes by the folders' listings, as some systems open a file in any letter case.
class AssetFinder {
public:
    explicit AssetFinder(std::filesystem::path root) : root_(std::move(root)) {}

    /// Fills in what was probably meant, unless the file is there.
    bool finds(validation::MissingAsset& asset) {
        std::filesystem::path found;
        const std::filesystem::path wanted = std::filesystem::path(asset.path).lexically_normal();
        for (auto part = wanted.begin(); part != wanted.end(); ++part) {
            const std::vector<std::string>& names = listing(found);
            const std::string name = part->string();
            if (name == ".." || *part == wanted.root_path() ||
                std::ranges::binary_search(names, name)) {
                found /= *part;
                continue;
            }
            const auto alike = std::ranges::find(names, ascii_lowercase(name), ascii_lowercase);
            if (alike == names.end()) {
                const std::vector<std::string_view> views(names.begin(), names.end());
                const auto nearest = std::next(part) == wanted.end() ? Speller(views).nearest(name)
                                                                     : std::vector<model::Index>();
                asset.nearest =
                    nearest.empty() ? "" : (found / names[nearest.front()]).generic_string();
                return false;
            }
            found /= *alike;
        }
        std::error_code unknown;
        const bool is_there = found.has_extension() ? is_regular_file(root_ / found, unknown)
                                                    : exists(root_ / found, unknown);
        asset.differs_in_case = is_there && found != wanted;
        asset.nearest = asset.differs_in_case ? found.generic_string() : "";
        return is_there && found == wanted;
    }

private:
    const std::vector<std::string>& listing(const std::filesystem::path& folder) {
        const auto [entry, is_new] = listings_.try_emplace(folder);
        if (std::error_code unreadable; is_new) {
            for (const auto& each :
                 std::filesystem::directory_iterator(root_ / folder, unreadable)) {
                entry->second.push_back(each.path().filename().string());
            }
            std::ranges::sort(entry->second);
        }
        return entry->second;
    }

    std::filesystem::path root_;
    std::map<std::filesystem::path, std::vector<std::string>> listings_;
};

} // namespace

std::vector<validation::MissingAsset> find_missing_assets(const Settings& settings,
                                                          const model::Model& model) {
    std::vector<validation::MissingAsset> missing;
    std::map<std::string, std::optional<validation::MissingAsset>> known;
    AssetFinder finder(settings.root);
    const auto look_through = [&](Kind kind, const auto& table) {
        for (model::Index index = 0; index < table.size() && !settings.assets.empty(); ++index) {
            const model::Cues& cues = table[index].cues;
            for (std::size_t cue = 0; cue < cues.ids.size(); ++cue) {
                const auto [entry, is_new] =
                    known.try_emplace(model::notation(cues.ids[cue], cues.values[cue]));
                if (const auto path = is_new ? path_of(settings, cues.ids[cue], cues.values[cue])
                                             : std::nullopt) {
                    validation::MissingAsset asset{{}, entry->first, *path, ""};
                    entry->second = finder.finds(asset) ? std::nullopt : std::optional(asset);
                }
                if (const auto& asset = entry->second) {
                    missing.emplace_back(*asset).holder = {kind, index};
                }
            }
        }
    };
    look_through(Kind::node, model.nodes);
    look_through(Kind::choice, model.choices);
    return missing;
}

} // namespace plotproof::tools
