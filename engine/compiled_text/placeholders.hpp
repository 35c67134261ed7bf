#pragma once

#include <plotproof/view.hpp>

#include <functional>

namespace plotproof::text {

/// A placeholder is a variable's or a constant's ID, this and an item's ID, or "day". The first two
/// go first.
inline constexpr std::string_view count_prefix = "count.";
inline constexpr std::string_view day_placeholder = "day";

using ValueOf = std::function<std::optional<NarrativeValue>(std::string_view)>;

/// It is valid as long as the view is.
inline ValueOf values_in(const View& view) {
    return [&view](std::string_view name) -> std::optional<NarrativeValue> {
        if (auto variable = view.variable(name)) {
            return variable;
        }
        std::optional<std::int32_t> number = view.constant(name);
        if (!number && name == day_placeholder) {
            number = view.time().day;
        } else if (!number && name.starts_with(count_prefix)) {
            number = view.count(name.substr(count_prefix.size()));
        }
        return number ? std::optional(NarrativeValue::integer(*number)) : std::nullopt;
    };
}

} // namespace plotproof::text
