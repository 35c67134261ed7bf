#include "validation/text/markup.hpp"

#include "engine/text/tags.hpp"
#include "validation/text/difference.hpp"

namespace plotproof::validation {
namespace {

using Form = text::Tag::Form;

constexpr std::size_t npos = std::string_view::npos;

/// Attributes that hold prose, or that suit the type to a script.
constexpr std::string_view translated_attributes[] = {
    "abbr",  "alt",  "aria-label", "caption", "face",    "font", "font_family", "hint",
    "label", "lang", "quote",      "ruby",    "spoiler", "text", "title",       "tooltip"};

constexpr std::string_view curly_quotes[] = {"‘", "’", "‚", "“",  "”",  "„",  "«",
                                             "»", "‹", "›", "「", "『", "＂", "＇"};

std::string shown_tag(const std::string& name) { return name + (name.front() == '<' ? '>' : ']'); }

bool has_curly_quotes(const text::Attribute& attribute) {
    return std::ranges::any_of(
        curly_quotes, [&](std::string_view quote) { return attribute.value.starts_with(quote); });
}

/// The same for two values that do the same, and "*" for one that is the translator's to choose.
std::string setting_of(const text::Attribute& attribute) {
    std::string_view value = attribute.value;
    const bool is_quoted = value.starts_with('"') || value.starts_with('\'');
    if (is_quoted) {
        if (value.size() < 2 || value.back() != value.front()) {
            return std::string(value);
        }
        const std::size_t marks = value.size() >= 4 && value.starts_with("''") ? 2 : 1;
        value = value.substr(marks, value.size() - 2 * marks);
    }
    if (std::ranges::find(translated_attributes, attribute.name) !=
        std::end(translated_attributes)) {
        return "*";
    }
    const bool is_address = value.find("://") != npos;
    const bool is_size =
        attribute.name.ends_with("size") && value.find_first_of("123456789") != npos;
    const bool has_cases = value.starts_with('{') && value.find(',') != npos;
    return concat(is_quoted ? "\"" : "", is_address || is_size || has_cases ? "*"
                                         : value.starts_with('#')           ? ascii_lowercase(value)
                                                                            : std::string(value));
}

std::string settings_of(std::span<const text::Attribute> attributes) {
    std::vector<std::string> settings;
    for (const text::Attribute& attribute : attributes) {
        settings.push_back(concat(attribute.name, '=', setting_of(attribute)));
    }
    std::ranges::sort(settings);
    return join(settings, "\n");
}

/// A tag of `markup` whose name `other` has only with other attributes.
const Markup::Opening* unmatched(const Markup& markup, const Markup& other, bool only_pairs) {
    for (const Markup::Opening& tag : markup.openings) {
        const auto is_same = [&](const Markup::Opening& each) {
            return each.name == tag.name && each.settings == tag.settings;
        };
        if ((!only_pairs || std::ranges::binary_search(markup.pairs, tag.name)) &&
            std::ranges::count(other.openings, tag.name, &Markup::Opening::name) > 0 &&
            std::ranges::none_of(other.openings, is_same)) {
            return &tag;
        }
    }
    return nullptr;
}

std::string name_difference(const auto& source, const auto& translation) {
    return lacks_and_adds(surplus(source, translation, shown_tag),
                          surplus(translation, source, shown_tag));
}

} // namespace

std::set<std::string> paired_tags_of(const text::Catalog& source) {
    std::set<std::string> paired;
    for (const std::string_view name :
         {"b", "i", "u", "s", "em", "strong", "color", "size", "font", "url"}) {
        paired.insert({concat('<', name), concat('[', name)});
    }
    for (const text::PoEntry* entry : source.entries()) {
        for (const text::Tag& tag : entry->text.find('/') != npos ? text::tags_in(entry->text)
                                                                  : std::vector<text::Tag>()) {
            if (tag.form == Form::closing) {
                paired.insert(tag.name);
            }
        }
    }
    return paired;
}

Result<Markup, std::string> read_markup(std::string_view message,
                                        const std::set<std::string>& paired_tags) {
    Markup markup;
    std::vector<std::string> open;
    for (const text::Tag& tag : text::tags_in(message)) {
        if (tag.form == Form::closing) {
            if (open.empty() || open.back() != tag.name) {
                return open.empty()
                           ? concat("has ", tag.whole, " with nothing to close")
                           : concat("closes ", shown_tag(open.back()), " with ", tag.whole);
            }
            markup.pairs.push_back(tag.name);
            open.pop_back();
            continue;
        }
        const bool is_paired = tag.form == Form::opening && paired_tags.contains(tag.name);
        if (is_paired) {
            open.push_back(tag.name);
        }
        if (is_paired || tag.attributes.find('=') != npos) {
            const std::vector<text::Attribute> attributes = text::attributes_of(tag);
            if (std::ranges::any_of(attributes, has_curly_quotes)) {
                return concat("has curly quotes in ", tag.whole, "; a tag needs straight ones");
            }
            markup.openings.push_back({tag.name, settings_of(attributes), tag.whole});
        }
    }
    if (!open.empty()) {
        return concat("never closes ", shown_tag(open.back()));
    }
    std::ranges::sort(markup.pairs);
    return markup;
}

std::string markup_difference(const Markup& source, const Markup& translation, bool may_repeat) {
    if (source.pairs != translation.pairs) {
        std::string problem =
            may_repeat
                ? name_difference(std::set(source.pairs.begin(), source.pairs.end()),
                                  std::set(translation.pairs.begin(), translation.pairs.end()))
                : name_difference(source.pairs, translation.pairs);
        if (!problem.empty()) {
            return problem;
        }
    }
    // A tag that stands alone, like a pause, may be left out.
    const Markup::Opening* added = unmatched(translation, source, false);
    const Markup::Opening* lacking = unmatched(source, translation, added == nullptr);
    return lacks_and_adds(lacking != nullptr ? std::string(lacking->whole) : "",
                          added != nullptr ? std::string(added->whole) : "");
}

} // namespace plotproof::validation
