// The one walk over everything that a definition names. It serves const and mutable definitions.
#pragma once

#include "engine/model/model.hpp"

namespace plotproof::model {

/// How a reference is used.
struct Use {
    enum class Access : unsigned char { names, reads, writes };
    Kind kind;
    Access access;
    /// For a variable: the type it is used as.
    std::optional<NarrativeValueType> type = NarrativeValueType::integer;
};

template <class T, class Plain>
concept MaybeConst = std::same_as<std::remove_const_t<T>, Plain>;

// Each calls visit(Use, Index&).

void visit_references(MaybeConst<Number> auto& number, auto&& visit) {
    if (number.source == Number::Source::variable) {
        visit(Use{Kind::variable, Use::Access::reads}, number.ref);
    } else if (number.source == Number::Source::count) {
        visit(Use{Kind::item, Use::Access::reads}, number.ref);
    } else if (number.parts) {
        for (auto& addend : number.parts->addends) {
            visit_references(addend.number, visit);
        }
    }
}

void visit_references(MaybeConst<Condition> auto& condition, auto&& visit) {
    using Test = Condition::Test;
    if (condition.test == Test::compare) {
        visit_references(condition.left, visit);
        visit_references(condition.right, visit);
    } else if (condition.test >= Test::flag) {
        const auto type = condition.test == Test::text_is ? NarrativeValueType::text
                                                          : NarrativeValueType::boolean;
        visit(Use{kind_tested(condition.test), Use::Access::reads, type}, condition.ref);
    }
    for (auto& operand : condition.operands) {
        visit_references(operand, visit);
    }
}

void visit_references(MaybeConst<Effects> auto& effects, auto&& visit) {
    using Action = Effect::Action;
    for (auto& effect : effects) {
        if (effect.has_target()) {
            Use use{kind_changed(effect.action), Use::Access::writes};
            if (effect.action == Action::set_flag || effect.action == Action::set_truth) {
                use.type = NarrativeValueType::boolean;
            } else if (effect.action == Action::set_text) {
                use.type = NarrativeValueType::text;
            }
            visit(use, effect.target);
        }
        visit_references(effect.value, visit);
        if (effect.inner) {
            visit_references(effect.inner->when, visit);
            visit_references(effect.inner->effects, visit);
        }
    }
}

void visit_references(MaybeConst<Target> auto& target, auto&& visit) {
    if (target.way == Target::Way::node) {
        visit(Use{Kind::node, Use::Access::names}, target.node);
    }
}

/// Calls visit(way) for an exit's jump, input or call, or for each of its arms: whatever has a
/// `to`. A menu's choices are definitions of their own.
void visit_ways(MaybeConst<Exit> auto& exit, auto&& visit) {
    std::visit(
        [&](auto& way) {
            if constexpr (requires { way.arms; }) {
                for (auto& arm : way.arms) {
                    visit(arm);
                }
            } else if constexpr (requires { way.to; }) {
                visit(way);
            }
        },
        exit);
}

/// Calls visit(part) for each Condition, Effects and Target of a definition or a way.
void visit_parts(auto& whole, auto&& visit) {
    if constexpr (requires { whole.when; }) {
        visit(whole.when);
    }
    if constexpr (requires { whole.shown; }) {
        visit(whole.shown);
    }
    if constexpr (requires { whole.present; }) {
        visit(whole.present);
    }
    if constexpr (requires { whole.expects; }) {
        if (whole.expects) {
            visit(*whole.expects);
        }
    }
    if constexpr (requires { whole.holds; }) {
        visit(whole.holds);
    }
    if constexpr (requires { whole.reach; }) {
        visit(whole.reach);
        visit(whole.open_while);
    }
    if constexpr (requires { whole.effects; }) {
        visit(whole.effects);
    }
    if constexpr (requires { whole.to; }) {
        visit(whole.to);
    }
    if constexpr (requires { whole.exit; }) {
        visit_ways(whole.exit, [&](auto& way) { visit_parts(way, visit); });
    }
}

/// Calls visit(Ref, definition) for each definition that holds conditions or effects.
void visit_logic(auto& definitions, auto&& visit) {
    const auto each = [&](Kind kind, auto& table) {
        for (Index index = 0; index < table.size(); ++index) {
            visit(Ref{kind, index}, table[index]);
        }
    };
    each(Kind::node, definitions.nodes);
    each(Kind::choice, definitions.choices);
    each(Kind::character, definitions.characters);
    each(Kind::invariant, definitions.invariants);
    each(Kind::goal, definitions.goals);
    each(Kind::migration, definitions.migrations);
}

/// Calls visit(Use, Index&) for each reference that one definition holds.
void visit_own_references(auto& definition, auto&& visit) {
    if constexpr (requires { definition.speaker; }) {
        if (definition.speaker != none) {
            visit(Use{Kind::character, Use::Access::names}, definition.speaker);
        }
        if (auto* input = std::get_if<Input>(&definition.exit)) {
            visit(Use{Kind::variable, Use::Access::writes, input->type}, input->variable);
        } else if (auto* call = std::get_if<Call>(&definition.exit)) {
            visit(Use{Kind::node, Use::Access::names}, call->callee);
        }
    }
    visit_parts(definition, [&](auto& part) { visit_references(part, visit); });
}

/// Calls visit(Ref holder, Use, Index&) for every reference in a story.
void visit_all_references(auto& definitions, auto&& visit) {
    if (definitions.start != none) {
        visit(Ref{Kind::story, 0}, Use{Kind::node, Use::Access::names}, definitions.start);
    }
    if (definitions.start_location != none) {
        visit(Ref{Kind::story, 0}, Use{Kind::location, Use::Access::names},
              definitions.start_location);
    }
    visit_logic(definitions, [&](Ref holder, auto& definition) {
        visit_own_references(definition, [&](Use use, auto& ref) { visit(holder, use, ref); });
    });
}

} // namespace plotproof::model
