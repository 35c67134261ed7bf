#include "fingerprints/notation_parser.hpp"

#include "engine/canonical/notation.hpp"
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
    Condition operand() {
        // Each level of a condition may take a bracket and a "!".
        if (++depth_ > 2 * Condition::max_depth + 2) {
            fail(concat("no more than ", Condition::max_depth, " levels of nesting"));
        }
        Condition read;
        if (accept("!")) {
            read = Condition::negated(operand());
        } else if (accept("(")) {
            read = condition();
            expect(")");
        } else {
            read = test();
        }
        --depth_;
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
        } else if (!is_set || !accept_word("false")) {
            effect.action = is_set ? Action::set_number : effect.action;
            effect.value = number();
        }
    }

    Number number() {
        if (accept_word("day")) {
            return {Number::Source::day};
        }
        if (accept_call("count")) {
            const Number count{Number::Source::count, name()};
            expect(")");
            return count;
        }
        if (!sees("-") && !is_reserved_word(next_word())) {
            return {Number::Source::variable, variable()};
        }
        std::int32_t literal = 0;
        const auto read = std::from_chars(rest_.data(), rest_.data() + rest_.size(), literal);
        if (read.ec != std::errc()) {
            fail("a variable or a 32-bit number");
            return {};
        }
        rest_.remove_prefix(static_cast<std::size_t>(read.ptr - rest_.data()));
        return Number::of(literal);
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
