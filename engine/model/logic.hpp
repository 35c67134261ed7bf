// Conditions, effects and targets, with references as indexes.
#pragma once

#include "engine/support/box.hpp"

#include <plotproof/kind.hpp>

#include <cstdint>
#include <vector>

namespace plotproof::model {

/// In a Model, a position in the table of its kind. In a Draft, a position among its references.
using Index = std::uint32_t;
inline constexpr Index none = ~Index{0};

struct Sum;

struct Number {
    enum class Source : unsigned char { literal, variable, count, day, sum, quotient, remainder };
    Source source = Source::literal;
    /// The literal's or the divisor's bits, or the variable or item.
    Index ref = 0;
    /// The sum, or the dividend.
    Box<Sum> parts = {};

    static Number of(std::int32_t literal) {
        return {Source::literal, static_cast<Index>(literal)};
    }
    bool is_literal() const { return source == Source::literal; }
    std::int32_t literal() const { return static_cast<std::int32_t>(ref); }
    /// At least 2.
    std::int64_t divisor() const { return ref; }
    /// Whether it is this very literal, variable, count or day.
    bool is(const Number& simple) const {
        return !parts && source == simple.source && ref == simple.ref;
    }
};

/// Only engine/model/arithmetic.hpp makes one, so no step of working it out passes 64 bits.
struct Sum {
    struct Addend {
        /// Never 0.
        std::int64_t factor;
        /// Neither a literal nor a sum.
        Number number;
    };
    std::int64_t constant = 0;
    std::vector<Addend> addends = {};
};

enum class Relation : unsigned char { equal, unequal, less, at_most, greater, at_least };

/// The relation that holds with the two sides swapped.
Relation mirrored(Relation relation);

inline bool compare(std::int64_t left, Relation relation, std::int64_t right) {
    switch (relation) {
    case Relation::equal: return left == right;
    case Relation::unequal: return left != right;
    case Relation::less: return left < right;
    case Relation::at_most: return left <= right;
    case Relation::greater: return left > right;
    case Relation::at_least: break;
    }
    return left >= right;
}

/// `always` is all of nothing, and `never` is any of nothing.
struct Condition {
    enum class Test : unsigned char {
        all,
        any,
        negation,
        compare,
        flag,
        text_is,
        visited,
        chosen,
        at,
        during,
        on,
        at_stage,
        started,
        completed,
        failed,
    };
    static constexpr std::size_t max_depth = 64;

    Test test = Test::all;
    Relation relation = Relation::equal;
    Index ref = none;
    Number left = {};
    Number right = {};
    const char* text = nullptr;
    std::vector<Condition> operands = {};

    static Condition never() { return {.test = Test::any}; }
    static Condition about(Test test, Index ref) { return {.test = test, .ref = ref}; }
    static Condition comparison(Number left, Relation relation, Number right) {
        return {.test = Test::compare,
                .relation = relation,
                .left = std::move(left),
                .right = std::move(right)};
    }
    /// `all` or `any` of the two. Nested uses of the same one become one list.
    static Condition joined(Test test, Condition left, Condition right);
    static Condition negated(Condition operand);

    bool is_always() const { return test == Test::all && operands.empty(); }
    bool is_never() const { return test == Test::any && operands.empty(); }
    std::size_t depth() const;
};

/// What the `ref` of a test from `flag` on names.
Kind kind_tested(Condition::Test test);

struct Conditional;

struct Effect {
    enum class Action : unsigned char {
        set_flag,
        set_text,
        set_number,
        add,
        subtract,
        give,
        take,
        set_stage,
        move_to,
        advance_time,
        advance_to,
        /// Sets a flag to whether `inner`'s condition holds.
        set_truth,
        only_if,
    };
    Action action;
    Index target = none;
    Number value = {};
    const char* text = nullptr;
    Box<Conditional> inner = {};

    bool has_target() const { return action != Action::advance_time && action != Action::only_if; }
};

using Effects = std::vector<Effect>;

struct Conditional {
    Condition when;
    Effects effects = {};
};

/// Calls visit(effect) for each effect that may take place, those under `only_if` too.
void for_each_effect(const Effects& effects, auto&& visit) {
    for (const Effect& effect : effects) {
        effect.action == Effect::Action::only_if ? for_each_effect(effect.inner->effects, visit)
                                                 : (void)visit(effect);
    }
}

/// What an action's `target` names, if it has one.
Kind kind_changed(Effect::Action action);

struct Target {
    /// `missing` occurs only in defective content.
    enum class Way : unsigned char { missing, node, end_conversation, return_to_caller, end_story };
    Way way = Way::missing;
    Index node = none;

    static Target to_node(Index node) { return {Way::node, node}; }
    bool operator==(const Target&) const = default;
};

} // namespace plotproof::model
