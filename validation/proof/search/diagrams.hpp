// Sets of states as reduced, ordered interval decision diagrams (Strehl and Thiele, 1998). A node
// splits one variable's domain into intervals, so a bound on a 32-bit number is one node, and
// adding a constant only moves the bounds.
//
// Limits: nodes are never freed, so each search has diagrams of its own. A relation between two
// variables takes a node for each value of one of them.
#pragma once

#include "validation/proof/search/context.hpp"

namespace plotproof::proof {

using Set = Index;
inline constexpr Set nothing = 0;
inline constexpr Set everything = 1;

class Diagrams {
public:
    using Case = Diagram::Case;
    using Cases = std::vector<Case>;
    /// Names a change to a variable's tests, so that its results can be remembered.
    using Change = std::array<Value, 5>;

    explicit Diagrams(const Context& context);

    Set meet(Set a, Set b) { return ite(std::min(a, b), std::max(a, b), nothing); }
    Set join(Set a, Set b) { return ite(std::min(a, b), everything, std::max(a, b)); }
    Set minus(Set a, Set b) { return ite(b, nothing, a); }
    Set ite(Set condition, Set yes, Set no);
    /// By the value of the variable. Cases may be empty, and may reach past its domain.
    Set select(Var var, std::span<const Case> cases);
    Set within(Var var, Interval range);
    Set within(const Objective& aim) {
        return meet(within(aim.var, aim.range), aim.with ? within(*aim.with) : everything);
    }

    /// False only if the set does not test the variable.
    bool may_test(Set set, Var var) const {
        return nodes_[set].level <= levels_[var] && (nodes_[set].tests >> var % 64 & 1U) != 0;
    }
    /// Replaces each test of the variable by replace(its cases).
    Set rewrite(Set set, Var var, const Change& change, const std::function<Set(Cases&)>& replace);
    /// As if the variable had that value.
    Set cofactor(Set set, Var var, Value value);
    /// Within the range, each value of the variable gets the states that any value there has.
    Set blur(Set set, Var var, Interval range);
    /// Each value gets the states of all values further in the direction.
    Set trail(Set set, Var var, int direction);

    Var variable(Set set) const { return nodes_[set].var; }
    /// Valid until the next operation.
    std::span<const Case> cases(Set set) const {
        return {&cases_[nodes_[set].first], nodes_[set].count};
    }
    /// read(var) gives a variable's value.
    bool contains(Set set, const auto& read) const {
        while (set > everything) {
            set = std::ranges::lower_bound(cases(set), read(variable(set)), {}, &Case::last)->set;
        }
        return set == everything;
    }
    /// Calls visit(node) once for each node of the set.
    void for_each_node(Set set, const std::function<void(Set)>& visit);
    /// The variables that the set tests, sorted.
    std::vector<Var> support(Set set);

    /// For each variable that it tests, about how much likelier a state that is much like this one
    /// would be to lie in the set, if that variable could be chosen freely.
    std::map<Var, double> influences(Set set, const std::function<Value(Var)>& read);

    /// Adds a set to a certificate's diagram, and returns its number there. Each diagram needs its
    /// own `numbers`.
    Index write(Set set, Diagram& diagram, std::unordered_map<Set, Index>& numbers) const;
    /// Each set of the diagram. Variables that are not `kept` are quantified away.
    std::vector<Set> read(const Diagram& diagram, const std::function<bool(Var)>& is_kept = {});

private:
    struct Node {
        Var var = none;
        Index level = none;
        Index first = 0;
        Index count = 0;
        /// Has bit N % 64 for each variable N that is tested here or below.
        std::uint64_t tests = 0;
    };
    struct Memo {
        std::array<Index, 3> key = {};
        Set result = nothing;
    };

    /// Takes the cases from `base` on off the stack.
    Set make(Var var, std::size_t base);
    void push(std::size_t base, Value last, Set set);
    Set rewrite(Set set, Var var, Index change, const std::function<Set(Cases&)>& replace);
    Memo& memo(const std::array<Index, 3>& key);
    Set& slot(Var var, std::span<const Case> cases);

    const Context& context_;
    const std::vector<Index>& levels_;
    std::vector<Node> nodes_;
    Cases cases_;
    Cases stack_;
    std::vector<Set> table_;
    std::vector<Memo> memos_;
    std::map<std::pair<Var, Change>, Index> changes_;
    std::vector<Index> marks_;
    Index mark_ = 0;
    unsigned depth_ = 0;
    /// Work costs more once the tables have outgrown the processor's caches.
    Ticks cost_ = 4;
};

} // namespace plotproof::proof
