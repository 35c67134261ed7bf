#pragma once

#include <string>
#include <string_view>

namespace plotproof {

/// A localization key. Most are made from an ID, so the parts are joined only when asked for.
struct KeyView {
    std::string_view prefix;
    std::string_view middle;
    std::string_view suffix;

    std::string str() const { return std::string(prefix).append(middle).append(suffix); }
    bool operator==(std::string_view key) const {
        return key.size() == prefix.size() + middle.size() + suffix.size() &&
               key.starts_with(prefix) && key.ends_with(suffix) &&
               key.substr(prefix.size(), middle.size()) == middle;
    }
};

} // namespace plotproof
