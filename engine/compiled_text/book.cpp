#include "engine/compiled_text/book.hpp"

#include "engine/canonical/fingerprint.hpp"
#include "engine/support/strings.hpp"

#include <algorithm>

namespace plotproof::compiled_text {

std::string Routes::plain_name(std::string_view locale) {
    const std::size_t modifier = std::min(locale.find('@'), locale.size());
    std::string name = ascii_lowercase(
        concat(locale.substr(0, std::min(locale.find('.'), modifier)), locale.substr(modifier)));
    std::replace(name.begin(), name.end(), '-', '_');
    return name;
}

const Routes::Chain& Routes::chain_for(std::string_view locale) const {
    const std::string name = plain_name(locale);
    const std::size_t at = std::min(name.find('@'), name.size());
    for (const std::string& modifier : {name.substr(at), std::string()}) {
        for (std::size_t end = at; end != 0 && end != std::string::npos;
             end = name.rfind('_', end - 1)) {
            if (const auto found = listed.find(name.substr(0, end) + modifier);
                found != listed.end()) {
                return found->second;
            }
        }
    }
    return listed.begin()->second;
}

Result<std::shared_ptr<const Book>, ReadError> Book::read(std::string bytes) {
    using Cause = ReadError::Cause;
    const auto book = std::make_shared<Book>();
    book->bytes_ = std::move(bytes);
    if (!book->bytes_.starts_with(magic)) {
        return ReadError{Cause::malformed, "it is not compiled text; `text compile` writes that"};
    }
    Reader head(std::string_view(book->bytes_).substr(magic.size()));
    if (head.number() > CompiledText::format) {
        return ReadError{Cause::newer_format, "a newer Plotproof compiled this text"};
    }
    const std::string_view fingerprint = head.string();
    Reader parts(head.rest());
    bool is_whole = Fingerprint::of(parts.rest()).hex() == fingerprint;
    for (Reader in(parts.string()); is_whole && !in.is_at_end();) {
        book->languages.push_back(Language::from_bytes(in.string()));
    }
    for (Reader in(parts.string()); is_whole && !in.is_at_end();) {
        Routes::Chain& chain = book->routes.listed[std::string(in.string())] = {};
        for (Reader list(in.string()); !list.is_at_end();) {
            chain.push_back(static_cast<std::size_t>(list.number()));
            is_whole = is_whole && chain.back() < book->languages.size();
        }
        is_whole = is_whole && !chain.empty();
    }
    book->index_ = parts.string();
    book->entries_ = parts.string();
    if (!is_whole || book->languages.empty()) {
        return ReadError{Cause::inconsistent, "the compiled text is cut short or damaged"};
    }
    return std::shared_ptr<const Book>(book);
}

Reader Book::messages_of(std::string_view key) const {
    const std::size_t slots = index_.size() / 4;
    for (std::size_t tries = 0, slot = hash_of(key); tries < slots; ++tries, ++slot) {
        slot %= slots;
        std::size_t place = 0;
        for (std::size_t byte = 4; byte-- > 0;) {
            place = place << 8U | static_cast<unsigned char>(index_[4 * slot + byte]);
        }
        if (place == 0 || place > entries_.size()) {
            break;
        }
        if (Reader entry(entries_.substr(place - 1)); entry.string() == key) {
            return entry;
        }
    }
    return Reader({});
}

std::optional<std::string> Book::text(std::string_view key, std::span<const std::size_t> chain,
                                      const text::ValueOf& value_of, Markup markup) const {
    const Reader entry = messages_of(key);
    for (const std::size_t language : chain) {
        Reader messages = entry;
        for (std::size_t skipped = 0; skipped < language; ++skipped) {
            messages.string();
        }
        const std::string_view message = messages.string();
        if (std::string out;
            !message.empty() && format(out, message, languages[language], value_of, markup)) {
            return out;
        }
    }
    return std::nullopt;
}

} // namespace plotproof::compiled_text
