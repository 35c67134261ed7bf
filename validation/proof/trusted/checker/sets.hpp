// Sets of states as reduced, ordered interval decision diagrams, written for plainness.
#pragma once

#include "validation/proof/trusted/checker/knowledge.hpp"

#include <bit>
#include <deque>
#include <set>

namespace plotproof::proof::checker {

inline void require(bool holds) {
    if (!holds) {
        throw std::out_of_range("the certificate does not hold");
    }
}

using Set = Index;
using Cases = std::vector<Diagram::Case>;
inline constexpr Set nothing = 0;
inline constexpr Set everything = 1;

class Sets {
public:
    explicit Sets(const Knowledge& known) : known_(known) {}

    Set meet(Set a, Set b) { return choose(a, b, nothing); }
    Set join(Set a, Set b) { return choose(a, everything, b); }
    Set minus(Set a, Set b) { return choose(b, nothing, a); }
    bool includes(Set whole, Set part) { return minus(part, whole) == nothing; }
    Set within(Var var, Interval range) {
        return select(var, {{range.low - 1, nothing}, {range.high, everything}, {INT64_MAX, 0}});
    }

    Set within(const Objective& aim) {
        require(aim.var != known_.system.gauge &&
                aim.with.value_or(aim).var != known_.system.gauge);
        return meet(within(aim.var, aim.range), aim.with ? within(*aim.with) : everything);
    }

    /// `yes` within the condition, and `no` outside it.
    Set choose(Set condition, Set yes, Set no) {
        no = no == condition ? nothing : no;
        const bool is_plain = condition <= everything || yes == no;
        if (is_plain || (yes == everything && no == nothing)) {
            return condition == nothing ? no : is_plain ? yes : condition;
        }
        const Key key = {condition, yes, no};
        return remembered(key, [&] {
            const Var var = nodes_[std::ranges::min(key, {}, [&](Set s) { return level(s); })].var;
            Cases cases;
            for (Value value = domain(var).low; value <= domain(var).high;) {
                const auto a = case_of(condition, var, value);
                const auto b = case_of(yes, var, value);
                const auto c = case_of(no, var, value);
                cases.push_back({std::min({a.last, b.last, c.last}), choose(a.set, b.set, c.set)});
                value = cases.back().last + 1;
            }
            return select(var, cases);
        });
    }

    /// By the value of the variable. Cases may be empty, and may reach past its domain.
    Set select(Var var, const Cases& given) {
        Node node{{var, {}}, std::uint64_t{1} << var % 64};
        Cases& cases = node.cases;
        std::uint64_t hash = var;
        for (const auto [last, set] : given) {
            const Value done = cases.empty() ? domain(var).low - 1 : cases.back().last;
            if (const Value end = std::min(last, domain(var).high); end > done) {
                cases.resize(cases.size() + (cases.empty() || cases.back().set != set ? 1 : 0));
                cases.back() = {end, set};
            }
        }
        require(!cases.empty() && cases.back().last == domain(var).high);
        known_.budget.spend(20 + 10 * given.size());
        for (const auto [last, set] : cases) {
            if (cases.size() > 1 && level(set) <= known_.hints.levels[var]) {
                const auto middle = cases.begin() + std::ssize(cases) / 2;
                const Set is_low =
                    within(var, {INT32_MIN, std::exchange(middle[-1].last, INT32_MAX)});
                const Set low = select(var, {cases.begin(), middle});
                return choose(is_low, low, select(var, {middle, cases.end()}));
            }
            hash = ((hash * scramble + set) * scramble + static_cast<std::uint64_t>(last));
            node.tests |= nodes_[set].tests;
            node.height = std::max(node.height, nodes_[set].height + 1);
        }
        for (auto [same, end] = unique_.equal_range(hash); same != end; ++same) {
            if (nodes_[same->second].var == var && nodes_[same->second].cases == cases) {
                return same->second;
            }
        }
        if (cases.size() == 1) {
            return cases[0].set;
        }
        // Operations recurse as deep as a diagram is high, and a node takes about 150 bytes.
        const bool is_too_large = node.height > 6000 || nodes_.size() > 4'000'000;
        known_.budget.spend(is_too_large ? Budget::too_much : 20);
        nodes_.push_back(std::move(node));
        return unique_.emplace(hash, nodes_.size() - 1)->second;
    }

