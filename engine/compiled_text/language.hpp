// What a locale does with whole numbers, as data.
#pragma once

#include "engine/compiled_text/bytes.hpp"

#include <array>
#include <vector>

namespace plotproof::compiled_text {

struct NumberFormat {
    std::array<std::string, 10> digits;
    /// Before and after a number, and before and after a negative one.
    std::array<std::string, 4> affixes;
    std::string separator;
    /// The digits of the last group and of each other; 0 for no groups.
    std::size_t last_group = 0;
    std::size_t other_groups = 0;
    /// A number with fewer digits is not grouped.
    std::size_t least_grouped = 0;

    void append(std::string& out, std::int64_t number) const;
};

/// One of a CLDR plural rule's alternatives. All its relations must hold.
struct PluralCondition {
    struct Relation {
        /// 0 for none.
        std::uint64_t modulus = 0;
        bool is_negated = false;
        std::vector<std::array<std::uint64_t, 2>> ranges = {};

        bool holds(std::uint64_t number) const;
    };
    std::string category;
    std::vector<Relation> relations = {};
};

struct Language {
    std::string locale;
    /// The first is for a plain placeholder.
    std::vector<NumberFormat> formats = {};
    /// For cardinals and ordinals.
    std::array<std::vector<PluralCondition>, 2> plurals = {};

    std::string_view category(std::int64_t number, bool is_ordinal) const;

    std::string to_bytes() const;
    static Language from_bytes(std::string_view bytes);
};

} // namespace plotproof::compiled_text
