#include "engine/support/strings.hpp"
#include "engine/text/po.hpp"

namespace plotproof::text {
namespace {

void append_field(std::string& out, std::string_view prefix, std::string_view keyword,
                  std::string_view text) {
    const bool has_lines =
        text.substr(0, text.size() - (text.empty() ? 0 : 1)).find('\n') != std::string_view::npos;
    append(out, prefix, keyword, ' ', po_string(has_lines ? "" : text), '\n');
    while (has_lines && !text.empty()) {
        const std::string_view line =
            text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
        append(out, prefix, po_string(line), '\n');
        text.remove_prefix(line.size());
    }
}

} // namespace

void append_entry(std::string& out, const PoEntry& entry) {
    out += out.empty() ? "" : "\n";
    for (std::string_view rest = entry.comments; !rest.empty();) {
        if (const std::string_view line = trimmed(take_line(rest)); !line.empty()) {
            append(out, line, '\n');
        }
    }
    if (entry.is_obsolete && entry.line == 0) {
        return;
    }
    const std::string_view prefix = entry.is_obsolete ? "#~ " : "";
    if (entry.context) {
        append_field(out, prefix, "msgctxt", *entry.context);
    }
    append_field(out, prefix, "msgid", entry.id);
    if (entry.plural.empty()) {
        append_field(out, prefix, "msgstr", entry.text);
    }
    for (std::size_t index = 0; index < entry.plural.size(); ++index) {
        append_field(out, prefix, index == 0 ? "msgid_plural" : concat("msgstr[", index - 1, ']'),
                     entry.plural[index]);
    }
}

std::string po_string(std::string_view text) {
    constexpr std::string_view special = "\n\t\r\a\b\f\v\\\"";
    std::string out = "\"";
    for (const char c : text) {
        if (const std::size_t at = c <= '"' || c == '\\' ? special.find(c) : std::string_view::npos;
            at != std::string_view::npos) {
            append(out, '\\', "ntrabfv\\\""[at]);
        } else {
            out += c;
        }
    }
    return out + '"';
}

std::string po_header(std::string_view project, std::string_view locale) {
    return concat("Project-Id-Version: ", project, "\nLanguage: ", locale,
                  "\nMIME-Version: 1.0\nContent-Type: text/plain; "
                  "charset=UTF-8\nContent-Transfer-Encoding: 8bit\n");
}

} // namespace plotproof::text