    /// Replaces each test of the variable by change(its cases). `what` comes from new_change.
    Set rewrite(Set set, Var var, Index what, const std::function<Set(const Cases&)>& change) {
        if (level(set) > known_.hints.levels[var] || (nodes_[set].tests >> var % 64 & 1U) == 0) {
            return set;
        }
        return remembered({set, none, what}, [&] {
            Cases cases = nodes_[set].cases;
            for (Diagram::Case& each : cases) {
                each.set = rewrite(each.set, var, what, change);
            }
            return nodes_[set].var == var ? change(cases) : select(nodes_[set].var, cases);
        });
    }
    Index new_change() { return changes_++; }

    std::set<Var> support(Set set) {
        std::set<Var> vars;
        for (std::set<Set> rest = {nothing, set}; *rest.rbegin() > everything;
             known_.budget.spend(30)) {
            const Node& node = nodes_[rest.extract(--rest.end()).value()];
            vars.insert(node.var);
            std::ranges::transform(node.cases, inserter(rest, rest.end()), &Diagram::Case::set);
        }
        return vars;
    }

    /// As if the variable still had its initial value.
    Set initially(Set set, Var var) {
        return meet(set, within(var, Interval::just(known_.system.variables[var].initial)));
    }
    bool holds_initially(Set set) const {
        const Var var = nodes_[set].var;
        return set <= everything
                   ? set == everything
                   : holds_initially(case_of(set, var, known_.system.variables[var].initial).set);
    }

    /// Each set of the diagram, by its number there.
    std::vector<Set> import(const Diagram& diagram) {
        std::vector<Set> sets = {nothing, everything};
        for (auto [var, cases] : diagram.nodes) {
            require(var != known_.system.gauge && !cases.empty());
            std::ranges::for_each(cases, [&](auto& each) { each.set = sets.at(each.set); });
            cases.back().last = INT64_MAX;
            sets.push_back(select(var, cases));
        }
        return sets;
    }

private:
    struct Node : Diagram::Node {
        /// Has bit N % 64 for each variable N that is tested here or below.
        std::uint64_t tests = 0;
        int height = 0;
    };
    using Key = std::array<Index, 3>;
    static constexpr std::uint64_t scramble = 0x9E3779B97F4A7C15U;

    Interval domain(Var var) const { return known_.system.variables.at(var).domain; }
    Index level(Set set) const { return set <= 1 ? none : known_.hints.levels[nodes_[set].var]; }
    Diagram::Case case_of(Set set, Var var, Value value) const {
        return set > everything && nodes_[set].var == var
                   ? *std::ranges::lower_bound(nodes_[set].cases, value, {}, &Diagram::Case::last)
                   : Diagram::Case{INT32_MAX, set};
    }
    Set remembered(Key key, auto work_out) {
        memos_.resize(std::bit_ceil(4 * nodes_.size() + 200));
        const auto hash = ((key[0] * scramble + key[1]) * scramble + key[2]) * scramble >> 32U;
        if (memos_[hash & (memos_.size() - 1)].first != key) {
            const Set result = work_out();
            memos_[hash & (memos_.size() - 1)] = {key, result};
        }
        return memos_[hash & (memos_.size() - 1)].second;
    }

    const Knowledge& known_;
    std::deque<Node> nodes_ = std::deque<Node>(2);
    std::unordered_multimap<std::uint64_t, Set> unique_;
    std::vector<std::pair<Key, Set>> memos_;
    Index changes_ = 0;
};

} // namespace plotproof::proof::checker
