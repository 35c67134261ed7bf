#include "validation/proof/search/diagrams.hpp"

namespace plotproof::proof {
namespace {

constexpr std::uint64_t scramble = 0x9E3779B97F4A7C15U;
constexpr std::size_t first_table_size = 128;

/// Operations recurse once for each variable, and the stack has room for only so many.
class Depth {
public:
    explicit Depth(unsigned& depth) : depth_(depth) {
        constexpr unsigned deepest = 6000;
        if (depth == deepest) {
            throw Undecided();
        }
        ++depth;
    }
    Depth(const Depth&) = delete;
    Depth& operator=(const Depth&) = delete;
    ~Depth() { --depth_; }

private:
    unsigned& depth_;
};

} // namespace

Diagrams::Diagrams(const Context& context)
    : context_(context), levels_(context.topology.hints.levels), nodes_(2),
      table_(first_table_size), memos_(first_table_size) {
    context.budget.spend(300);
}

Set& Diagrams::slot(Var var, std::span<const Case> wanted) {
    std::uint64_t hash = var;
    for (const auto [last, set] : wanted) {
        hash = ((hash ^ hash >> 29U) + (static_cast<std::uint64_t>(last) << 32U) + set) * scramble;
    }
    for (std::size_t at = hash >> 32U;; ++at) {
        Set& found = table_[at & (table_.size() - 1)];
        if (found == nothing ||
            (nodes_[found].var == var && std::ranges::equal(cases(found), wanted))) {
            return found;
        }
    }
}

Set Diagrams::make(Var var, std::size_t base) {
    const std::span<const Case> wanted = std::span(stack_).subspan(base);
    Set result = wanted[0].set;
    if (wanted.size() > 1) {
        Set& found = slot(var, wanted);
        if (found == nothing) {
            found = static_cast<Set>(nodes_.size());
            Node& node = nodes_.emplace_back(
                Node{var, levels_[var], static_cast<Index>(cases_.size()),
                     static_cast<Index>(wanted.size()), std::uint64_t{1} << var % 64});
            for (const Case& each : wanted) {
                node.tests |= nodes_[each.set].tests;
                cases_.push_back(each);
            }
        }
        result = found;
    }
    stack_.resize(base);
    if (2 * nodes_.size() > table_.size()) {
        table_.assign(4 * table_.size(), nothing);
        memos_.assign(std::min<std::size_t>(table_.size(), 1U << 23U), {});
        for (Set set = 2; set < nodes_.size(); ++set) {
            slot(nodes_[set].var, cases(set)) = set;
        }
        cost_ = nodes_.size() > 200'000 ? 14 : nodes_.size() > 10'000 ? 7 : 4;
    }
    if (2 * nodes_.size() + cases_.size() > context_.tuning.diagram_size) {
        throw Undecided();
    }
    return result;
}

void Diagrams::push(std::size_t base, Value last, Set set) {
    if (stack_.size() > base && stack_.back().set == set) {
        stack_.back().last = last;
    } else {
        stack_.push_back({last, set});
    }
}

Diagrams::Memo& Diagrams::memo(const std::array<Index, 3>& key) {
    const std::uint64_t hash = ((key[0] * scramble + key[1]) * scramble + key[2]) * scramble;
    return memos_[hash >> 32U & (memos_.size() - 1)];
}

Set Diagrams::ite(Set condition, Set yes, Set no) {
    if (condition <= everything) {
        return condition == everything ? yes : no;
    }
    yes = yes == condition ? everything : yes;
    no = no == condition ? nothing : no;
    if (yes == no || (yes == everything && no == nothing)) {
        return yes == no ? yes : condition;
    }
    const std::array<Index, 3> key = {condition, yes, no};
    if (const Memo& known = memo(key); known.key == key) {
        return known.result;
    }
    const Depth depth(depth_);
    const Index level = std::min({nodes_[condition].level, nodes_[yes].level, nodes_[no].level});
    // Where each operand's next case is, or none if it does not test the first variable.
    std::array<Index, 3> at = {};
    Var var = none;
    for (std::size_t side = 0; side < 3; ++side) {
        const Node& node = nodes_[key[side]];
        at[side] = node.level == level ? node.first : none;
        var = node.level == level ? node.var : var;
    }
    const Value end = context_.system.variables[var].domain.high;
    const std::size_t base = stack_.size();
    Ticks work = 2;
    for (Value last = -Interval::far; last != end; ++work) {
        std::array<Case, 3> parts = {};
        for (std::size_t side = 0; side < 3; ++side) {
            parts[side] = at[side] != none ? cases_[at[side]] : Case{end, key[side]};
        }
        last = std::min({parts[0].last, parts[1].last, parts[2].last});
        for (std::size_t side = 0; side < 3; ++side) {
            at[side] += at[side] != none && parts[side].last == last ? 1U : 0U;
        }
        push(base, last, ite(parts[0].set, parts[1].set, parts[2].set));
    }
    context_.budget.spend(work * cost_);
    const Set result = make(var, base);
    memo(key) = {key, result};
    return result;
}

Set Diagrams::select(Var var, std::span<const Case> given) {
    const Interval domain = context_.system.variables[var].domain;
    const std::size_t base = stack_.size();
    bool is_ordered = true;
    Value done = domain.low - 1;
    for (const auto [last, set] : given) {
        if (std::min(last, domain.high) > done) {
            push(base, done = std::min(last, domain.high), set);
            is_ordered = is_ordered && nodes_[set].level > levels_[var];
        }
    }
    context_.budget.spend((2 + given.size()) * cost_);
    if (is_ordered || stack_.size() == base + 1) {
        return make(var, base);
    }
    Cases tidy(stack_.begin() + static_cast<std::ptrdiff_t>(base), stack_.end());
    stack_.resize(base);
    const std::size_t half = tidy.size() / 2;
    const Value split = std::exchange(tidy[half - 1].last, domain.high);
    const Set lower = select(var, std::span(tidy).first(half));
    const Set upper = select(var, std::span(tidy).subspan(half));
    return ite(within(var, {domain.low, split}), lower, upper);
}

Set Diagrams::within(Var var, Interval range) {
    const Case parts[] = {{range.low - 1, nothing}, {range.high, everything}, {INT64_MAX, nothing}};
    return select(var, parts);
}

Set Diagrams::rewrite(Set set, Var var, const Change& change,
                      const std::function<Set(Cases&)>& replace) {
    if (!may_test(set, var)) {
        return set;
    }
    context_.budget.spend(15);
    return rewrite(set, var, changes_.try_emplace({var, change}, changes_.size()).first->second,
                   replace);
}

Set Diagrams::rewrite(Set set, Var var, Index change, const std::function<Set(Cases&)>& replace) {
    const std::array<Index, 3> key = {set, none, change};
    if (!may_test(set, var)) {
        return set;
    }
    if (const Memo& known = memo(key); known.key == key) {
        return known.result;
    }
    const Depth depth(depth_);
    const Var tested = variable(set);
    Cases parts(cases(set).begin(), cases(set).end());
    for (Case& each : parts) {
        each.set = rewrite(each.set, var, change, replace);
    }
    context_.budget.spend(3 * cost_);
    const Set result = tested == var ? replace(parts) : select(tested, parts);
    memo(key) = {key, result};
    return result;
}

Set Diagrams::cofactor(Set set, Var var, Value value) {
    return rewrite(set, var, {-1, value}, [&](Cases& parts) {
        return std::ranges::lower_bound(parts, value, {}, &Case::last)->set;
    });
}

Set Diagrams::blur(Set set, Var var, Interval range) {
    return rewrite(set, var, {-2, range.low, range.high}, [&](Cases& parts) {
        Cases blurred;
        Set any = nothing;
        for (const auto [last, part] : parts) {
            blurred.push_back({std::min(last, range.low - 1), part});
            if (last >= range.low) {
                any = join(any, part);
            }
            if (last >= range.high) {
                break;
            }
        }
        blurred.push_back({range.high, any});
        blurred.insert(blurred.end(), parts.begin(), parts.end());
        return select(var, blurred);
    });
}

Set Diagrams::trail(Set set, Var var, int direction) {
    return rewrite(set, var, {-3, direction}, [&](Cases& parts) {
        Set further = nothing;
        for (std::size_t index = 0; index < parts.size(); ++index) {
            Set& part = parts[direction > 0 ? parts.size() - 1 - index : index].set;
            part = further = join(further, part);
        }
        return select(var, parts);
    });
}

void Diagrams::for_each_node(Set set, const std::function<void(Set)>& visit) {
    marks_.resize(nodes_.size());
    ++mark_;
    for (std::vector<Set> pending = {set}; !pending.empty();) {
        const Set next = pending.back();
        pending.pop_back();
        if (next > everything && std::exchange(marks_[next], mark_) != mark_) {
            context_.budget.spend(cost_ + nodes_[next].count);
            visit(next);
            std::ranges::transform(cases(next), back_inserter(pending), &Case::set);
        }
    }
}

std::vector<Var> Diagrams::support(Set set) {
    std::vector<Var> vars;
    for_each_node(set, [&](Set node) {
        if (const auto at = std::ranges::lower_bound(vars, variable(node));
            at == vars.end() || *at != variable(node)) {
            vars.insert(at, variable(node));
        }
    });
    return vars;
}

std::map<Var, double> Diagrams::influences(Set set, const std::function<Value(Var)>& read) {
    constexpr double unlike = 0.1;
    const auto for_each_case = [&](Set node, auto visit) {
        const auto parts = cases(node);
        const auto own = std::ranges::lower_bound(parts, read(variable(node)), {}, &Case::last);
        for (const Case& each : parts) {
            visit(each.set,
                  &each == &*own ? 1 - unlike : unlike / static_cast<double>(parts.size() - 1));
        }
        context_.budget.spend(12 * parts.size());
    };
    // A node is made after those below it.
    std::vector<Set> nodes;
    for_each_node(set, [&](Set node) { nodes.push_back(node); });
    std::ranges::sort(nodes);
    std::unordered_map<Set, double> chances = {{everything, 1}};
    for (const Set node : nodes) {
        for_each_case(node,
                      [&](Set below, double weight) { chances[node] += weight * chances[below]; });
    }
    std::unordered_map<Set, double> flows = {{set, 1}};
    std::map<Var, double> gains;
    for (const Set node : nodes | std::views::reverse) {
        double best = 0;
        for_each_case(node, [&](Set below, double weight) {
            flows[below] += weight * flows[node];
            best = std::max(best, chances[below]);
        });
        gains[variable(node)] += flows[node] * (best - chances[node]);
    }
    return gains;
}

Index Diagrams::write(Set set, Diagram& diagram, std::unordered_map<Set, Index>& numbers) const {
    if (set <= everything) {
        return set;
    }
    if (const auto known = numbers.find(set); known != numbers.end()) {
        return known->second;
    }
    Diagram::Node node{variable(set), {cases(set).begin(), cases(set).end()}};
    for (Case& each : node.cases) {
        each.set = write(each.set, diagram, numbers);
    }
    diagram.nodes.push_back(std::move(node));
    return numbers[set] = static_cast<Index>(diagram.nodes.size() + 1);
}

std::vector<Set> Diagrams::read(const Diagram& diagram, const std::function<bool(Var)>& is_kept) {
    std::vector<Set> sets = {nothing, everything};
    for (auto [var, parts] : diagram.nodes) {
        const bool keeps = !is_kept || is_kept(var);
        Set any = nothing;
        for (Case& each : parts) {
            each.set = sets[each.set];
            any = keeps ? any : join(any, each.set);
        }
        context_.budget.spend(10);
        sets.push_back(keeps ? select(var, parts) : any);
    }
    return sets;
}

} // namespace plotproof::proof
