// Takes from ICU what a game without it needs to know of a locale.
#pragma once

#include "engine/compiled_text/language.hpp"

#include <optional>

namespace plotproof::text {

/// For a placeholder with this style after its name, such as ", number, ::group-off". Empty if ICU
/// does more there than to write digits in groups between fixed affixes.
std::optional<compiled_text::NumberFormat> number_format_of(const std::string& locale,
                                                            std::string_view style);

/// CLDR's rules, as far as whole numbers can meet them.
std::vector<compiled_text::PluralCondition> plural_rules_of(const std::string& locale,
                                                            bool is_ordinal);

} // namespace plotproof::text
