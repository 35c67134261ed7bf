#include "tools/output/diff_report.hpp"

#include "engine/canonical/canonical.hpp"
#include "engine/json/writer.hpp"
#include "engine/support/strings.hpp"

namespace plotproof::tools {

std::string changes_as_text(const std::vector<Change>& changes, Style style) {
    std::string out;
    for (const Change& change : changes) {
        append(out, name_of(change.how), ' ', model::manifest_name(change.kind), ' ',
               style(Style::Ink::bold, change.id), '\n');
        for (const FieldChange& field : change.fields) {
            append(out, "    ", printable(describe(field)), '\n');
        }
    }
    return concat(out, counted(changes.size(), "change"), '\n');
}

std::string changes_as_json(const std::vector<Change>& changes) {
    std::string text;
    json::Writer out(text);
    out.object([&] {
        out.key("changes").array(changes, [&](const Change& change) {
            out.on_new_line().object([&] {
                out.key("kind").id(model::manifest_name(change.kind));
                out.key("id").id(change.id);
                out.key("change").id(name_of(change.how));
                out.key("fields").array(
                    change.fields, [&](const FieldChange& field) { out.string(describe(field)); });
            });
        });
    });
    return text + '\n';
}

} // namespace plotproof::tools
