#include "fingerprints/notation_parser.hpp"

#include "engine/canonical/notation.hpp"
#include "engine/model/arithmetic.hpp"
#include "engine/support/strings.hpp"

#include <algorithm>
#include <charconv>

namespace plotproof::model {
namespace {

using Action = Effect::Action;
using Test = Condition::Test;

/// Keeps the first error and then reads as if the text had ended.
class Parser {
public:
    Parser(std::string_view text, Draft& draft) : rest_(text), draft_(draft) {}

    template <class T> Result<T, std::string> finish(T value) {
        if (!trimmed(rest_).empty()) {
            fail("nothing more");
        }
        if (!error_.empty()) {
            return error_;
        }
        return value;
    }

    Condition condition() {
        Condition any = Condition::never();
        do {
            Condition all = operand();
            while (accept("&&")) {
                all = Condition::joined(Test::all, std::move(all), operand());
            }
            any = Condition::joined(Test::any, std::move(any), std::move(all));
        } while (accept("||"));
        return any;
    }

    Effect effect() {
        Effect effect{static_cast<Action>(one_of(action_words, "an effect"))};
        expect("(");
        if (effect.action <= Action::subtract) {
            effect.target = variable();
            expect(",");
            assigned_value(effect);
        } else if (effect.action == Action::only_if) {
            const Level level(*this);
            effect.inner = Box(Conditional{condition()});
            while (accept(",")) {
                effect.inner->effects.push_back(this->effect());
            }
        } else if (effect.action == Action::advance_time) {
            effect.value = sees(")") ? Number::of(1) : number();
        } else {
            effect.target = name();
            if (effect.action == Action::give || effect.action == Action::take) {
                effect.value = accept(",") ? number() : Number::of(1);
            }
        }
        expect(")");
        return effect;
    }

    Cue cue() {
        Cue read{word(), {}};
        if (accept("(")) {
            do {
                const std::optional<Number> whole =
                    sees("\"") ? std::nullopt : std::optional(factor());
                if (whole && !whole->is_literal()) {
                    fail("a text or a 32-bit number");
                }
                read.second.push_back(whole ? NarrativeValue::integer(whole->literal())
                                            : NarrativeValue::text(text()));
            } while (accept(","));
            expect(")");
        }
        return read;
    }

    IdChange id_change() {
        IdChange change{
            Kind::node, {}, static_cast<IdChange::Fate>(one_of(fate_words, "a change of ID")), {}};
        if (change.fate != IdChange::Fate::redirected) {
            expect("<");
            change.kind = static_cast<Kind>(one_of(id_type_names, "a type of ID"));
            expect(">");
        }
        expect("(");
        change.old_id = word();
        if (change.fate != IdChange::Fate::dropped) {
            expect(",");
            change.new_id = word();
        }
        expect(")");
        return change;
    }

private:
    /// Counts one level of nesting for as long as it lives.
    struct Level {
        Parser& parser;

        explicit Level(Parser& reading) : parser(reading) {
            // Each level of a condition may take a bracket and a "!", and its sums have their own.
            if (++parser.depth_ > 6 * Condition::max_depth) {
                parser.fail(concat("no more than ", Condition::max_depth, " levels of nesting"));
            }
        }
        Level(const Level&) = delete;
        Level& operator=(const Level&) = delete;
        ~Level() { --parser.depth_; }
    };

    /// Whether the text up to the bracket that closes `open` others is a number. A condition has a
    /// comparison, a connective or a test in it, or is a bare variable, which reads the same.
    bool sees_number(int open) {
        const std::string_view start = rest_;
        bool is_number = true;
        do {
            const std::string_view name = next_word();
            rest_.remove_prefix(name.size());
            if (name.empty() && !rest_.empty()) {
                open += rest_.front() == '(' ? 1 : rest_.front() == ')' ? -1 : 0;
                is_number =
                    std::string_view("()+-*/%").find(rest_.front()) != std::string_view::npos;
                rest_.remove_prefix(1);
            } else if (sees("(")) {
                is_number = name == "count" || name == "var";
                rest_.remove_prefix(std::min(rest_.find(')'), rest_.size() - 1) + 1);
            } else {
                is_number = name != "always" && name != "never";
            }
        } while (open > 0 && is_number && !rest_.empty());
        rest_ = start;
        return is_number;
    }

