#include "validation/text/cases.hpp"

#include "validation/text/difference.hpp"

namespace plotproof::validation {
namespace {

using text::Placeholder;
using Type = TextFault::Type;
using Names = std::set<std::string, std::less<>>;

std::string shown_case(const std::string& name) { return concat('`', name, '`'); }

std::set<std::string_view> words_of(std::string_view text) {
    std::set<std::string_view> words;
    for (text = trimmed(text); !text.empty();) {
        const std::string_view word = text.substr(0, text.find_first_of(" \n"));
        words.insert(word);
        text = trimmed(text.substr(word.size()));
    }
    return words;
}

bool is_sentence(std::string_view text) {
    constexpr std::size_t fewest_words = 3;
    constexpr std::string_view stops[] = {".", "!", "?", "…", "。", "！", "？"};
    return std::ranges::any_of(
               stops, [&](std::string_view stop) { return text.find(stop) != text.npos; }) &&
           text::count_words(text) >= fewest_words;
}

/// ICU refuses a select or plural that has no `other`.
const std::string& other_text(const Placeholder& placeholder) {
    return std::ranges::find(placeholder.cases, "other", &Placeholder::Case::name)->text;
}

/// The cases but `other` of the selects on one variable. With `only_distinct`, less those that say
/// what `other` says.
Names cases_for(std::string_view variable, std::span<const Placeholder> placeholders,
                bool only_distinct = false) {
    Names names;
    for (const Placeholder& placeholder : placeholders) {
        for (const Placeholder::Case& each : placeholder.cases) {
            if (placeholder.name == variable && each.name != "other" &&
                (!only_distinct || each.text != other_text(placeholder))) {
                names.insert(each.name);
            }
        }
    }
    return names;
}

/// `male` and `other` do for `female` and `other`, if the variable takes only these two.
bool leaves_other_to_one(const TextValues& values, const Names& source, const Names& translation) {
    return !values.is_open && !std::ranges::includes(source, translation) &&
           std::ranges::count_if(values.known, [&](const std::string& value) {
               return !value.empty() && !translation.contains(value);
           }) <= 1;
}

/// The game may give an open variable any value, so a strange case is a fault only in place of a
/// familiar one.
std::optional<MessageFault> misspelling(const Placeholder& select, const TextValues& values,
                                        const Names& in_source) {
    Names strange = cases_for(select.name, {&select, 1});
    const std::string lacking =
        surplus(in_source.empty() ? values.source_cases : in_source, strange, shown_case);
    std::erase_if(strange, [&](const std::string& name) {
        return values.known.contains(name) || values.source_cases.contains(name);
    });
    if (strange.empty() || lacking.empty()) {
        return std::nullopt;
    }
    return MessageFault{in_source.empty() ? Type::missing_case : Type::placeholder_mismatch,
                        concat("has `", join(strange, "`, `"), "` for {", select.name,
                               "}, where the source",
                               in_source.empty() ? "'s other lines have " : " has ", lacking)};
}

} // namespace

bool chooses_between_sentences(const Placeholder& placeholder) {
    return std::ranges::any_of(placeholder.cases, [&](const Placeholder::Case& each) {
        const std::string& other = other_text(placeholder);
        const std::set<std::string_view> words = words_of(other);
        return (is_sentence(each.text) || is_sentence(other)) &&
               std::ranges::none_of(words_of(each.text),
                                    [&](std::string_view word) { return words.contains(word); });
    });
}

void compare_cases(std::span<const Placeholder> source, std::span<const Placeholder> translation,
                   const TextVariables& variables, std::vector<MessageFault>& faults) {
    std::set<std::string_view> reported;
    // A flag may be grammar, as gender is, or else a fact such as having the key.
    for (const Placeholder& select : source) {
        if (select.use == Placeholder::Use::select && !variables.contains(select.name) &&
            !select.is_printed &&
            std::ranges::count(translation, select.name, &Placeholder::name) == 0 &&
            !chooses_between_sentences(select) && !cases_for(select.name, source, true).empty() &&
            reported.insert(select.name).second) {
            faults.push_back(
                {Type::missing_case,
                 concat("has no select on {", select.name,
                        "}, which the source has; keep it with only `other` if that is meant")});
        }
    }
    for (const Placeholder& select : translation) {
        const auto variable =
            select.use == Placeholder::Use::select ? variables.find(select.name) : variables.end();
        if (variable == variables.end() || reported.contains(select.name)) {
            continue;
        }
        const TextValues& values = variable->second;
        const Names in_source = cases_for(select.name, source);
        // Of several selects in a message, one may need fewer cases than the rest.
        const Names kept = cases_for(select.name, translation);
        const std::string dropped = surplus(cases_for(select.name, source, true), kept, shown_case);
        if (auto fault = misspelling(select, values, in_source)) {
            faults.push_back(std::move(*fault));
            reported.insert(select.name);
        } else if (!dropped.empty() && !kept.empty() &&
                   !leaves_other_to_one(values, in_source, kept)) {
            faults.push_back({Type::missing_case, concat("has no ", dropped, " for {", select.name,
                                                         "}, which the source has")});
            reported.insert(select.name);
        }
    }
}

} // namespace plotproof::validation
