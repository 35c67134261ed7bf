#include <plotproof/id.hpp>

#include "engine/support/strings.hpp"

#include <array>

namespace plotproof {

std::optional<InvalidId::Flaw> spelling_flaw(std::string_view text) {
    using Flaw = InvalidId::Flaw;
    static constexpr auto allowed = [] {
        std::array<bool, 256> table{};
        for (const char c : std::string_view("abcdefghijklmnopqrstuvwxyz0123456789_.")) {
            table[static_cast<unsigned char>(c)] = true;
        }
        return table;
    }();
    if (text.empty()) {
        return Flaw::empty;
    }
    if (text.size() > max_id_bytes) {
        return Flaw::too_long;
    }
    char previous = '.';
    for (const char c : text) {
        if (!allowed[static_cast<unsigned char>(c)]) {
            return Flaw::bad_character;
        }
        if (c == '.' && previous == '.') {
            return Flaw::empty_segment;
        }
        previous = c;
    }
    return previous == '.' ? std::optional(Flaw::empty_segment) : std::nullopt;
}

std::string describe(const InvalidId& error) {
    switch (error.flaw) {
    case InvalidId::Flaw::empty: return "an ID is empty";
    case InvalidId::Flaw::too_long:
        return concat("the ID '", shortened(error.text, 40), "' is ", error.text.size(),
                      " bytes long; the limit is ", max_id_bytes);
    case InvalidId::Flaw::empty_segment:
        return concat("the ID '", error.text, "' has a dot with nothing on one side");
    case InvalidId::Flaw::bad_character: break;
    }
    return concat("the ID '", error.text, "' has a character other than a-z, 0-9, _ and .");
}

std::string_view name_of(Kind kind) {
    static constexpr std::string_view names[] = {
        "node",   "choice", "variable", "character", "location", "item",       "quest",
        "stage",  "period", "weekday",  "invariant", "goal",     "migration",  "constant",
        "module", "story",  "key",      "cue",       "locale",   "walkthrough"};
    return names[static_cast<int>(kind)];
}

} // namespace plotproof
