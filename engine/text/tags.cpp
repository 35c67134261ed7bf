#include "engine/text/tags.hpp"

#include "engine/support/strings.hpp"

#include <algorithm>

namespace plotproof::text {
namespace {

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

bool is_name(std::string_view name) {
    return !name.empty() && is_letter(name.front()) && std::ranges::all_of(name, [](char c) {
        return is_letter(c) || (c >= '0' && c <= '9') || c == '_' || c == '-';
    });
}

/// The slash of [url=https://example.com/] is the address's.
bool closes_itself(std::string_view inside) {
    const std::string_view last_word = inside.substr(inside.find_last_of(" \"'") + 1);
    return inside.ends_with('/') && last_word.find("://") == std::string_view::npos;
}

std::size_t value_length(std::string_view text) {
    // In a message, two apostrophes are one.
    for (const std::string_view quote : {"\"", "''", "'"}) {
        if (const std::size_t end =
                text.starts_with(quote) ? text.find(quote, quote.size()) : std::string_view::npos;
            end != std::string_view::npos) {
            return end + quote.size();
        }
    }
    // Without quotes it runs to the next attribute, as in [hint=two words].
    int depth = 0;
    std::size_t space = std::string_view::npos;
    for (std::size_t at = 0; at < text.size(); ++at) {
        depth += text[at] == '{' ? 1 : text[at] == '}' ? -1 : 0;
        if (depth == 0 && text[at] == '=' && space != std::string_view::npos) {
            return space;
        }
        space = depth == 0 && text[at] == ' ' && at + 1 < text.size() && is_letter(text[at + 1])
                    ? at
                    : space;
    }
    return text.size();
}

} // namespace

std::vector<Tag> tags_in(std::string_view text) {
    std::vector<Tag> tags;
    for (std::size_t at = std::min(text.find('<'), text.find('[')); at != std::string_view::npos;
         at = text.find_first_of("<[", at + 1)) {
        const bool is_angled = text[at] == '<';
        const std::size_t end = text.find_first_of(is_angled ? "<>" : "[]", at + 1);
        if (end == std::string_view::npos || text[end] == text[at]) {
            continue;
        }
        std::string_view inside = text.substr(at + 1, end - at - 1);
        const Tag::Form form = closes_itself(inside)     ? Tag::Form::self_closing
                               : inside.starts_with('/') ? Tag::Form::closing
                                                         : Tag::Form::opening;
        inside.remove_prefix(form == Tag::Form::closing ? 1 : 0);
        inside.remove_suffix(form == Tag::Form::self_closing ? 1 : 0);
        if (const std::string_view name = inside.substr(0, inside.find_first_of(" ="));
            is_name(name)) {
            tags.push_back({text.substr(at, end - at + 1), text[at] + ascii_lowercase(name), form,
                            trimmed(inside.substr(name.size()))});
        }
    }
    return tags;
}

std::vector<Attribute> attributes_of(const Tag& tag) {
    std::vector<Attribute> attributes;
    for (std::string_view rest = tag.attributes; !rest.empty();) {
        const std::string_view name = rest.substr(0, rest.find_first_of(" ="));
        rest = trimmed(rest.substr(name.size()));
        std::string_view value;
        if (rest.starts_with('=')) {
            rest = trimmed(rest.substr(1));
            value = rest.substr(0, value_length(rest));
            rest = trimmed(rest.substr(value.size()));
        }
        attributes.push_back(
            {name.empty() ? tag.name.substr(1) : ascii_lowercase(name), trimmed(value)});
    }
    return attributes;
}

} // namespace plotproof::text
