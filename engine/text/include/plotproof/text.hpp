// Turns keys into prose. This is plotproof-text, a library of its own because it needs ICU.
#pragma once

#include <plotproof/read_error.hpp>
#include <plotproof/view.hpp>

#include <memory>

namespace plotproof {

namespace text {
class Catalog;
}

/// It never changes, copies are cheap, and any number of threads may use it at once.
class Translator {
public:
    /// Reads the folder's catalog that is nearest to the player's locale, the more general ones
    /// that it falls back to, and the source locale's. It is an error if none is near.
    static Result<Translator, ReadError> load(const std::string& folder, const std::string& locale,
                                              const std::string& source_locale);

    /// With the game's values in its placeholders. Where no catalog has usable text, the key.
    std::string text(std::string_view key, const View& view) const;
    std::string text(KeyView key, const View& view) const { return text(key.str(), view); }

private:
    Translator() = default;

    /// The source locale's comes last.
    std::vector<std::shared_ptr<const text::Catalog>> catalogs_;
};

} // namespace plotproof
