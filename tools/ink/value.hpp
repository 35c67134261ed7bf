// What ink's machine computes with, where the story's variables are not known yet.
#pragma once

#include "tools/ink/script.hpp"
#include "tools/ink/variables.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <variant>

namespace plotproof::ink {

struct Sum {
    std::int64_t constant = 0;
    /// No factor is 0.
    std::map<VariableNumber, std::int64_t> factors = {};

    static Sum of(VariableNumber variable) { return {0, {{variable, 1}}}; }
    /// This plus `factor` times the other.
    Sum plus(const Sum& other, std::int64_t factor = 1) const;
};

/// A condition, as C++.
struct Test {
    enum class Shape : unsigned char { name, comparison, conjunction, disjunction };

    /// Empty for `always`.
    std::string code = {};
    Shape shape = Shape::name;
    bool is_negated = false;
    std::set<VariableNumber> reads = {};
    /// The two sides of a conjunction or disjunction.
    std::shared_ptr<const std::vector<Test>> operands = {};

    static Test of(bool truth) { return {.is_negated = !truth}; }
    static Test of_flag(VariableNumber flag, const Variables& variables) {
        return {variables.all()[flag].constant, Shape::name, false, {flag}};
    }
    std::optional<bool> known() const {
        return code.empty() ? std::optional(!is_negated) : std::nullopt;
    }
    Test operator!() const;
    /// `if_true` where this holds, and `if_false` elsewhere.
    Test select(const Test& if_true, const Test& if_false) const;
    /// With `change(part)` in place of each name and comparison that reads the variable.
    Test with(VariableNumber variable, const std::function<Test(const Test&)>& change) const;
    Test with(VariableNumber flag, const Test& value) const {
        return with(flag, [&](const Test&) { return value; });
    }
    /// Whether it would soon be too much for a reader, or too deep for the engine.
    bool is_large() const;
    std::string cpp() const;
};

Test both(const Test& left, const Test& right);
Test either(const Test& left, const Test& right);

/// Literal text, in which a printed variable is its number between two marks.
struct Text {
    static constexpr char mark = '\x01';
    std::string bytes;

    static std::string hole(VariableNumber variable);
    /// Calls literal(text) and hole(variable) in order.
    void split(auto literal, auto on_hole) const {
        bool is_hole = false;
        for (std::size_t from = 0; from <= bytes.size(); is_hole = !is_hole) {
            const std::string part = bytes.substr(from, bytes.find(mark, from) - from);
            is_hole ? on_hole(VariableNumber{std::stoul(part.substr(1))}) : literal(part);
            from += part.size() + 1;
        }
    }
};

/// What a `ref` parameter holds.
struct Reference {
    /// A variable's key, or the name of a frame's own temporary.
    std::string name;
    std::optional<std::size_t> frame = {};
};

struct Void {};

using Value = std::variant<Void, Sum, Test, Text, Reference, const Container*>;

/// A C++ string literal.
std::string cpp_string(std::string_view text);

} // namespace plotproof::ink
