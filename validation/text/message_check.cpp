#include "validation/text/message_check.hpp"

#include "engine/support/strings.hpp"
#include "engine/text/segments.hpp"

#include <algorithm>

namespace plotproof::validation {
namespace {

using Type = TextFault::Type;
using Use = text::Placeholder::Use;

std::string shown_tag(const std::string& name) { return name + (name.front() == '<' ? '>' : ']'); }

/// "lacks A and adds B", for two sorted lists.
std::string difference(const auto& source, const auto& translation, auto show) {
    std::vector<std::string> parts;
    const auto describe_extra = [&](std::string_view verb, const auto& more, const auto& less) {
        std::vector<std::string> extra;
        std::ranges::set_difference(more, less, std::back_inserter(extra));
        std::ranges::transform(extra, extra.begin(), show);
        if (!extra.empty()) {
            parts.push_back(concat(verb, join(extra, ", ")));
        }
    };
    describe_extra("lacks ", source, translation);
    describe_extra("adds ", translation, source);
    return join(parts, " and ");
}

void compare_with(const MessageShape& source, const MessageShape& shape,
                  std::vector<MessageFault>& faults) {
    if (source.placeholders != shape.placeholders) {
        faults.push_back(
            {Type::placeholder_mismatch,
             difference(source.placeholders, shape.placeholders,
                        [](const std::string& name) { return concat('{', name, '}'); })});
    }
    // A language with more plural forms repeats their markup.
    const std::set source_tags(source.tags.begin(), source.tags.end());
    const std::set tags(shape.tags.begin(), shape.tags.end());
    const std::string problem = source.has_cases || shape.has_cases
                                    ? difference(source_tags, tags, shown_tag)
                                    : difference(source.tags, shape.tags, shown_tag);
    if (!problem.empty()) {
        faults.push_back({Type::markup_mismatch, problem});
    }
}

} // namespace

MessageShape MessageChecker::check(std::string_view message, const MessageShape* source,
                                   std::vector<MessageFault>& faults) const {
    MessageShape shape;
    const std::size_t before = faults.size();
    if (message.find('{') != std::string_view::npos &&
        check_names(message, source == nullptr, faults)) {
        const auto placeholders = text::parse_message(message);
        if (!placeholders) {
            faults.push_back(
                {Type::invalid_message, "is not a valid message: " + placeholders.error()});
        }
        for (const text::Placeholder& placeholder :
             placeholders ? std::span(*placeholders) : std::span<const text::Placeholder>()) {
            shape.placeholders.insert(placeholder.name);
            shape.has_cases = shape.has_cases || !placeholder.cases.empty();
            check_use(placeholder, faults);
        }
    }
    check_markup(message, shape, faults);
    shape.is_sound =
        std::ranges::all_of(std::span(faults).subspan(before), [](const MessageFault& fault) {
            return fault.type == Type::missing_plural;
        });
    if (source != nullptr && source->is_sound && shape.is_sound) {
        compare_with(*source, shape, faults);
    }
    return shape;
}

std::optional<model::Ref> MessageChecker::resolve(std::string_view name) const {
    if (const model::Index variable = model_.find(Kind::variable, name); variable != model::none) {
        return model::Ref{Kind::variable, variable};
    }
    const model::Index item = name.starts_with(text::count_prefix)
                                  ? model_.find(Kind::item, name.substr(text::count_prefix.size()))
                                  : model::none;
    if (item != model::none) {
        return model::Ref{Kind::item, item};
    }
    return name == text::day_placeholder ? std::optional(model::Ref{Kind::story, 0}) : std::nullopt;
}

std::string MessageChecker::nearest_name(std::string_view wrong) const {
    const bool is_count = wrong.starts_with(text::count_prefix);
    const Kind kind = is_count ? Kind::item : Kind::variable;
    return did_you_mean(wrong.substr(is_count ? text::count_prefix.size() : 0), model_.ids(kind),
                        spellers_.try_emplace(kind, model_.ids(kind)).first->second);
}

// Before ICU is asked, as it would call a note in braces a syntax error, and see no fault in
// l'{item}.
bool MessageChecker::check_names(std::string_view message, bool is_source,
                                 std::vector<MessageFault>& faults) const {
    const std::size_t before = faults.size();
    const bool is_balanced = std::ranges::count(message, '{') == std::ranges::count(message, '}');
    for (const text::Segment& segment : text::segments_of(message)) {
        const std::string_view text = trimmed(segment.text);
        if (segment.role == text::Segment::Role::name && is_source && is_balanced &&
            !text.empty() && !resolve(text)) {
            faults.push_back(
                {Type::unknown_placeholder,
                 concat("has {", shortened(text, 60),
                        "}, which names no variable, item count or day", nearest_name(text))});
        }
        for (std::size_t brace = segment.role == text::Segment::Role::quoted
                                     ? text.find('{')
                                     : std::string_view::npos;
             brace != std::string_view::npos; brace = text.find('{', brace + 1)) {
            const std::size_t end = text.find_first_of(",{}", brace + 1);
            const std::string_view name = trimmed(text.substr(brace + 1, end - brace - 1));
            if (end != std::string_view::npos && (resolve(name) || !text.ends_with('\''))) {
                faults.push_back({Type::invalid_message,
                                  concat("has an apostrophe that turns {", shortened(name, 60),
                                         "} into plain text; write '' or ’")});
                break;
            }
        }
    }
    return faults.size() == before;
}

void MessageChecker::check_use(const text::Placeholder& placeholder,
                               std::vector<MessageFault>& faults) const {
    const auto named = resolve(placeholder.name);
    if (!named) {
        return; // In a translation, where the comparison with the source reports it.
    }
    const NarrativeValueType type = named->kind == Kind::variable
                                        ? model_.variables[named->index].type
                                        : NarrativeValueType::integer;
    const bool is_counted = placeholder.use == Use::plural || placeholder.use == Use::ordinal;
    if (placeholder.use == Use::date ||
        (placeholder.use != Use::plain &&
         (placeholder.use == Use::select) == (type == NarrativeValueType::integer))) {
        faults.push_back(
            {Type::unknown_placeholder, concat("uses {", placeholder.name, "} as ",
                                               placeholder.use == Use::date     ? "a date"
                                               : placeholder.use == Use::select ? "a text"
                                                                                : "a number",
                                               ", but it is ", name_of(type))});
        return;
    }
    for (const std::string& name : placeholder.cases) {
        const bool is_known =
            is_counted ? name.starts_with('=') || text::PluralCategories::is_category(name)
                       : type == NarrativeValueType::text || name == "true" || name == "false" ||
                             name == "other";
        if (!is_known) {
            faults.push_back(
                {Type::invalid_message,
                 concat("has a case `", name, "` that {", placeholder.name, "} never takes; use ",
                        is_counted ? "zero, one, two, few, many, other or =N"
                                   : "true, false or other")});
            return;
        }
        if (is_counted && !plurals_.has_rules_for(placeholder) && !name.starts_with('=') &&
            name != "other") {
            faults.push_back(
                {Type::missing_plural, concat("has a case `", name, "` that {", placeholder.name,
                                              "} never takes, as ICU has no rules for it in ",
                                              locale_, "; list its numbers, like =1")});
            return;
        }
    }
    if (const auto lacking =
            is_counted ? plurals_.lacking(placeholder) : std::vector<std::string_view>();
        !lacking.empty()) {
        faults.push_back(
            {Type::missing_plural, concat("has no `", join(lacking, "`, `"), "` for {",
                                          placeholder.name, "}, which ", locale_, " needs")});
    }
}

void MessageChecker::check_markup(std::string_view message, MessageShape& shape,
                                  std::vector<MessageFault>& faults) const {
    std::vector<std::string> open;
    const std::vector<text::Tag> tags = text::tags_in(message);
    for (const text::Tag& tag : tags) {
        if (!tag.is_closing) {
            if (paired_tags_.contains(tag.name)) {
                open.push_back(tag.name);
            }
        } else if (open.empty() || open.back() != tag.name) {
            faults.push_back(
                {Type::markup_mismatch,
                 open.empty() ? concat("has ", tag.whole, " with nothing to close")
                              : concat("closes ", shown_tag(open.back()), " with ", tag.whole)});
            return;
        } else {
            shape.tags.push_back(tag.name);
            open.pop_back();
        }
    }
    if (!open.empty()) {
        faults.push_back({Type::markup_mismatch, concat("never closes ", shown_tag(open.back()))});
    }
    std::ranges::sort(shape.tags);
}

std::set<std::string> paired_tags_of(const text::Catalog& source) {
    std::set<std::string> paired;
    for (const std::string_view name :
         {"b", "i", "u", "s", "em", "strong", "color", "size", "font", "url"}) {
        paired.insert({concat('<', name), concat('[', name)});
    }
    for (const text::PoEntry* entry : source.entries()) {
        for (const text::Tag& tag : entry->text.find('/') != std::string_view::npos
                                        ? text::tags_in(entry->text)
                                        : std::vector<text::Tag>()) {
            if (tag.is_closing) {
                paired.insert(tag.name);
            }
        }
    }
    return paired;
}

} // namespace plotproof::validation
