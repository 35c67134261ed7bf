// The .pot file that gettext's tools start and merge translations from.
#pragma once

#include "tools/text/update.hpp"

namespace plotproof::tools {

/// The source's keys and texts in the translations' form, with its comments as notes to
/// translators.
std::string template_of(const text::Catalog& source, std::string_view project, EntryForm form);

/// Whether template_of wrote it, whatever has happened to its entries since.
bool is_generated_template(std::string_view bytes);

} // namespace plotproof::tools
