// ICU MessageFormat, with a story's values as its arguments.
#pragma once

#include "engine/compiled_text/formatter.hpp"
#include <map>
#include <vector>

namespace plotproof::text {

struct Placeholder {
    enum class Use : unsigned char { plain, number, plural, ordinal, select, date };
    struct Case {
        /// A keyword, or a plural's "=N".
        std::string name;
        /// With numbers for the names of the placeholders in it.
        std::string text;
    };
    std::string name;
    Use use = Use::plain;
    /// Of a plural or select.
    std::vector<Case> cases = {};
    double offset = 0;
    /// Whether players may see its value, and not only a case that it chooses.
    bool is_printed = true;
    /// Whether it stands inside a case of another.
    bool is_in_case = false;
};

/// The error says what is wrong with the message's syntax.
Result<std::vector<Placeholder>, std::string> parse_message(std::string_view message);

/// A part of a message, as a formatter takes it.
struct Piece {
    struct Case {
        std::string selector;
        /// The N of "=N".
        std::optional<double> exact;
        std::vector<Piece> pieces;
    };
    compiled_text::Op op;
    /// The prose, or the placeholder's name.
    std::string text = {};
    /// What follows the name of a number, such as ", number, integer".
    std::string style = {};
    double offset = 0;
    std::vector<Case> cases = {};
};

/// It fails where `parse_message` does.
Result<std::vector<Piece>, std::string> parse_pieces(std::string_view message);

/// Empty if the message is invalid, or if value(name) gives nothing fit for some placeholder.
/// Numbers that ICU cannot write for the locale take its neutral form, never the machine's.
std::optional<std::string> format_message(std::string_view message, const std::string& locale,
                                          const ValueOf& value);

/// A locale's CLDR plural categories.
class PluralCategories {
public:
    explicit PluralCategories(const std::string& locale);

    static bool is_category(std::string_view word);
    /// Those that the placeholder has no case for, neither by name nor by listing their numbers.
    std::vector<std::string_view> lacking(const Placeholder& placeholder) const;
    /// Without rules for the placeholder's kind of plural, ICU takes only "=N" and `other`.
    bool has_rules_for(const Placeholder& placeholder) const;

private:
    /// For cardinals and ordinals: each category's numbers, where they are few.
    std::map<std::string, std::vector<double>> categories_[2];
    bool has_rules_[2] = {};
};

/// What a reader or voice actor has to say: a placeholder is one word, and markup none.
std::size_t count_words(std::string_view message);

} // namespace plotproof::text
