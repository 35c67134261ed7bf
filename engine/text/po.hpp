// gettext's PO format.
#pragma once

#include <plotproof/read_error.hpp>
#include <plotproof/result.hpp>

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace plotproof::text {

/// Its texts are unescaped UTF-8, and point into the file's storage.
struct PoEntry {
    /// The comment lines before it, as written.
    std::string_view comments = {};
    std::optional<std::string_view> context = {};
    std::string_view id = {};
    std::string_view text = {};
    /// For gettext's own plurals: msgid_plural, then each msgstr[N].
    std::vector<std::string_view> plural = {};
    /// Of the msgctxt, or else the msgid.
    std::uint32_t line = 0;
    bool is_fuzzy = false;
    bool is_obsolete = false;

    bool is_header() const { return !context && id.empty() && !is_obsolete; }
    std::string_view key() const { return context.value_or(id); }
};

struct PoFile {
    std::shared_ptr<const std::string> storage;
    std::vector<PoEntry> entries;
    bool has_bom = false;
    bool has_crlf = false;
};

/// Honours a byte order mark, or else the header's charset.
Result<PoFile, ReadError> read_po(std::string bytes);

/// Writes the comments as they are, so `is_fuzzy` must be among them. No line is wrapped.
void append_entry(std::string& out, const PoEntry& entry);
/// In quotes, with escapes.
std::string po_string(std::string_view text);
/// The text of a header entry for a new UTF-8 catalog.
std::string po_header(std::string_view project, std::string_view locale);

} // namespace plotproof::text
