#include "validation/proof/search/plain_search.hpp"

#include <bit>
#include <numeric>

namespace plotproof::proof {

using Mode = Assignment::Mode;

PlainSearch::PlainSearch(const Context& context, Player& player, Game game)
    : context_(context), system_(context.system), player_(player),
      graph_(std::make_shared<StateGraph>()), table_(64, none), found_by_{none},
      archived_{{0, Archive::start}}, is_seen_(system_.edges.size()),
      open_claims_(game == Game::strict ? system_.claims.size() : 0) {
    graph_->game = game;
    std::iota(open_claims_.begin(), open_claims_.end(), Index{0});
    choose_caps();
    choose_kept_locations();
    unsigned used = 0;
    for (const Interval cap : graph_->caps) {
        const auto bits =
            static_cast<unsigned>(std::bit_width(static_cast<std::uint64_t>(cap.high - cap.low)));
        if (used + bits > 64) {
            ++width_;
            used = 0;
        }
        fields_.push_back(
            {static_cast<Index>(width_ - 1), used % 64, (std::uint64_t{1} << bits) - 1, cap});
        used += bits;
    }
    scratch_.resize(width_);
    for (Var var = 0; var < fields_.size(); ++var) {
        write(var, system_.variables[var].initial);
    }
    graph_->locations = {system_.start};
    graph_->words = scratch_;
    graph_->first_moves = {0};
    slot(system_.start, scratch_.data()) = 0;
}

void PlainSearch::choose_caps() {
    std::vector<Interval>& caps = graph_->caps;
    const auto domain = [&](Var var) { return system_.variables[var].domain; };
    for (const Variable& variable : system_.variables) {
        caps.push_back(Interval::just(variable.initial));
    }
    for (const Formula& formula : system_.formulas.table()) {
        for (const auto [var, factor] : formula.term.addends) {
            caps[var] = formula.only == none ? domain(var) : caps[var];
            for (const Value last : {formula.range.low - 1, formula.range.high}) {
                if (domain(var).contains(Interval{last, last + 1})) {
                    caps[var] = caps[var].hull({last, last + 1});
                }
            }
        }
    }
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (const Edge& edge : system_.edges) {
            for (const Assignment& each : edge.assignments) {
                const auto widen = [&](Var var, Interval values) {
                    has_changed = has_changed || !caps[var].contains(values);
                    caps[var] = caps[var].hull(values);
                };
                const Interval whole = domain(each.var);
                if (caps[each.var].size() == 1) {
                    continue;
                }
                for (const Term::Addend& addend : each.amount.addends) {
                    widen(addend.var, domain(addend.var));
                }
                if (each.mode == Mode::wrap ||
                    (each.mode == Mode::add && !each.amount.is_constant())) {
                    widen(each.var, whole);
                } else if (each.mode == Mode::add && each.amount.constant != 0) {
                    widen(each.var,
                          Interval::just(each.amount.constant > 0 ? whole.low : whole.high));
                }
            }
        }
    }
}

void PlainSearch::choose_kept_locations() {
    std::vector<bool>& is_kept = graph_->is_kept = context_.topology.is_on_silent_loop;
    std::vector<unsigned> chain(system_.locations.size());
    for (const Loc location : context_.topology.in_order) {
        const Location& here = system_.locations[location];
        is_kept[location] = is_kept[location] || !here.is_ordered ||
                            chain[location] >= context_.tuning.chain_length ||
                            (graph_->game == Game::patient && here.role == Location::Role::arrival);
        for (const EdgeId id : here.edges()) {
            unsigned& next = chain[system_.edges[id].to];
            next = std::max(next, is_kept[location] ? 1 : chain[location] + 1);
        }
    }
}

void PlainSearch::write(Var var, Value value) {
    const Field& field = fields_[var];
    std::uint64_t& word = scratch_[field.word];
    word = (word & ~(field.mask << field.shift)) |
           static_cast<std::uint64_t>(field.cap.clamp(value) - field.cap.low) << field.shift;
}

Index& PlainSearch::slot(Loc location, const std::uint64_t* words) {
    std::uint64_t hash = location;
    for (const std::uint64_t word : std::span(words, width_)) {
        hash = ((hash ^ hash >> 32U) * 0x9E3779B97F4A7C15U + word) * 0xBF58476D1CE4E5B9U;
    }
    for (std::size_t at = (hash ^ hash >> 32U) * 0x94D049BB133111EBU >> 32U;; ++at) {
        Index& found = table_[at & (table_.size() - 1)];
        if (found == none || (std::equal(words, words + width_, &graph_->words[found * width_]) &&
                              graph_->locations[found] == location)) {
            return found;
        }
    }
}

std::size_t PlainSearch::bytes() const {
    return 8 * graph_->words.size() + 40 * size() + 13 * graph_->moves.size();
}

