#include "engine/compiled_text/formatter.hpp"

namespace plotproof::compiled_text {
namespace {

/// Deeper than the compiler lets any message be.
constexpr int deepest_case = 64;

void append_escaped(std::string& out, std::string_view text, Markup markup) {
    constexpr std::string_view html_signs = "<>&\"'";
    constexpr std::string_view entities[] = {"&lt;", "&gt;", "&amp;", "&quot;", "&#39;"};
    for (const char each : text) {
        if (markup == Markup::bbcode && (each == '[' || each == ']')) {
            out += each == '[' ? "[lb]" : "[rb]";
        } else if (markup == Markup::html && html_signs.find(each) != std::string_view::npos) {
            out += entities[html_signs.find(each)];
        } else {
            out += each;
        }
    }
}

void append_prose(std::string& out, std::string_view prose, Markup markup) {
    const std::size_t start = out.size();
    out += prose;
    for (std::size_t at = start;
         markup == Markup::bbcode && (at = out.find('<', at)) != std::string::npos; ++at) {
        const std::size_t name = at + (out[at + 1] == '/' ? 2 : 1);
        if (name + 1 < out.size() && out[name + 1] == '>' &&
            std::string_view("bius").find(out[name]) != std::string_view::npos) {
            out[at] = '[';
            out[name + 1] = ']';
        }
    }
}

/// The message of the first of the selectors that has a case, or else of `other`.
std::string_view case_for(std::string_view cases, std::initializer_list<std::string_view> wanted) {
    for (const std::string_view selector : wanted) {
        for (Reader in(cases); !in.is_at_end();) {
            const std::string_view own = in.string();
            if (const std::string_view message = in.string(); own == selector) {
                return message;
            }
        }
    }
    return {};
}

struct Formatter {
    std::string& out;
    const Language& language;
    const text::ValueOf& value_of;
    Markup markup;

    bool append_number(std::uint64_t format, std::int64_t number) const {
        if (format < language.formats.size()) {
            language.formats[static_cast<std::size_t>(format)].append(out, number);
        }
        return format < language.formats.size();
    }

    bool run_placeholder(Op op, const NarrativeValue& value, Reader& in, int depth) const {
        const std::optional<std::int32_t> number = value.as_integer();
        const std::string_view word =
            value.as_text().value_or(value.as_boolean() == true ? "true" : "false");
        if (op == Op::value && !number) {
            append_escaped(out, word, markup);
            return true;
        }
        if (op == Op::select || !number) {
            return op == Op::select && !number &&
                   run(case_for(in.string(), {word, "other"}), 0, depth + 1);
        }
        if (op == Op::value || op == Op::number) {
            return append_number(op == Op::number ? in.number() : 0, *number);
        }
        const std::int64_t counted = std::int64_t{*number} - static_cast<std::int32_t>(in.number());
        return run(case_for(in.string(), {'=' + std::to_string(*number),
                                          language.category(counted, op == Op::ordinal), "other"}),
                   counted, depth + 1);
    }

    bool run(std::string_view message, std::int64_t counted, int depth) const {
        bool is_sound = depth <= deepest_case;
        for (Reader in(message); is_sound && !in.is_at_end();) {
            const auto op = static_cast<Op>(in.number());
            const std::string_view text = in.string();
            if (op == Op::prose) {
                append_prose(out, text, markup);
            } else if (op == Op::pound) {
                is_sound = append_number(0, counted);
            } else {
                const std::optional<NarrativeValue> value = value_of(text);
                is_sound = value && run_placeholder(op, *value, in, depth);
            }
        }
        return is_sound;
    }
};

} // namespace

bool format(std::string& out, std::string_view message, const Language& language,
            const text::ValueOf& value_of, Markup markup) {
    return Formatter{out, language, value_of, markup}.run(message, 0, 0);
}

} // namespace plotproof::compiled_text
