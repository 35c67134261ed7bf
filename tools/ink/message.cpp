#include "tools/ink/message.hpp"

#include "engine/support/strings.hpp"

namespace plotproof::ink {
namespace {

/// ICU reads an apostrophe as a quote only before a brace or another apostrophe.
void append_quoted(std::string& out, std::string_view literal, bool is_last) {
    for (std::size_t at = 0; at < literal.size();) {
        const std::size_t end = std::min(literal.find_first_not_of("{}'", at), literal.size());
        const std::string_view run = literal.substr(at, end - at);
        if (run.empty() || (run == "'" && (is_last || end < literal.size()))) {
            out += literal[at++];
            continue;
        }
        bool is_open = false;
        for (const char c : run) {
            append(out, c == '\'' || !is_open ? "'" : "", c);
            is_open = is_open || c != '\'';
        }
        out += is_open ? "'" : "";
        at = end;
    }
}

} // namespace

std::string as_message(const Text& text, const Variables& variables, bool is_line) {
    Text tidy;
    for (const char c : trimmed(text.bytes)) {
        if (!is_line || (c != ' ' && c != '\t')) {
            tidy.bytes += c;
        } else if (!tidy.bytes.ends_with(' ')) {
            tidy.bytes += ' ';
        }
    }
    std::string message;
    std::string literal;
    tidy.split([&](const std::string& part) { literal = part; },
               [&](VariableNumber hole) {
                   const Variable& variable = variables.all()[hole];
                   append_quoted(message, literal, false);
                   // ink does not group digits.
                   append(message, '{', variable.id,
                          variable.type == Variable::Type::text ? "}" : ",number,0}");
               });
    append_quoted(message, literal, true);
    // To gettext an empty message is a missing one.
    return message.empty() && !is_line ? "{day, plural, one {} other {}}" : message;
}

} // namespace plotproof::ink
