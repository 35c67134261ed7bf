#include <plotproof/compiled_text.hpp>

#include "engine/compiled_text/book.hpp"

namespace plotproof {

CompiledText::CompiledText(std::shared_ptr<const compiled_text::Book> book, std::string_view locale)
    : book_(std::move(book)), chain_(book_->routes.chain_for(locale)) {}

Result<CompiledText, ReadError> CompiledText::load(std::string bytes) {
    auto book = compiled_text::Book::read(std::move(bytes));
    if (!book) {
        return book.error();
    }
    return CompiledText(std::move(*book), "");
}

std::vector<std::string_view> CompiledText::locales() const {
    std::vector<std::string_view> names;
    names.reserve(book_->languages.size());
    for (const compiled_text::Language& language : book_->languages) {
        names.push_back(language.locale);
    }
    return names;
}

CompiledText CompiledText::for_player(std::string_view locale) const { return {book_, locale}; }

std::string_view CompiledText::locale() const { return book_->languages[chain_.front()].locale; }

std::string CompiledText::text(std::string_view key, const View& view, Markup markup) const {
    auto prose = book_->text(key, chain_, text::values_in(view), markup);
    return prose ? std::move(*prose) : std::string(key);
}

} // namespace plotproof