    Condition operand() {
        const Level level(*this);
        if (accept("!")) {
            return Condition::negated(operand());
        }
        if (!sees("(") || sees_number(0)) {
            return test();
        }
        expect("(");
        Condition read = condition();
        expect(")");
        return read;
    }

    Condition test() {
        if (accept_word("always")) {
            return {};
        }
        if (accept_word("never")) {
            return Condition::never();
        }
        if (accept_call("has")) {
            const Number held{Number::Source::count, name()};
            const Number wanted = accept(",") ? number() : Number::of(1);
            expect(")");
            return Condition::comparison(held, Relation::at_least, wanted);
        }
        for (std::size_t i = 0; i < std::size(test_words); ++i) {
            if (accept_call(test_words[i])) {
                const Index tested = name();
                expect(")");
                return Condition::about(
                    static_cast<Test>(static_cast<std::size_t>(Test::visited) + i), tested);
            }
        }
        return comparison_or_flag();
    }

    Condition comparison_or_flag() {
        const Number left = number();
        const bool is_variable = left.source == Number::Source::variable;
        for (const Relation relation : {Relation::equal, Relation::unequal, Relation::at_most,
                                        Relation::at_least, Relation::less, Relation::greater}) {
            if (!accept(relation_signs[static_cast<int>(relation)])) {
                continue;
            }
            if (!is_variable || relation > Relation::unequal || !sees("\"")) {
                return Condition::comparison(left, relation, number());
            }
            Condition is{.test = Test::text_is, .ref = left.ref, .text = text()};
            return relation == Relation::equal ? is : Condition::negated(is);
        }
        if (!is_variable) {
            fail("a comparison");
        }
        return Condition::about(Test::flag, left.ref);
    }

    void assigned_value(Effect& effect) {
        const bool is_set = effect.action == Action::set_flag;
        if (is_set && sees("\"")) {
            effect.action = Action::set_text;
            effect.text = text();
        } else if (is_set && accept_word("true")) {
            effect.value = Number::of(1);
        } else if (is_set && accept_word("false")) {
            effect.value = Number::of(0);
        } else if (is_set && !sees_number(1)) {
            effect.action = Action::set_truth;
            effect.inner = Box(Conditional{condition()});
        } else {
            effect.action = is_set ? Action::set_number : effect.action;
            effect.value = number();
        }
    }

    Number combined(Number left, Operator sign, Number right) {
        auto result = combine(std::move(left), sign, std::move(right));
        if (!result) {
            fail("no sum that " + result.error());
        }
        return result ? std::move(*result) : Number();
    }

    Number number() {
        Number sum = product();
        while (sees("+") || sees("-")) {
            const Operator sign = accept("+") ? Operator::plus : (expect("-"), Operator::minus);
            sum = combined(std::move(sum), sign, product());
        }
        return sum;
    }

    Number product() {
        Number result = factor();
        while (sees("*") || sees("/") || sees("%")) {
            const Operator sign = accept("*")   ? Operator::times
                                  : accept("/") ? Operator::over
                                                : (expect("%"), Operator::modulo);
            result = combined(std::move(result), sign, factor());
        }
        return result;
    }

    Number factor() {
        const Level level(*this);
        if (accept("-")) {
            return combined({}, Operator::minus, factor());
        }
        if (accept("(")) {
            Number inner = number();
            expect(")");
            return inner;
        }
        if (accept_word("day")) {
            return {Number::Source::day};
        }
        if (accept_call("count")) {
            Number count{Number::Source::count, name()};
            expect(")");
            return count;
        }
        if (!is_reserved_word(next_word())) {
            return {Number::Source::variable, variable()};
        }
        std::int64_t literal = 0;
        const auto read = std::from_chars(rest_.data(), rest_.data() + rest_.size(), literal);
        if (read.ec != std::errc()) {
            fail("a variable or a number");
            return {};
        }
        rest_.remove_prefix(static_cast<std::size_t>(read.ptr - rest_.data()));
        return number_of(literal);
    }

