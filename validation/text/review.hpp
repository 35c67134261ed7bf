#pragma once

#include "engine/model/model.hpp"
#include "engine/text/catalog.hpp"
#include "validation/proof/wording.hpp"
#include "validation/text/faults.hpp"

#include <set>

namespace plotproof::validation {

struct TextFolder {
    struct File : text::CatalogFile {
        /// The path that findings give.
        std::string shown;
    };
    std::string source_locale;
    std::vector<File> files;
};

/// In characters.
struct TextLimits {
    std::optional<std::size_t> line;
    std::optional<std::size_t> label;
};

struct TextReview {
    std::vector<TextFault> faults;
    /// The variables, constants and items that any catalog's placeholders name.
    std::set<model::Ref> named;
    proof::Wording wording;
};

/// Reads and checks the catalogs, the translations side by side. Places point into `folder`.
Result<TextReview, ReadError> review_text(const model::Model& model, const TextFolder& folder,
                                          TextLimits limits = {});

/// Whether a translation awaits review, or was made from other words than the source has now.
bool is_stale(const text::PoEntry& translation, std::string_view source_text);

} // namespace plotproof::validation
