// IDs as a running game holds them. Content is written with the unchecked literals of
// <plotproof/authoring.hpp>, which have the same names.
#pragma once

#include <plotproof/key_view.hpp>
#include <plotproof/kind.hpp>
#include <plotproof/result.hpp>

#include <compare>
#include <string>
#include <string_view>

namespace plotproof {

inline constexpr std::size_t max_id_bytes = 200;

struct InvalidId {
    enum class Flaw : unsigned char { empty, too_long, empty_segment, bad_character };
    std::string text;
    Flaw flaw;

    bool operator==(const InvalidId&) const = default;
};

/// An ID is segments of a-z, 0-9 and _ joined by dots.
std::optional<InvalidId::Flaw> spelling_flaw(std::string_view text);
std::string describe(const InvalidId& error);
std::string_view name_of(Kind kind);

/// An ID that is known to be well spelled.
template <Kind K> class StableId {
public:
    static Result<StableId, InvalidId> create(std::string_view text) {
        if (const auto flaw = spelling_flaw(text)) {
            return InvalidId{std::string(text), *flaw};
        }
        return StableId(text);
    }
    /// A key that the engine gave. A default key may be longer than an ID, as it wraps one.
    static StableId of(const KeyView& key)
        requires(K == Kind::key)
    {
        return StableId(key.str());
    }

    const std::string& str() const { return text_; }
    bool operator==(const StableId&) const = default;
    std::strong_ordering operator<=>(const StableId& other) const {
        return text_.compare(other.text_) <=> 0;
    }

private:
    explicit StableId(std::string_view text) : text_(text) {}

    std::string text_;
};

using NarrativeNodeId = StableId<Kind::node>;
using ChoiceId = StableId<Kind::choice>;
using CharacterId = StableId<Kind::character>;
using ItemId = StableId<Kind::item>;
using QuestId = StableId<Kind::quest>;
using StageId = StableId<Kind::stage>;
using LocationId = StableId<Kind::location>;
using PeriodId = StableId<Kind::period>;
using WeekdayId = StableId<Kind::weekday>;
using VariableId = StableId<Kind::variable>;
using LocalizationKey = StableId<Kind::key>;

/// A borrowed ID. Those that the engine hands out point into the compiled content, so they stay
/// valid for the whole program.
template <Kind K> class IdView {
public:
    IdView(std::string_view text) : text_(text) {}
    IdView(const char* text) : text_(text) {}
    IdView(const std::string& text) : text_(text) {}
    IdView(const StableId<K>& id) : text_(id.str()) {}

    std::string_view str() const { return text_; }
    friend bool operator==(IdView left, IdView right) { return left.text_ == right.text_; }

private:
    std::string_view text_;
};

} // namespace plotproof
