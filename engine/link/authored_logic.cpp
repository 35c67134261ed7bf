#include "engine/link/authored_logic.hpp"

#include "engine/model/arithmetic.hpp"
#include "engine/support/strings.hpp"

#include <cstring>
#include <span>
#include <utility>

namespace plotproof::model {
namespace {

namespace authored = authoring::detail;

/// Converts between two enumerations that list a run of values in the same order.
template <class To, class From> constexpr To counterpart(From value, From first, To first_there) {
    return static_cast<To>(static_cast<int>(value) - static_cast<int>(first) +
                           static_cast<int>(first_there));
}
static_assert(counterpart(authored::Test::failed, authored::Test::visited,
                          Condition::Test::visited) == Condition::Test::failed);
static_assert(counterpart(authored::Test::at_least, authored::Test::equal, Relation::equal) ==
              Relation::at_least);
static_assert(counterpart(authored::Test::modulo, authored::Test::plus, Operator::plus) ==
              Operator::modulo);
static_assert(counterpart(authored::Action::only_if, {}, Effect::Action{}) ==
              Effect::Action::only_if);

} // namespace

/// The terms of a formula, or those that are packed into an effect's words.
class LogicReader::Terms {
public:
    explicit Terms(const void* formula) : next_term_(static_cast<const char*>(formula)) {}
    explicit Terms(const authoring::Effect& effect) : next_word_(effect.words) {}

    authored::Term next() {
        authored::Term term{};
        if (next_word_ == nullptr) {
            std::memcpy(&term, std::exchange(next_term_, next_term_ + sizeof term), sizeof term);
            return term;
        }
        const authored::Word& first = *next_word_++;
        const authored::Word& last = first.is_wide ? *next_word_++ : first;
        return {
            static_cast<authored::Test>(first.code),
            {static_cast<const char*>(first.pointer), first.is_wide ? first.number : 0, first.left},
            {first.is_wide ? static_cast<const char*>(last.pointer) : nullptr, last.number,
             first.right}};
    }

private:
    const char* next_term_ = nullptr;
    const authored::Word* next_word_ = nullptr;
};

void LogicReader::report(std::string what) {
    draft_.defects.push_back(
        {{kind_, std::string(holder_.id), holder_.place}, InvalidValue{std::move(what)}});
}

Number LogicReader::number(const authored::Operand& operand, Terms& terms) {
    switch (operand.source) {
    case authored::Source::variable:
        return {Number::Source::variable, draft_.refer(text_of(operand.name))};
    case authored::Source::count:
        return {Number::Source::count, draft_.refer(text_of(operand.name))};
    case authored::Source::day: return {Number::Source::day};
    case authored::Source::constant:
        draft_.constant_uses.push_back({text_of(operand.name),
                                        operand.literal,
                                        {kind_, std::string(holder_.id), holder_.place}});
        return Number::of(operand.literal);
    case authored::Source::sum: break;
    default: return Number::of(operand.literal);
    }
    const authored::Term term = terms.next();
    Number left = number(term.left, terms);
    auto result =
        combine(std::move(left), counterpart(term.test, authored::Test::plus, Operator::plus),
                number(term.right, terms));
    if (!result) {
        report("has a sum that " + result.error());
    }
    return result ? std::move(*result) : Number::of(1);
}

Condition LogicReader::condition(Terms& terms) {
    using Test = Condition::Test;
    const authored::Term term = terms.next();
    const auto name = [&] { return draft_.refer(text_of(term.left.name)); };
    switch (term.test) {
    case authored::Test::always: return {};
    case authored::Test::never: return Condition::never();
    case authored::Test::both:
    case authored::Test::either: {
        Condition left = condition(terms);
        return Condition::joined(term.test == authored::Test::both ? Test::all : Test::any,
                                 std::move(left), condition(terms));
    }
    case authored::Test::negation: return Condition::negated(condition(terms));
    case authored::Test::flag: return Condition::about(Test::flag, name());
    case authored::Test::text_is:
        return {.test = Test::text_is, .ref = name(), .text = text_of(term.right.name).data()};
    case authored::Test::named: {
        Terms elsewhere(term.left.name);
        return condition(elsewhere);
    }
    default: break;
    }
    if (term.test >= authored::Test::visited) {
        return Condition::about(counterpart(term.test, authored::Test::visited, Test::visited),
                                name());
    }
    Number left = number(term.left, terms);
    Number right = number(term.right, terms);
    const bool is_has = term.test == authored::Test::has;
    if (is_has && right.is_literal() && right.literal() < 1) {
        report(concat("asks for ", right.literal(), " of an item; an amount is at least 1"));
    }
    return Condition::comparison(
        std::move(left),
        is_has ? Relation::at_least
               : counterpart(term.test, authored::Test::equal, Relation::equal),
        std::move(right));
}

Condition LogicReader::condition(const authored::FormulaStart& formula) {
    Terms terms(&formula);
    return condition(terms);
}

void LogicReader::add_effect(Effects& list, authored::Action action, const char* target,
                             const authored::Operand& value, Terms& terms) {
    if (action == authored::Action::too_large) {
        report("has an effect that is too large; give its condition or its inner effects a name, "
               "or split its sum");
        return;
    }
    if (action == authored::Action::list) {
        const void* first = terms.next().left.name;
        for (const authoring::Effect& each : std::span(static_cast<const authoring::Effect*>(first),
                                                       static_cast<std::size_t>(value.literal))) {
            Terms own(each);
            add_effect(list, each.action, each.target, each.value, own);
        }
        return;
    }
    Effect effect{counterpart(action, {}, Effect::Action{})};
    effect.target = effect.has_target() ? draft_.refer(text_of(target)) : none;
    if (action == authored::Action::set_text) {
        effect.text = text_of(value.name).data();
    } else if (action < authored::Action::set_truth) {
        effect.value = number(value, terms);
    } else {
        effect.inner = Box(Conditional{condition(terms)});
        for (int count = value.literal; count > 0; --count) {
            const authored::Term inner = terms.next();
            add_effect(effect.inner->effects, static_cast<authored::Action>(inner.test),
                       inner.left.name, inner.right, terms);
        }
    }
    list.push_back(std::move(effect));
}

Effects LogicReader::effects(authoring::Effects list) {
    Effects read;
    read.reserve(list.size());
    for (const authoring::Effect& effect : list) {
        Terms terms(effect);
        add_effect(read, effect.action, effect.target, effect.value, terms);
    }
    return read;
}

Cues LogicReader::cues(authoring::List<authoring::CueId> list) {
    Cues read;
    Terms no_terms(nullptr);
    for (const authoring::CueId& cue : list) {
        read.ids.push_back(text_of(cue.text));
        std::vector<NarrativeValue>& values = read.values.emplace_back();
        for (const authored::Operand& value :
             std::span(cue.values).first(static_cast<std::size_t>(cue.size))) {
            values.push_back(value.source == authored::Source::text
                                 ? NarrativeValue::text(std::string(text_of(value.name)))
                                 : NarrativeValue::integer(number(value, no_terms).literal()));
        }
    }
    return read;
}

} // namespace plotproof::model
