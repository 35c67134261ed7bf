// Turns keys into prose without ICU, from what the gate's `text compile` wrote.
#pragma once

#include <plotproof/read_error.hpp>
#include <plotproof/view.hpp>

#include <memory>

namespace plotproof {

namespace compiled_text {
class Book;
}

/// What will show the prose. A value, such as the player's name, is escaped so that it stays text.
enum class Markup : unsigned char {
    plain,
    /// Also turns a catalog's <b>, <i>, <u> and <s> into their BBCode.
    bbcode,
    html
};

/// It never changes, copies are cheap, and any number of threads may use it at once.
class CompiledText {
public:
    static constexpr int format = 1;

    /// It speaks the source locale.
    static Result<CompiledText, ReadError> load(std::string bytes);

    /// The source locale comes first.
    std::vector<std::string_view> locales() const;
    /// The same text for a player's locale, as the system spells it. Where no catalog is near, that
    /// is the source locale's.
    CompiledText for_player(std::string_view locale) const;
    /// Of the catalog that is tried first.
    std::string_view locale() const;

    /// With the game's values in its placeholders. Where no catalog has usable text, the key.
    std::string text(std::string_view key, const View& view, Markup markup = Markup::plain) const;
    std::string text(KeyView key, const View& view, Markup markup = Markup::plain) const {
        return text(key.str(), view, markup);
    }

private:
    CompiledText(std::shared_ptr<const compiled_text::Book> book, std::string_view locale);

    std::shared_ptr<const compiled_text::Book> book_;
    /// The book's languages to try, in order.
    std::span<const std::size_t> chain_;
};

} // namespace plotproof
