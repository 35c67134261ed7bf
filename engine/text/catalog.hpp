#pragma once

#include "engine/support/name_index.hpp"
#include "engine/text/po.hpp"

namespace plotproof::text {

struct CatalogFile {
    std::string locale;
    std::string path;
};

/// The folder's LOCALE.po files, by locale. A folder that does not exist has none.
Result<std::vector<CatalogFile>, ReadError> find_catalogs(const std::string& folder);

/// One locale's text. An entry's key is its msgctxt, or else its msgid.
class Catalog {
public:
    Catalog() = default;
    Catalog(std::string locale, PoFile file);
    static Result<Catalog, ReadError> load(const CatalogFile& file);

    const std::string& locale() const { return locale_; }
    const PoFile& file() const { return file_; }
    /// Neither the header nor obsolete.
    std::span<const PoEntry* const> entries() const { return entries_; }
    bool has_repeats() const { return index_.has_repeats(); }
    /// The first entry with the key, or null.
    const PoEntry* find(std::string_view key) const;
    /// What players see, or nothing. A fuzzy translation awaits review, and is not shown.
    std::string_view shown(std::string_view key, bool is_source) const;

    Catalog(Catalog&&) = default;
    Catalog& operator=(Catalog&&) = default;

private:
    std::string locale_;
    PoFile file_;
    std::vector<const PoEntry*> entries_;
    NameIndex index_;
};

} // namespace plotproof::text
