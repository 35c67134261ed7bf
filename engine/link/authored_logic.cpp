#include "engine/link/authored_logic.hpp"

#include "engine/support/strings.hpp"

#include <cstring>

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
static_assert(counterpart(authored::Action::advance_to, {}, Effect::Action{}) ==
              Effect::Action::advance_to);

Number read_number(Draft& draft, const authored::Operand& operand) {
    switch (operand.source) {
    case authored::Source::literal: return Number::of(operand.literal);
    case authored::Source::variable:
        return {Number::Source::variable, draft.refer(text_of(operand.name))};
    case authored::Source::count:
        return {Number::Source::count, draft.refer(text_of(operand.name))};
    case authored::Source::day: break;
    }
    return {Number::Source::day};
}

struct FormulaReader {
    Draft& draft;
    const char* next_term;
    Kind kind;
    const Named& holder;

    Condition read() {
        using Test = Condition::Test;
        authored::Term term{};
        std::memcpy(&term, next_term, sizeof term);
        next_term += sizeof term;
        switch (term.test) {
        case authored::Test::always: return {};
        case authored::Test::never: return Condition::never();
        case authored::Test::both:
        case authored::Test::either: {
            Condition left = read();
            return Condition::joined(term.test == authored::Test::both ? Test::all : Test::any,
                                     std::move(left), read());
        }
        case authored::Test::negation: return Condition::negated(read());
        case authored::Test::flag: return Condition::about(Test::flag, name_in(term));
        case authored::Test::text_is:
            return {.test = Test::text_is,
                    .ref = name_in(term),
                    .text = text_of(term.right.name).data()};
        case authored::Test::has:
            if (term.right.source == authored::Source::literal && term.right.literal < 1) {
                draft.defects.push_back(
                    {{kind, std::string(holder.id), holder.place},
                     InvalidValue{concat("asks for ", term.right.literal,
                                         " of an item; an amount is at least 1")}});
            }
            return comparison(term, Relation::at_least);
        default: break;
        }
        if (term.test < authored::Test::visited) {
            return comparison(term, counterpart(term.test, authored::Test::equal, Relation::equal));
        }
        return Condition::about(counterpart(term.test, authored::Test::visited, Test::visited),
                                name_in(term));
    }

    Index name_in(const authored::Term& term) { return draft.refer(text_of(term.left.name)); }

    Condition comparison(const authored::Term& term, Relation relation) {
        const Number left = read_number(draft, term.left);
        return Condition::comparison(left, relation, read_number(draft, term.right));
    }
};

} // namespace

Condition read_condition(Draft& draft, const authored::FormulaStart& formula, Kind kind,
                         const Named& holder) {
    return FormulaReader{draft, reinterpret_cast<const char*>(&formula), kind, holder}.read();
}

Effects read_effects(Draft& draft, authoring::Effects effects) {
    Effects read;
    read.reserve(effects.size());
    for (const authoring::Effect& effect : effects) {
        Effect& added = read.emplace_back(Effect{counterpart(effect.action, {}, Effect::Action{})});
        if (added.action != Effect::Action::advance_time) {
            added.target = draft.refer(text_of(effect.target));
        }
        if (added.action == Effect::Action::set_text) {
            added.text = text_of(effect.value.name).data();
        } else {
            added.value = read_number(draft, effect.value);
        }
    }
    return read;
}

} // namespace plotproof::model
