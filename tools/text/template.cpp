#include "tools/text/template.hpp"

#include "engine/support/strings.hpp"
#include "tools/text/comments.hpp"

namespace plotproof::tools {
namespace {

constexpr std::string_view notice = "# Written by Plotproof's `text update`. Do not edit it.";

} // namespace

std::string template_of(const text::Catalog& source, std::string_view project, EntryForm form) {
    std::string out;
    // It has no date, so that it changes only when the text does.
    const std::string header = text::po_header(project, "");
    text::append_entry(out, {.comments = notice, .text = header});
    for (const text::PoEntry* entry : source.entries()) {
        if (entry->text.empty() || source.find(entry->key()) != entry) {
            continue;
        }
        const std::string comments = Comments(entry->comments).for_template();
        text::append_entry(
            out,
            form == EntryForm::keyed
                ? text::PoEntry{.comments = comments, .id = entry->key()}
                : text::PoEntry{.comments = comments, .context = entry->key(), .id = entry->text});
    }
    return out;
}

bool is_generated_template(std::string_view bytes) {
    return bytes.find(notice) != std::string_view::npos;
}

} // namespace plotproof::tools
