#pragma once

#include "tools/ink/names.hpp"
#include "tools/ink/script.hpp"

#include <cstdint>
#include <deque>
#include <set>

namespace plotproof::ink {

using VariableNumber = std::size_t;

/// A variable of the imported story.
struct Variable {
    enum class Type : unsigned char { flag, number, text };

    std::string id;
    /// Its name in C++.
    std::string constant;
    Type type = Type::flag;
    std::int64_t initial = 0;
    std::string initial_text = {};
    /// For a count of visits: beyond this, nothing tells counts apart. Otherwise 0.
    std::int64_t cap = 0;
    /// Whether ink stores both booleans and numbers in it.
    bool is_mixed = false;
    /// Every value of a text.
    std::set<std::string> texts = {};
    /// The divert targets that some of those texts stand for.
    std::map<std::string, const Container*> targets = {};
    /// For a count of visits: of what.
    const Container* counted = nullptr;
    /// Whether the writer declared it, so that it is kept even if nothing uses it.
    bool is_global = false;
};

/// ink declares neither types nor ranges, so a pass over the story learns them. One that learned
/// something has worked from wrong beliefs, and is repeated.
class Variables {
public:
    /// `key` is any unique name for its role. A new variable is made from the rest.
    VariableNumber declare(const std::string& key, std::string_view name, Variable::Type type);
    const VariableNumber* find(const std::string& key) const;

    Variable& operator[](VariableNumber number) { return table_[number]; }
    const std::deque<Variable>& all() const { return table_; }

    /// Temporaries that were read before anything was known to declare them.
    std::set<std::string> presumed_absent;
    bool has_learned = false;

private:
    std::deque<Variable> table_;
    std::map<std::string, VariableNumber> numbers_;
    Names ids_;
    Names constants_;
};

} // namespace plotproof::ink
