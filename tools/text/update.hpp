#pragma once

#include "engine/text/catalog.hpp"
#include "validation/text/needs.hpp"

namespace plotproof::tools {

/// A key that a catalog should have, with the comments that tell translators about it.
struct WantedKey {
    std::string_view key;
    std::string comments;
    bool is_optional = false;
};

enum class EntryForm : unsigned char {
    /// The key is the msgctxt, and the source text the msgid.
    bilingual,
    /// The key is the msgid.
    keyed,
};

/// That of most of a translation's entries. Empty if it has none.
std::optional<EntryForm> form_of(const text::Catalog& translation);

/// The same for files that differ only in wrapping, line ends or charset.
std::string in_our_layout(const text::PoFile& file);

struct UpdatedCatalog {
    /// Empty if nothing changes but the layout.
    std::optional<std::string> text;
    std::size_t added = 0;
    std::size_t renamed = 0;
    std::size_t fuzzy = 0;
    std::size_t retired = 0;
};

/// `source` is null when `catalog` is the source locale's. No text or comment is ever dropped. A
/// translation's new entries get `form`, and the others keep theirs.
UpdatedCatalog update_catalog(const model::Model& model, std::span<const WantedKey> wanted,
                              const text::Catalog& catalog, const text::Catalog* source,
                              EntryForm form);

} // namespace plotproof::tools