void PlainSearch::for_each_move(Index state, auto visit) {
    const Location& here = system_.locations[graph_->locations[state]];
    const auto words = graph_->words.begin() + static_cast<std::ptrdiff_t>(state * width_);
    source_.assign(words, words + static_cast<std::ptrdiff_t>(width_));
    work_ += Ticks{3} * here.edges().size();
    bool is_any_enabled = false;
    for (const EdgeId id : here.edges()) {
        const Edge& edge = system_.edges[id];
        if ((edge.is_fallback && is_any_enabled) ||
            !proof::holds(system_, edge.guard, reader(source_.data()))) {
            continue;
        }
        is_any_enabled = true;
        const Interval cap =
            edge.takes_value() ? fields_[edge.assignments[0].var].cap : Interval::just(0);
        const Interval bounds = edge.takes_value() ? edge.assignments[0].bounds : cap;
        is_too_large_ = is_too_large_ || cap.clamp(bounds.high) - cap.clamp(bounds.low) >
                                             static_cast<Value>(context_.tuning.most_states);
        for (Value value = cap.clamp(bounds.low); value <= cap.clamp(bounds.high); ++value) {
            if (!visit(Move{id, static_cast<std::int32_t>(bounds.clamp(value))})) {
                return;
            }
        }
        if (here.is_ordered && !(graph_->game == Game::patient && edge.is_deadline)) {
            break;
        }
    }
}

bool PlainSearch::run() {
    for (;;) {
        for (; !news_.empty(); news_.pop_back()) {
            show(news_.back());
        }
        const auto state = static_cast<Index>(graph_->first_moves.size() - 1);
        if (state == size() || is_too_large_) {
            table_ = {};
            return !is_too_large_;
        }
        work_ = 10 + 3 * open_claims_.size();
        std::erase_if(open_claims_, [&](Index claim) {
            const bool is_new = player_.sighting(claim) == none;
            if (is_new && holds(state, system_.claims[claim].condition)) {
                news_.push_back(found_by_[state]);
            }
            return !is_new;
        });
        for_each_move(state, [this](Move move) {
            add_move(move);
            return !is_too_large_;
        });
        graph_->first_moves.push_back(graph_->moves.size());
        context_.budget.spend(work_);
    }
}

