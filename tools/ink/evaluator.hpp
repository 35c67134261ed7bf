#pragma once

#include "tools/ink/state.hpp"

namespace plotproof::ink {

struct Effect {
    enum class Verb : unsigned char { set, add, subtract };
    using Operand = std::variant<bool, std::int64_t, std::string, VariableNumber>;

    VariableNumber variable;
    Verb verb;
    Operand operand;
};

/// Thrown when an instruction depends on something that only play can tell. The instruction is run
/// again for each outcome, so it must ask before it changes the state's meaning.
struct Fork {
    Test test;
};
struct Draw {
    std::size_t outcomes;
};

/// Expressions and variables: what is known is computed, and the rest becomes tests and effects.
class Evaluator {
public:
    Evaluator(State& state, Variables& variables, std::vector<Effect>& effects)
        : state_(state), variables_(variables), effects_(effects) {}

    /// Counted from the top of the stack.
    const Value& peek(std::size_t depth = 0) const;
    void replace_top(std::size_t count, std::optional<Value> value = {});

    // These may fork.
    bool decide(const Test& test);
    std::size_t draw(std::size_t outcomes);
    Test truth_of(const Value& value);
    Sum number_of(const Value& value);
    std::int64_t constant_of(const Value& value, std::string_view purpose);
    static const Container& target_of(const Value& value);
    /// With no holes.
    std::string literal_of(const Text& text);
    Text printed(const Value& value);

    /// False if ink has no such operator.
    bool apply(std::string_view sign);

    // assignments.cpp
    Reference reference_to(std::string_view name);
    Value read(const Reference& reference);
    /// Takes the top of the stack.
    void assign(std::string_view name, bool is_global, bool is_new);
    /// Those that a new frame may use before it declares them.
    void clear_temporaries();

    // counts.cpp
    Value visits(const Container& container);
    void count_visit(const Container& container);
    /// Which element of a sequence of the kind `MIN` or `%` comes now.
    std::int64_t next_turn(const Container& sequence, std::int64_t length, bool is_cycle);
    std::int64_t next_shuffled(const Container& sequence, std::int64_t length);
    /// One step of CHOICE_COUNT(). True once the count is on the stack.
    bool count_offers();

private:
    Test compare(Sum difference, std::string_view sign);
    Test compare_texts(const Text& left, const Text& right);
    Value arithmetic(std::string_view sign, const Sum& left, const Sum& right);
    std::string text_of(VariableNumber variable);
    void need_count(VariableNumber variable, std::int64_t cap);

    /// Whether a thread or a choice may have temporaries of its own.
    bool is_frame_copied() const { return state_.threads.size() > 1 || !state_.offers.empty(); }
    std::string temporary_key(std::string_view name, std::size_t web);
    /// A divert target is stored as a text.
    std::string stored_text(Variable& variable, const Value& value);
    void store(VariableNumber variable, const Value& value);
    void store_sum(VariableNumber variable, Sum sum);
    /// A spare variable, set to the sum.
    VariableNumber copy_of(const Sum& sum);
    /// Frees the state of all that mentions the variable, which is about to change.
    void release(VariableNumber variable);
    void emit(Effect effect);

    State& state_;
    Variables& variables_;
    std::vector<Effect>& effects_;
};

} // namespace plotproof::ink