    Index variable() {
        if (!accept_call("var")) {
            return draft_.refer(word());
        }
        const Index named = name();
        expect(")");
        return named;
    }

    /// An ID as an argument; quotes around it, as in C++, are allowed.
    Index name() {
        const bool is_quoted = accept("\"");
        const Index named = draft_.refer(word());
        if (is_quoted) {
            expect("\"");
        }
        return named;
    }

    const char* text() {
        expect("\"");
        std::string value;
        while (!rest_.empty() && rest_.front() != '"') {
            rest_.remove_prefix(rest_.size() > 1 && rest_.front() == '\\' ? 1 : 0);
            value += rest_.front();
            rest_.remove_prefix(1);
        }
        expect("\"");
        return draft_.keep(std::move(value));
    }

    std::size_t one_of(std::span<const std::string_view> words, std::string_view what) {
        const auto found = std::ranges::find(words, next_word());
        if (found == words.end()) {
            fail(what);
            return 0;
        }
        word();
        return static_cast<std::size_t>(found - words.begin());
    }

    std::string_view next_word() {
        sees("");
        const auto* const end = std::ranges::find_if_not(rest_, [](char c) {
            return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') ||
                   c == '_' || c == '.';
        });
        return rest_.substr(0, static_cast<std::size_t>(end - rest_.begin()));
    }
    std::string_view word() {
        const std::string_view read = next_word();
        rest_.remove_prefix(read.size());
        if (read.empty()) {
            fail("an ID");
        }
        return read;
    }
    bool accept_word(std::string_view wanted) {
        return sees(wanted) && next_word() == wanted && accept(wanted);
    }
    bool accept_call(std::string_view function) {
        return sees(function) && rest_.substr(function.size()).starts_with('(') &&
               accept(function) && accept("(");
    }
    bool sees(std::string_view token) {
        while (rest_.starts_with(' ') || rest_.starts_with('\t')) {
            rest_.remove_prefix(1);
        }
        return rest_.starts_with(token);
    }
    bool accept(std::string_view token) {
        const bool seen = sees(token);
        rest_.remove_prefix(seen ? token.size() : 0);
        return seen;
    }
    void expect(std::string_view token) {
        if (!accept(token)) {
            fail(concat('`', token, '`'));
        }
    }
    void fail(std::string_view expected) {
        constexpr std::size_t shown = 24;
        if (error_.empty()) {
            error_ = concat("expected ", expected,
                            rest_.empty() ? " at the end"
                                          : concat(" at `", rest_.substr(0, shown), '`'));
        }
        rest_ = "";
    }

    std::string_view rest_;
    Draft& draft_;
    std::size_t depth_ = 0;
    std::string error_;
};

} // namespace

Result<Condition, std::string> parse_condition(std::string_view text, Draft& draft) {
    Parser parser(text, draft);
    return parser.finish(parser.condition());
}

Result<Effect, std::string> parse_effect(std::string_view text, Draft& draft) {
    Parser parser(text, draft);
    return parser.finish(parser.effect());
}

Result<IdChange, std::string> parse_id_change(std::string_view text, Draft& draft) {
    Parser parser(text, draft);
    return parser.finish(parser.id_change());
}

Result<Cue, std::string> parse_cue(std::string_view text, Draft& draft) {
    Parser parser(text, draft);
    return parser.finish(parser.cue());
}

Target parse_target(std::string_view text, Draft& draft) {
    for (const auto way :
         {Target::Way::end_conversation, Target::Way::return_to_caller, Target::Way::end_story}) {
        if (text == way_words[static_cast<int>(way)]) {
            return {way};
        }
    }
    return Target::to_node(draft.refer(text));
}

} // namespace plotproof::model
