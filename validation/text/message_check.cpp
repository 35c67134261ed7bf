#include "validation/text/message_check.hpp"

#include "engine/text/segments.hpp"
#include "validation/text/cases.hpp"
#include "validation/text/difference.hpp"

#include <algorithm>

namespace plotproof::validation {
namespace {

using Type = TextFault::Type;
using Use = text::Placeholder::Use;

bool mentions(const MessageShape& shape, const std::string& name) {
    return std::ranges::count(shape.placeholders, name, &text::Placeholder::name) > 0;
}

bool has_cases(const MessageShape& shape) {
    return std::ranges::any_of(shape.placeholders,
                               [](const text::Placeholder& each) { return !each.cases.empty(); });
}

} // namespace

MessageShape MessageChecker::check(std::string_view message, const MessageShape* source,
                                   std::vector<MessageFault>& faults) const {
    MessageShape shape;
    const std::size_t before = faults.size();
    if (message.find('{') != std::string_view::npos &&
        check_names(message, source == nullptr, faults)) {
        if (auto placeholders = text::parse_message(message)) {
            shape.placeholders = std::move(*placeholders);
        } else {
            faults.push_back(
                {Type::invalid_message, "is not a valid message: " + placeholders.error()});
        }
        for (const text::Placeholder& placeholder : shape.placeholders) {
            check_use(placeholder, faults);
        }
    }
    if (auto markup = read_markup(message, paired_tags_)) {
        shape.markup = std::move(*markup);
    } else {
        faults.push_back({Type::markup_mismatch, markup.error()});
    }
    shape.is_sound =
        std::ranges::all_of(std::span(faults).subspan(before), [](const MessageFault& fault) {
            return fault.type == Type::missing_plural;
        });
    if (source != nullptr && source->is_sound && shape.is_sound) {
        compare_names(*source, shape, faults);
        compare_cases(source->placeholders, shape.placeholders, text_variables_, faults);
        // A language with more cases repeats their markup.
        if (std::string problem = markup_difference(source->markup, shape.markup,
                                                    has_cases(*source) || has_cases(shape));
            !problem.empty()) {
            faults.push_back({Type::markup_mismatch, std::move(problem)});
        }
    }
    return shape;
}

std::optional<model::Ref> MessageChecker::resolve(std::string_view name) const {
    if (const model::Index variable = model_.find(Kind::variable, name); variable != model::none) {
        return model::Ref{Kind::variable, variable};
    }
    if (const model::Index constant = model_.find(Kind::constant, name); constant != model::none) {
        return model::Ref{Kind::constant, constant};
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
    if (std::string constant = is_count ? "" : did_you_mean(wrong, model_.ids(Kind::constant));
        !constant.empty()) {
        return constant;
    }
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
            faults.push_back({Type::unknown_placeholder,
                              concat("has {", shortened(text, 60),
                                     "}, which names no variable, constant, item count or day",
                                     nearest_name(text))});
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
    for (const text::Placeholder::Case& each : placeholder.cases) {
        if (each.name != "other" && !check_case(placeholder, each.name, type, faults)) {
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

bool MessageChecker::check_case(const text::Placeholder& placeholder, const std::string& name,
                                NarrativeValueType type, std::vector<MessageFault>& faults) const {
    const auto refuse = [&](Type fault, std::string_view advice) {
        faults.push_back({fault, concat("has a case `", name, "` that {", placeholder.name,
                                        "} never takes", advice)});
        return false;
    };
    if (type == NarrativeValueType::boolean) {
        return name == "true" || name == "false" ||
               refuse(Type::invalid_message, "; use true, false or other");
    }
    if (type == NarrativeValueType::text) {
        constexpr std::size_t longest_list = 200;
        const TextValues& values = text_variables_.at(placeholder.name);
        return values.is_open || values.known.contains(name) ||
               refuse(Type::invalid_message,
                      concat("; it is one of \"",
                             shortened(join(values.known, "\", \""), longest_list), '"'));
    }
    if (name.starts_with('=')) {
        return true;
    }
    if (!text::PluralCategories::is_category(name)) {
        return refuse(Type::invalid_message, "; use zero, one, two, few, many, other or =N");
    }
    return plurals_.has_rules_for(placeholder) ||
           refuse(Type::missing_plural, concat(", as ICU has no rules for it in ", locale_,
                                               "; list its numbers, like =1"));
}

// Grammar decides what a language must select on, so only what is printed has to agree.
void MessageChecker::compare_names(const MessageShape& source, const MessageShape& shape,
                                   std::vector<MessageFault>& faults) const {
    std::set<std::string> lacking;
    for (const text::Placeholder& each : source.placeholders) {
        if (!mentions(shape, each.name) && (each.is_printed || chooses_between_sentences(each))) {
            lacking.insert(concat('{', each.name, '}'));
        }
    }
    std::set<std::string> added;
    for (const text::Placeholder& each : shape.placeholders) {
        if (!mentions(source, each.name) && (each.is_printed || !resolve(each.name))) {
            added.insert(concat('{', each.name, '}'));
        }
    }
    if (!lacking.empty() || !added.empty()) {
        const auto unknown = std::ranges::find_if(
            shape.placeholders, [&](const text::Placeholder& each) { return !resolve(each.name); });
        faults.push_back(
            {Type::placeholder_mismatch,
             lacks_and_adds(join(lacking, ", "), join(added, ", ")) +
                 (unknown != shape.placeholders.end() ? nearest_name(unknown->name) : "")});
    }
}

} // namespace plotproof::validation
