#include "validation/proof/search/archive.hpp"

namespace plotproof::proof {

Archive::Archive(const System& system) : trie_(fanout) {
    for (std::size_t room = fanout; room < system.variables.size(); room *= fanout) {
        ++top_;
        trie_.insert(trie_.end(), fanout, static_cast<std::int32_t>(trie_.size() - fanout));
    }
    const auto own = static_cast<Index>(trie_.size());
    Index root = own - fanout;
    for (Var var = 0; var < system.variables.size(); ++var) {
        root = with(root, top_, var, static_cast<std::int32_t>(system.variables[var].initial), own);
    }
    states_.push_back({system.start, root, none});
}

Value Archive::value(StateId state, Var var) const {
    Index node = states_[state].values;
    for (unsigned level = top_; level > 0; --level) {
        node = static_cast<Index>(trie_[node + slot(var, level)]);
    }
    return trie_[node + slot(var, 0)];
}

Path Archive::path(StateId state) const {
    Path moves;
    for (Index step = states_[state].step; step != none; step = steps_[step].parent) {
        moves.push_back({steps_[step].edge, steps_[step].value});
    }
    std::ranges::reverse(moves);
    return moves;
}

std::vector<Traces::Step> Archive::tree(std::span<const StateId> ends,
                                        std::vector<Index>& numbers) const {
    // First each step's number of descendants, itself included; then where its next child goes.
    std::vector<Index> sizes(steps_.size());
    for (const StateId end : ends) {
        for (Index step = states_[end].step; step != none && sizes[step] == 0;
             step = steps_[step].parent) {
            sizes[step] = 1;
        }
    }
    Index total = 0;
    for (std::size_t step = steps_.size(); step-- > 0;) {
        (steps_[step].parent != none ? sizes[steps_[step].parent] : total) += sizes[step];
    }
    std::vector<Traces::Step> tree(total);
    numbers.assign(steps_.size(), none);
    Index next_root = 0;
    for (std::size_t step = 0; step < steps_.size(); ++step) {
        if (const auto [parent, edge, value] = steps_[step]; sizes[step] > 0) {
            Index& next = parent != none ? sizes[parent] : next_root;
            numbers[step] = std::exchange(next, next + sizes[step]);
            sizes[step] = numbers[step] + 1;
            tree[numbers[step]] = {parent != none ? numbers[parent] : none, edge, value};
        }
    }
    return tree;
}

Index Archive::with(Index node, unsigned level, Var var, std::int32_t value, Index own) {
    if (node < own) {
        trie_.resize(trie_.size() + fanout);
        std::copy_n(trie_.begin() + node, fanout, trie_.end() - fanout);
        node = static_cast<Index>(trie_.size() - fanout);
    }
    const Index at = node + slot(var, level);
    if (level > 0) {
        value = static_cast<std::int32_t>(
            with(static_cast<Index>(trie_[at]), level - 1, var, value, own));
    }
    trie_[at] = value;
    return node;
}

void Archive::for_each_difference(Index before, Index after, unsigned level, Var first,
                                  const std::function<void(Var, Value)>& visit) const {
    for (Index at = 0; at < fanout && before != after; ++at) {
        if (trie_[before + at] == trie_[after + at]) {
            continue;
        }
        if (level == 0) {
            visit(first + at, trie_[after + at]);
        } else {
            for_each_difference(static_cast<Index>(trie_[before + at]),
                                static_cast<Index>(trie_[after + at]), level - 1,
                                first + (at << (4 * level)), visit);
        }
    }
}

Cursor::Cursor(const Context& context, Archive& archive)
    : context_(context), system_(context.system), archive_(archive), location_(system_.start),
      is_dirty_(system_.variables.size()), is_watched_(system_.edges.size()) {
    for (const Variable& variable : system_.variables) {
        values_.push_back(static_cast<std::int32_t>(variable.initial));
    }
    std::vector<Digraph::Edge> reads;
    for (const Side& side : system_.sides) {
        for (const EdgeId id : system_.locations[side.arrival].edges()) {
            hopeful_automatics_.push_back(id);
            is_watched_[id] = true;
            for_each_variable(system_, system_.edges[id].guard,
                              [&](Var var) { reads.push_back({var, id}); });
        }
    }
    std::ranges::sort(hopeful_automatics_);
    automatic_readers_ = Digraph(system_.variables.size(), reads);
}

bool Cursor::is_enabled(EdgeId id, Game game) {
    const Edge& edge = system_.edges[id];
    const Location& from = system_.locations[edge.from];
    if (edge.from != location_ || !holds(edge.guard)) {
        return false;
    }
    if (from.is_ordered && game == Game::strict) {
        return forced() == id;
    }
    context_.budget.spend(from.is_ordered || edge.is_fallback ? 2 * (id - from.first_edge) : 2);
    for (EdgeId rival = from.first_edge; (from.is_ordered || edge.is_fallback) && rival < id;
         ++rival) {
        if (!system_.edges[rival].is_deadline && holds(system_.edges[rival].guard)) {
            return false;
        }
    }
    return true;
}

EdgeId Cursor::forced() {
    const Location& here = system_.locations[location_];
    if (here.role == Location::Role::arrival) {
        const auto first = std::ranges::lower_bound(hopeful_automatics_, here.first_edge);
        auto found = first;
        for (; !holds(system_.edges[*found].guard); ++found) {
            is_watched_[*found] = false;
        }
        const auto failed = static_cast<Ticks>(found - first);
        const EdgeId edge = *hopeful_automatics_.erase(first, found);
        context_.budget.spend(4 * failed);
        return edge;
    }
    for (const EdgeId id : here.edges()) {
        if (!here.is_ordered) {
            return system_.edges[id].act == Edge::Act::advance ? id : none;
        }
        if (holds(system_.edges[id].guard)) {
            return id;
        }
    }
    return none;
}

EdgeId Cursor::any_silent_edge(float luck) {
    const Location& here = system_.locations[location_];
    if (here.is_ordered) {
        return forced();
    }
    std::vector<EdgeId> draws;
    std::ranges::copy_if(here.edges(), back_inserter(draws),
                         [this](EdgeId id) { return is_enabled(id); });
    return draws.at(static_cast<std::size_t>(luck * static_cast<float>(draws.size())));
}

void Cursor::write(Var var, Value value) {
    if (std::exchange(values_[var], static_cast<std::int32_t>(value)) == value) {
        return;
    }
    if (notes_changes) {
        changes.push_back(var);
    }
    for (const EdgeId id : automatic_readers_.successors(var)) {
        if (!is_watched_[id]) {
            is_watched_[id] = true;
            hopeful_automatics_.insert(std::ranges::lower_bound(hopeful_automatics_, id), id);
        }
    }
}

void Cursor::load(StateId state) {
    Ticks work = 30 + 4 * dirty_.size();
    for (const Var var : dirty_) {
        write(var, archive_.value(base_, var));
        is_dirty_[var] = false;
    }
    dirty_.clear();
    moves_.clear();
    archive_.for_each_difference(archive_[base_].values, archive_[state].values, archive_.top_, 0,
                                 [&](Var var, Value value) {
                                     write(var, value);
                                     work += 4;
                                 });
    base_ = state;
    location_ = archive_[state].location;
    context_.budget.spend(work);
}

void Cursor::take(Move move) {
    const Edge& edge = system_.edges[move.edge];
    context_.budget.spend(6 + 4 * edge.assignments.size());
    apply(system_, move, *this, [this](Var var, Value value) {
        if (!is_dirty_[var]) {
            is_dirty_[var] = true;
            dirty_.push_back(var);
        }
        write(var, value);
    });
    moves_.push_back(move);
    location_ = edge.to;
}

void Cursor::step_back() { location_ = system_.sides[system_.locations[location_].side].arrival; }

StateId Cursor::save(bool is_real) {
    if (moves_.empty()) {
        return base_;
    }
    if (archive_.bytes() > context_.tuning.most_bytes / 3) {
        throw Undecided();
    }
    context_.budget.spend(20 + 10 * dirty_.size() + 2 * moves_.size());
    Archive::State state = archive_[base_];
    state.location = location_;
    state.is_real = state.is_real && is_real;
    const auto own = static_cast<Index>(archive_.trie_.size());
    for (const Var var : dirty_) {
        is_dirty_[var] = false;
        if (values_[var] != archive_.value(base_, var)) {
            state.values = archive_.with(state.values, archive_.top_, var, values_[var], own);
        }
    }
    for (const Move move : moves_) {
        archive_.steps_.push_back({state.step, move.edge, move.value});
        state.step = static_cast<Index>(archive_.steps_.size() - 1);
    }
    dirty_.clear();
    moves_.clear();
    archive_.states_.push_back(state);
    return base_ = static_cast<StateId>(archive_.size() - 1);
}

} // namespace plotproof::proof