void PlainSearch::add_move(Move move) {
    std::ranges::copy(source_, scratch_.begin());
    const auto read = reader(scratch_.data());
    const auto position = static_cast<Index>(graph_->moves.size());
    bool is_news = false;
    work_ += (size() > 100'000 ? 30 : 12) + 4 * width_;
    Move step = move;
    for (;; work_ += 5) {
        const Edge& edge = system_.edges[step.edge];
        apply(system_, step, read, [this](Var var, Value value) { write(var, value); });
        work_ += 3 * edge.assignments.size();
        is_news = is_news || (!is_seen_[step.edge] && player_.first_after(step.edge) == none);
        is_seen_[step.edge] = true;
        if (edge.to == system_.sink || graph_->is_kept[edge.to]) {
            break;
        }
        step.edge = system_.locations[edge.to].first_edge;
        for (; !proof::holds(system_, system_.edges[step.edge].guard, read); ++step.edge) {
            work_ += 3;
        }
    }
    const Loc to = system_.edges[step.edge].to;
    Index target = none;
    if (to != system_.sink) {
        Index& found = slot(to, scratch_.data());
        if (found == none) {
            found = static_cast<Index>(size());
            graph_->locations.push_back(to);
            graph_->words.insert(graph_->words.end(), scratch_.begin(), scratch_.end());
            found_by_.push_back(position);
        }
        target = found;
    }
    graph_->moves.push_back({target, to == system_.sink ? step.edge : move.edge});
    if (is_news && graph_->game == Game::strict) {
        news_.push_back(position);
    }
    if (2 * size() > table_.size()) {
        table_.assign(4 * table_.size(), none);
        for (Index each = 0; each < size(); ++each) {
            slot(graph_->locations[each], &graph_->words[each * width_]) = each;
        }
    }
    is_too_large_ = is_too_large_ || size() > context_.tuning.most_states ||
                    bytes() > context_.tuning.most_bytes;
}

bool PlainSearch::holds(Index state, FormulaId formula) const {
    const Loc location = graph_->locations[state];
    return system_.locations[location].is_stop() && system_.is_today(location) &&
           proof::holds(system_, formula, reader(&graph_->words[state * width_]));
}

Index PlainSearch::source_of(Index move) const {
    return static_cast<Index>(std::ranges::upper_bound(graph_->first_moves, move) -
                              graph_->first_moves.begin() - 1);
}

void PlainSearch::play_move(Index position) {
    const Index source = source_of(position);
    std::size_t left = position - graph_->first_moves[source];
    Move move{none};
    for_each_move(source, [&](Move each) {
        move = each;
        return left-- > 0;
    });
    player_.take(move);
    while (player_.location() != system_.sink && !graph_->is_kept[player_.location()]) {
        player_.take({player_.cursor().forced()});
    }
}

void PlainSearch::show(Index move) {
    std::vector<Index> moves = {move};
    Index state = source_of(move);
    for (; !archived_.contains(state); state = source_of(found_by_[state])) {
        moves.push_back(found_by_[state]);
    }
    // It must not be cut short, as it would begin again.
    context_.budget.aside(context_.budget.remaining(), [&] {
        player_.load(archived_[state]);
        for (const Index each : moves | std::views::reverse) {
            if (each == move) {
                archived_[source_of(move)] = player_.cursor().save();
            }
            play_move(each);
        }
    });
}

StateId PlainSearch::play(std::span<const Index> moves) {
    player_.load(Archive::start);
    for (const Index move : moves) {
        play_move(move);
    }
    return player_.cursor().save();
}

std::optional<std::vector<Index>> PlainSearch::way_to(Index state) {
    if (graph_->game == Game::patient && really_found_by_.empty()) {
        really_found_by_.assign(size(), none);
        std::vector<Index> queue = {0};
        for (std::size_t next = 0; next < queue.size(); ++next) {
            const std::size_t first = graph_->first_moves[queue[next]];
            const bool is_ordered = system_.locations[graph_->locations[queue[next]]].is_ordered;
            for (std::size_t move = first;
                 move < (is_ordered ? first + 1 : graph_->first_moves[queue[next] + 1]); ++move) {
                if (const Index to = graph_->moves[move].to;
                    to != none && really_found_by_[to] == none) {
                    really_found_by_[to] = static_cast<Index>(move);
                    queue.push_back(to);
                }
            }
        }
    }
    const std::vector<Index>& found_by =
        graph_->game == Game::patient ? really_found_by_ : found_by_;
    std::vector<Index> moves;
    for (; state != 0; state = source_of(moves.back())) {
        if (found_by[state] == none) {
            return std::nullopt;
        }
        moves.push_back(found_by[state]);
    }
    std::ranges::reverse(moves);
    return moves;
}

void PlainSearch::index_predecessors() {
    if (!first_predecessors_.empty()) {
        return;
    }
    context_.budget.spend(6 * graph_->moves.size());
    first_predecessors_.assign(size() + 1, 0);
    for (const StateGraph::Move move : graph_->moves) {
        first_predecessors_[move.to != none ? move.to : size()] += move.to != none ? 1 : 0;
    }
    std::partial_sum(first_predecessors_.begin(), first_predecessors_.end(),
                     first_predecessors_.begin());
    predecessors_.resize(first_predecessors_.back());
    for (Index state = 0; state < size(); ++state) {
        for (const auto [to, edge] : moves(state)) {
            if (to != none) {
                predecessors_[--first_predecessors_[to]] =
                    2 * state + (system_.edges[edge].is_outside_help() ? 1 : 0);
            }
        }
    }
}

Winners PlainSearch::winners(const WayOut& question, bool has_exits) {
    index_predecessors();
    context_.budget.spend(6 * size() + 2 * graph_->moves.size());
    const bool has_any_exit =
        (has_exits && !question.exits.empty()) || question.scope == WayOut::Scope::silent;
    const auto is_exit = [&](StateGraph::Move move) {
        return !system_.edges[move.edge].is_outside_help() &&
               ((move.to == none && question.scope == WayOut::Scope::silent) ||
                (has_exits && question.is_exit(move.edge)));
    };
    Winners order;
    std::vector<bool> wins(size());
    for (Index state = 0; state < size(); ++state) {
        const Loc location = graph_->locations[state];
        if (holds(state, question.goal) || std::ranges::count(question.havens, location) > 0 ||
            (!system_.is_today(location) && !question.spares_lost_saves) ||
            (has_any_exit && std::ranges::any_of(moves(state), is_exit))) {
            wins[state] = true;
            order.push_back(state);
        }
    }
    for (std::size_t next = 0; next < order.size() && order.size() < size(); ++next) {
        for (const Index before : predecessors(order[next])) {
            if (before % 2 == 0 && !wins[before / 2]) {
                wins[before / 2] = true;
                order.push_back(before / 2);
            }
        }
    }
    return order;
}

std::vector<Index> PlainSearch::spread(std::vector<bool>& marks, const std::vector<bool>& spared) {
    index_predecessors();
    std::vector<Index> onward(size(), none);
    std::vector<Index> queue;
    std::ranges::copy_if(std::views::iota(Index{0}, static_cast<Index>(size())),
                         back_inserter(queue), [&](Index state) { return marks[state]; });
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (const Index before : predecessors(queue[next])) {
            if (const Index state = before / 2; !marks[state] && !spared[state]) {
                marks[state] = true;
                queue.push_back(state);
                onward[state] = static_cast<Index>(
                    &*std::ranges::find(moves(state), queue[next], &StateGraph::Move::to) -
                    graph_->moves.data());
            }
        }
    }
    return onward;
}

} // namespace plotproof::proof
