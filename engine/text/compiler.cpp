#include "engine/text/compiler.hpp"

#include "engine/canonical/fingerprint.hpp"
#include "engine/compiled_text/book.hpp"
#include "engine/support/strings.hpp"
#include "engine/text/language_data.hpp"
#include "engine/text/locale.hpp"
#include "engine/text/message.hpp"

#include <algorithm>
#include <cmath>

namespace plotproof::text {
namespace {

using compiled_text::Op, compiled_text::put_number, compiled_text::put_string;

/// Compiles one locale's messages, and gathers the number formats that they use.
class MessageCompiler {
public:
    explicit MessageCompiler(const std::string& locale)
        : language_{locale, {}, {plural_rules_of(locale, false), plural_rules_of(locale, true)}} {
        format_for("");
    }

    const compiled_text::Language& language() const { return language_; }

    /// The error says why a game could not show the message.
    Result<void, std::string> add(std::string& out, std::string_view message) {
        const auto pieces = parse_pieces(message);
        return pieces ? add_pieces(out, *pieces) : pieces.error();
    }

private:
    std::optional<std::size_t> format_for(const std::string& style) {
        const auto [entry, is_new] = formats_.try_emplace(style);
        if (const auto format = is_new ? number_format_of(language_.locale, style) : std::nullopt) {
            entry->second = language_.formats.size();
            language_.formats.push_back(*format);
        }
        return entry->second;
    }

    Result<void, std::string> add_pieces(std::string& out, const std::vector<Piece>& pieces) {
        for (const Piece& piece : pieces) {
            put_number(out, static_cast<std::uint64_t>(piece.op));
            put_string(out, piece.text);
            const auto format = piece.op == Op::prose ? 0 : format_for(piece.style);
            if (!format) {
                return concat('{', piece.text, piece.style,
                              "} needs ICU; a game can write whole numbers in figures only");
            }
            if (piece.op == Op::number) {
                put_number(out, *format);
            } else if (piece.op >= Op::select) {
                if (auto added = add_cases(out, piece); !added) {
                    return added;
                }
            }
        }
        return {};
    }

    Result<void, std::string> add_cases(std::string& out, const Piece& piece) {
        const auto is_whole = [](double number) {
            return number == std::trunc(number) && number >= INT32_MIN && number <= INT32_MAX;
        };
        if (!is_whole(piece.offset)) {
            return concat("the offset of {", piece.text, "} is not a whole number of 32 bits");
        }
        if (piece.op != Op::select) {
            put_number(out, static_cast<std::uint32_t>(static_cast<std::int32_t>(piece.offset)));
        }
        std::string cases;
        for (const auto& [selector, exact, pieces] : piece.cases) {
            std::string message;
            if (auto added = add_pieces(message, pieces); !added) {
                return added;
            }
            put_string(cases, exact && is_whole(*exact)
                                  ? concat('=', static_cast<std::int32_t>(*exact))
                                  : selector);
            put_string(cases, message);
        }
        put_string(out, cases);
        return {};
    }

    compiled_text::Language language_;
    std::map<std::string, std::optional<std::size_t>> formats_;
};

/// Asks ICU about each locale that a player may have, and lists those that are not like their
/// parents.
std::string routes_among(const std::vector<std::string>& offered) {
    compiled_text::Routes routes;
    for (const std::string& player : likely_locales(offered)) {
        compiled_text::Routes::Chain chain;
        for (const std::string& locale : fallback_chain(player, offered)) {
            chain.push_back(
                static_cast<std::size_t>(std::ranges::find(offered, locale) - offered.begin()));
        }
        chain.resize(std::max<std::size_t>(chain.size(), 1));
        if (routes.chain_for(player) != chain) {
            routes.listed[compiled_text::Routes::plain_name(player)] = chain;
        }
    }
    std::string out;
    for (const auto& [player, chain] : routes.listed) {
        std::string list;
        for (const std::size_t language : chain) {
            put_number(list, language);
        }
        put_string(out, player);
        put_string(out, list);
    }
    return out;
}

std::vector<std::string_view> keys_of(std::span<const Catalog> catalogs) {
    std::vector<std::string_view> keys;
    for (const Catalog& catalog : catalogs) {
        for (const PoEntry* entry : catalog.entries()) {
            if (&catalog == catalogs.data() || catalogs.front().find(entry->key()) == nullptr) {
                keys.push_back(entry->key());
            }
        }
    }
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    return keys;
}

} // namespace

Result<std::string, std::vector<CompileError>> compile(std::span<const Catalog> catalogs) {
    std::vector<std::string> offered;
    std::vector<MessageCompiler> compilers;
    for (const Catalog& catalog : catalogs) {
        compilers.emplace_back(offered.emplace_back(catalog.locale()));
    }
    std::vector<CompileError> errors;
    const std::vector<std::string_view> keys = keys_of(catalogs);
    std::vector<std::size_t> slots(2 * keys.size() + 1);
    std::string entries;
    for (const std::string_view key : keys) {
        std::size_t slot = compiled_text::hash_of(key) % slots.size();
        while (slots[slot] != 0) {
            slot = (slot + 1) % slots.size();
        }
        slots[slot] = entries.size() + 1;
        put_string(entries, key);
        for (std::size_t at = 0; at < catalogs.size(); ++at) {
            std::string message;
            if (const auto added = compilers[at].add(message, catalogs[at].shown(key, at == 0));
                !added) {
                errors.push_back(
                    {at, catalogs[at].find(key)->line,
                     concat("the text of '", key, "' cannot be compiled: ", added.error())});
            }
            put_string(entries, message);
        }
    }
    if (entries.size() > UINT32_MAX) {
        errors.push_back(
            {0, 1, "the catalogs come to more than 4 GiB; compile fewer locales at once"});
    }
    if (!errors.empty()) {
        return errors;
    }
    std::string index;
    for (const std::size_t place : slots) {
        for (unsigned shift = 0; shift < 32; shift += 8) {
            index += static_cast<char>(place >> shift);
        }
    }
    std::string languages;
    for (const MessageCompiler& compiler : compilers) {
        put_string(languages, compiler.language().to_bytes());
    }
    std::string body;
    put_string(body, languages);
    put_string(body, routes_among(offered));
    put_string(body, index);
    put_string(body, entries);
    std::string out(compiled_text::magic);
    put_number(out, CompiledText::format);
    put_string(out, Fingerprint::of(body).hex());
    return out += body;
}

} // namespace plotproof::text
