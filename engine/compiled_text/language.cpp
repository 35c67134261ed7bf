#include "engine/compiled_text/language.hpp"

#include <algorithm>

namespace plotproof::compiled_text {
namespace {

std::uint64_t distance_from_zero(std::int64_t number) {
    return number < 0 ? 0 - static_cast<std::uint64_t>(number) : static_cast<std::uint64_t>(number);
}

/// Lists each type's fields once, for writing and for reading.
template <class T> void fields(T& whole, auto&& each) {
    if constexpr (requires { whole.digits; }) {
        each(whole.digits, whole.affixes, whole.separator, whole.last_group, whole.other_groups,
             whole.least_grouped);
    } else if constexpr (requires { whole.modulus; }) {
        each(whole.modulus, whole.is_negated, whole.ranges);
    } else if constexpr (requires { whole.relations; }) {
        each(whole.category, whole.relations);
    } else {
        each(whole.locale, whole.formats, whole.plurals);
    }
}

template <class T> void write_part(std::string& out, const T& part) {
    if constexpr (std::is_integral_v<T>) {
        put_number(out, part);
    } else if constexpr (std::is_same_v<T, std::string>) {
        put_string(out, part);
    } else if constexpr (requires { part.begin(); }) {
        std::string list;
        for (const auto& element : part) {
            write_part(list, element);
        }
        put_string(out, list);
    } else {
        fields(part, [&](const auto&... each) { (write_part(out, each), ...); });
    }
}

template <class T> void read_part(Reader& in, T& part) {
    if constexpr (std::is_integral_v<T>) {
        part = static_cast<T>(in.number());
    } else if constexpr (std::is_same_v<T, std::string>) {
        part = in.string();
    } else if constexpr (requires { part.emplace_back(); }) {
        for (Reader list(in.string()); !list.is_at_end();) {
            read_part(list, part.emplace_back());
        }
    } else if constexpr (requires { part.begin(); }) {
        for (Reader list(in.string()); auto& element : part) {
            read_part(list, element);
        }
    } else {
        fields(part, [&](auto&... each) { (read_part(in, each), ...); });
    }
}

} // namespace

void NumberFormat::append(std::string& out, std::int64_t number) const {
    const std::string figures = std::to_string(distance_from_zero(number));
    const bool is_grouped = last_group > 0 && other_groups > 0 && figures.size() >= least_grouped;
    out += affixes[number < 0 ? 2 : 0];
    for (std::size_t index = 0; index < figures.size(); ++index) {
        out += digits[static_cast<std::size_t>(figures[index] - '0')];
        const std::size_t left = figures.size() - index - 1;
        if (is_grouped && left >= last_group && (left - last_group) % other_groups == 0) {
            out += separator;
        }
    }
    out += affixes[number < 0 ? 3 : 1];
}

bool PluralCondition::Relation::holds(std::uint64_t number) const {
    const std::uint64_t value = modulus > 0 ? number % modulus : number;
    return is_negated != std::any_of(ranges.begin(), ranges.end(), [&](const auto& range) {
               return range[0] <= value && value <= range[1];
           });
}

std::string_view Language::category(std::int64_t number, bool is_ordinal) const {
    for (const PluralCondition& condition : plurals[is_ordinal ? 1 : 0]) {
        if (std::all_of(condition.relations.begin(), condition.relations.end(),
                        [&](const auto& each) { return each.holds(distance_from_zero(number)); })) {
            return condition.category;
        }
    }
    return "other";
}

std::string Language::to_bytes() const {
    std::string out;
    write_part(out, *this);
    return out;
}

Language Language::from_bytes(std::string_view bytes) {
    Reader in(bytes);
    Language language;
    read_part(in, language);
    return language;
}

} // namespace plotproof::compiled_text
