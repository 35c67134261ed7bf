#pragma once

#include <plotproof/kind.hpp>
#include <plotproof/read_error.hpp>
#include <plotproof/result.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace plotproof {

std::string_view name_of(NarrativeValueType type);

/// What a variable holds. The named constructors keep a pointer from passing for a bool.
class NarrativeValue {
public:
    static NarrativeValue boolean(bool value) { return NarrativeValue(value); }
    static NarrativeValue integer(std::int32_t value) { return NarrativeValue(value); }
    static NarrativeValue text(std::string value) { return NarrativeValue(std::move(value)); }

    NarrativeValueType value_type() const {
        return static_cast<NarrativeValueType>(content_.index());
    }
    std::optional<bool> as_boolean() const { return as<bool, bool>(); }
    std::optional<std::int32_t> as_integer() const { return as<std::int32_t, std::int32_t>(); }
    std::optional<std::string_view> as_text() const { return as<std::string, std::string_view>(); }

    /// {"kind":…,"value":…}
    std::string to_json() const;
    static Result<NarrativeValue, ReadError> from_json(std::string json);

    bool operator==(const NarrativeValue&) const = default;

private:
    using Content = std::variant<bool, std::int32_t, std::string>;

    explicit NarrativeValue(Content content) : content_(std::move(content)) {}

    template <class Held, class Shown> std::optional<Shown> as() const {
        const Held* held = std::get_if<Held>(&content_);
        return held ? std::optional<Shown>(*held) : std::nullopt;
    }

    Content content_;
};

/// As an author would write it: true, 3 or "Ada".
std::string describe(const NarrativeValue& value);

} // namespace plotproof
