#pragma once

#include "engine/compiled_text/language.hpp"
#include "engine/compiled_text/placeholders.hpp"

#include <plotproof/compiled_text.hpp>

namespace plotproof::compiled_text {

/// A compiled message is a list of these, each followed by a string and then by its own operands.
/// The string is the prose, or the placeholder's name.
enum class Op : unsigned char {
    prose,
    value,
    /// The position of its format in the language.
    number,
    /// The number of the plural around it, less the offset.
    pound,
    /// A string of cases, each a selector and a message.
    select,
    /// The offset, and then as `select`. An exact selector is "=" and the number.
    plural,
    ordinal
};

/// False if a value is missing or of the wrong type. `out` may then hold a part of the prose.
bool format(std::string& out, std::string_view message, const Language& language,
            const text::ValueOf& value_of, Markup markup);

} // namespace plotproof::compiled_text
