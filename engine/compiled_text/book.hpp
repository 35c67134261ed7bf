// All of a game's compiled text. After `magic`, the format's number and the fingerprint of the
// rest, it has four strings:
//
//   languages  a string for each, the source's first
//   routes     a player's locale, and a string of the languages to try; sorted by that locale
//   index      a hash table with linear probing: each slot is 0, or one more than an entry's
//              place in the next part, in four bytes with the lowest first
//   entries    a key, and its message in each language, or an empty one; sorted by key
#pragma once

#include "engine/compiled_text/formatter.hpp"

#include <map>

namespace plotproof::compiled_text {

inline constexpr std::string_view magic = "Plotproof text\n";

/// FNV-1a, which is part of the format.
inline std::uint32_t hash_of(std::string_view key) {
    std::uint32_t hash = 2166136261U;
    for (const char each : key) {
        hash = (hash ^ static_cast<unsigned char>(each)) * 16777619U;
    }
    return hash;
}

/// The languages to try for each player's locale. One that is not listed is like its parent.
class Routes {
public:
    using Chain = std::vector<std::size_t>;

    /// "pt-BR.UTF-8" and "PT_br" are the same.
    static std::string plain_name(std::string_view locale);
    const Chain& chain_for(std::string_view locale) const;

    /// By plain name. The empty one serves all others.
    std::map<std::string, Chain, std::less<>> listed = {{"", {0}}};
};

class Book {
public:
    static Result<std::shared_ptr<const Book>, ReadError> read(std::string bytes);

    /// Empty if none of the languages has usable text.
    std::optional<std::string> text(std::string_view key, std::span<const std::size_t> chain,
                                    const text::ValueOf& value_of, Markup markup) const;

    std::vector<Language> languages;
    Routes routes;

private:
    /// At its end if there is no such key.
    Reader messages_of(std::string_view key) const;

    std::string bytes_;
    std::string_view index_;
    std::string_view entries_;
};

} // namespace plotproof::compiled_text
