#include <plotproof/text.hpp>

#include "engine/support/strings.hpp"
#include "engine/text/catalog.hpp"
#include "engine/text/locale.hpp"
#include "engine/text/message.hpp"

#include <algorithm>

namespace plotproof {

Result<Translator, ReadError> Translator::load(const std::string& folder, const std::string& locale,
                                               const std::string& source_locale) {
    const auto files = text::find_catalogs(folder);
    if (!files) {
        return files.error();
    }
    const std::string source = text::canonical_locale(source_locale).value_or(source_locale);
    std::vector<std::string> offered = {source};
    for (const text::CatalogFile& file : *files) {
        if (file.locale != source) {
            offered.push_back(file.locale);
        }
    }
    std::vector<std::string> chain = text::fallback_chain(locale, offered);
    if (chain.empty()) {
        return ReadError{ReadError::Cause::unreadable,
                         concat("has no catalog for the locale '", locale, "'"), 0, folder};
    }

    Translator translator;
    for (const std::string& each : chain) {
        const auto file = std::ranges::find(*files, each, &text::CatalogFile::locale);
        auto catalog = file != files->end() ? text::Catalog::load(*file) : text::Catalog();
        if (!catalog) {
            return catalog.error();
        }
        translator.catalogs_.push_back(std::make_shared<const text::Catalog>(std::move(*catalog)));
    }
    return translator;
}

std::string Translator::text(std::string_view key, const View& view) const {
    for (const auto& catalog : catalogs_) {
        const std::string_view message = catalog->shown(key, catalog == catalogs_.back());
        auto prose = text::format_message(message, catalog->locale(), text::values_in(view));
        if (!message.empty() && prose) {
            return std::move(*prose);
        }
    }
    return std::string(key);
}

} // namespace plotproof
