// Conditions, effects and targets, with references as indexes.
#pragma once

#include <plotproof/kind.hpp>

#include <cstdint>
#include <vector>

namespace plotproof::model {

/// In a Model, a position in the table of its kind. In a Draft, a position among its references.
using Index = std::uint32_t;
inline constexpr Index none = ~Index{0};

struct Number {
    enum class Source : unsigned char { literal, variable, count, day };
    Source source = Source::literal;
    /// The literal's bits, or the variable or item.
    Index ref = 0;

    static Number of(std::int32_t literal) {
        return {Source::literal, static_cast<Index>(literal)};
    }
    bool is_literal() const { return source == Source::literal; }
    std::int32_t literal() const { return static_cast<std::int32_t>(ref); }
    bool operator==(const Number&) const = default;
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
        return {.test = Test::compare, .relation = relation, .left = left, .right = right};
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
    };
    Action action;
    Index target = none;
    Number value = {};
    const char* text = nullptr;
};

using Effects = std::vector<Effect>;

/// What an action's `target` names. `advance_time` has none.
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
