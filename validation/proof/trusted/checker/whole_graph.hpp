#pragma once

#include "validation/proof/trusted/checker/interpreter.hpp"
#include "validation/proof/trusted/checker/sets.hpp"

namespace plotproof::proof::checker {

/// A StateGraph, verified to have just the states and moves of its game.
class WholeGraph {
public:
    WholeGraph(Knowledge& known, std::shared_ptr<const StateGraph> graph)
        : system_(known.system), kept_(std::move(graph)), graph_(*kept_),
          is_real_(graph_.locations.size()) {
        require_fair_caps();
        require(graph_.words.size() == is_real_.size() * width_ &&
                graph_.locations.at(0) == system_.start);
        for (Var var = 0; var < system_.variables.size(); ++var) {
            require(load(0).get(var) == graph_.caps[var].clamp(system_.variables[var].initial));
        }
        std::vector<bool> is_taken(system_.edges.size());
        for (Index state = 0, met = 1; state < is_real_.size(); ++state) {
            require(state < met);
            known.budget.spend(require_moves(state, is_taken));
            std::ranges::for_each(moves(state), [&](auto move) { met += move.to == met ? 1 : 0; });
        }
        // Real play takes the first move of an ordered location, and so passes over no deadline.
        for (std::vector<Index> rest = {0}; !rest.empty();) {
            const Index state = rest.back();
            rest.pop_back();
            if (state != none && !is_real_[state]) {
                is_real_[state] = true;
                const bool is_ordered = system_.locations[graph_.locations[state]].is_ordered;
                std::ranges::transform(moves(state) | std::views::take(is_ordered ? 1 : INT32_MAX),
                                       back_inserter(rest), &StateGraph::Move::to);
            }
        }
        for (Index claim = 0; claim < system_.claims.size(); ++claim) {
            const FormulaId condition = system_.claims[claim].condition;
            const auto meets = [&](auto at) { return is_real_[at] && holds_at(at, condition); };
            known.claims[claim] =
                std::ranges::any_of(std::views::iota(std::size_t{0}, is_real_.size()), meets);
        }
        for (EdgeId id = 0; id < is_taken.size(); ++id) {
            is_taken[id] ? void() : known.kill(graph_.game, id);
        }
    }

    void require_escape(const WayOut& question, const GraphEscape& escape,
                        const IsReported& is_reported) const {
        using enum WayOut::Scope;
        const auto& [winners, finishers, doomed] = escape;
        const std::vector<bool> wins = verified(question, winners, true);
        const std::vector<bool> finishes =
            doomed.empty() ? doomed : verified(question, finishers, false);
        require(graph_.game == question.game &&
                (doomed.empty() || (question.is_softlock() && (!doomed[0] || is_reported(none)))));
        for (Index state = 0; state < wins.size(); ++state) {
            const Loc at = graph_.locations[state];
            const bool is_spared = question.spares_dead_ends && !moves(state).empty() &&
                                   system_.edges[moves(state)[0].edge].is_fallback;
            const bool is_in_scope = question.scope != sandbox || at == system_.today().sandbox;
            const bool is_asked =
                question.scope == silent ? system_.is_today(at) : holds_at(state, question.from);
            require(wins[state] || !is_real_[state] || !is_in_scope || !is_asked || is_spared ||
                    doomed.at(state));
            for (const auto [to, edge] :
                 moves(state).first(doomed.empty() ? 0 : moves(state).size())) {
                require(to == none || !doomed.at(to) ||
                        (finishes[state] ? is_reported(edge) : doomed.at(state)));
            }
        }
    }

private:
    /// For each variable, its first bit, a mask of as many bits as it has, and its cap.
    using Fields = std::vector<std::tuple<std::size_t, std::uint64_t, Interval>>;

    /// Reads and writes the words of one state.
    struct Store {
        const Fields& fields;
        const std::uint64_t* words;
        std::uint64_t* changed = nullptr;

        Value get(Var var) const {
            const auto [bit, mask, cap] = fields[var];
            return cap.low + static_cast<Value>(words[bit / 64] >> bit % 64 & mask);
        }
        void set(Var var, Value value) const {
            const auto [bit, mask, cap] = fields[var];
            const Value difference = cap.clamp(value) - get(var);
            changed[bit / 64] += static_cast<std::uint64_t>(difference) << bit % 64;
        }
    };

    Store load(std::size_t state) const { return {fields_, &graph_.words.at(state * width_)}; }
    std::span<const StateGraph::Move> moves(Index state) const {
        require(graph_.first_moves.at(state + 1) <= graph_.moves.size() &&
                graph_.first_moves[state] <= graph_.first_moves[state + 1]);
        return {graph_.moves.data() + graph_.first_moves[state],
                graph_.moves.data() + graph_.first_moves[state + 1]};
    }
    bool holds_at(std::size_t state, FormulaId formula) const {
        return system_.is_todays_stop(graph_.locations[state]) &&
               holds(system_, formula, load(state));
    }

    // Values beyond a cap may be taken together if nothing tells them apart or brings them back.
    void require_fair_caps() {
        const auto domain = [&](Var var) { return system_.variables[var].domain; };
        const std::vector<Interval>& caps = graph_.caps;
        const auto is_whole = [&](auto addend) { return caps[addend.var] == domain(addend.var); };
        for (std::size_t var = 0, next = 0; var < system_.variables.size(); ++var) {
            require(!caps.at(var).is_empty() && system_.variables[var].domain.contains(caps[var]));
            const std::size_t bits = std::bit_width(static_cast<std::size_t>(caps[var].size() - 1));
            next += next % 64 + bits > 64 ? 64 - next % 64 : 0;
            fields_.emplace_back(bits > 0 ? std::exchange(next, next + bits) : 0,
                                 (std::uint64_t{1} << bits) - 1, caps[var]);
            width_ = std::max(width_, (next + 63) / 64);
        }
        for (const auto& [term, range, var, operands] : system_.formulas.table()) {
            const auto is_alike = [range = range](Interval values) {
                return range.contains(values) || range.meet(values).is_empty();
            };
            require(var == none ? std::ranges::all_of(term.addends, is_whole)
                                : is_alike({domain(var).low, caps[var].low}) &&
                                      is_alike({caps[var].high, domain(var).high}));
        }
        for (const Edge& edge : system_.edges) {
            for (const auto& [var, mode, amount, bounds, when] : edge.assignments) {
                using enum Assignment::Mode;
                const bool is_wild = mode == wrap || (mode == add && !amount.is_constant());
                const bool may_rise = is_wild || (mode == add && amount.constant > 0);
                const bool may_fall = is_wild || (mode == add && amount.constant < 0);
                require(caps[var].size() == 1 ||
                        (std::ranges::all_of(amount.addends, is_whole) &&
                         (!may_rise || caps[var].low == domain(var).low) &&
                         (!may_fall || caps[var].high == domain(var).high)));
            }
        }
    }

    /// Returns the work that it took.
    Ticks require_moves(Index state, std::vector<bool>& is_taken) {
        const Location& location = system_.locations.at(graph_.locations[state]);
        auto listed = moves(state);
        scratch_.resize(width_);
        Store store{fields_, scratch_.data(), scratch_.data()};
        for (const EdgeId first : location.edges()) {
            const Edge& edge = system_.edges[first];
            if (!(edge.is_fallback ? is_enabled(system_, first, load(state))
                                   : holds(system_, edge.guard, load(state)))) {
                continue;
            }
            const Interval cap =
                edge.takes_value() ? graph_.caps[edge.assignments[0].var] : Interval::just(0);
            const Interval bounds = edge.takes_value() ? edge.assignments[0].bounds : cap;
            for (Value given = cap.clamp(bounds.low); given <= cap.clamp(bounds.high); ++given) {
                std::copy_n(load(state).words, width_, scratch_.begin());
                EdgeId id = first;
                for (int count = 1; take(system_, id, given, store), is_taken[id] = true,
                         system_.edges[id].to != system_.sink &&
                                        !graph_.is_kept.at(system_.edges[id].to);
                     ++count) {
                    const Location& next = system_.locations[system_.edges[id].to];
                    require(count < 128 && next.is_ordered &&
                            (graph_.game == Game::strict || next.role != Location::Role::arrival));
                    id = *std::ranges::find_if(next.edges(), [&](EdgeId each) {
                        return holds(system_, system_.edges[each].guard, store);
                    });
                }
                require(!listed.empty());
                const auto [to, named] = std::exchange(listed, listed.subspan(1)).front();
                require(system_.edges[id].to == system_.sink
                            ? to == none && named == id
                            : named == first && graph_.locations.at(to) == system_.edges[id].to &&
                                  std::equal(scratch_.begin(), scratch_.end(), load(to).words));
            }
            if (location.is_ordered && !edge.can_pass_over(graph_.game)) {
                break;
            }
        }
        require(listed.empty());
        return Ticks{3} * location.edges().size() + (25 + width_) * moves(state).size();
    }

    /// Without exits, it also requires that no other state has a way out.
    std::vector<bool> verified(const WayOut& question, const Winners& winners,
                               bool has_exits) const {
        const bool is_silent = question.scope == WayOut::Scope::silent;
        std::vector<Index> lengths(is_real_.size(), none);
        const auto length = [&](Index state) {
            const Loc at = graph_.locations.at(state);
            bool is_out = holds_at(state, question.goal) || question.is_haven(at) ||
                          (!system_.is_today(at) && !question.spares_lost_saves);
            Index least = none;
            for (const auto [to, edge] : moves(state)) {
                if (!system_.edges[edge].is_outside_help()) {
                    is_out |= (has_exits && question.is_exit(edge)) || (to == none && is_silent);
                    least = std::min(least, to != none ? lengths[to] : none);
                }
            }
            return is_out ? 1 : least == none ? none : least + 1;
        };
        for (const Index state : winners) {
            // A move takes fewer than 256 silent steps.
            require((lengths.at(state) = length(state)) <
                    (is_silent ? system_.silent_step_limit / 256 : none));
        }
        std::vector<bool> wins;
        for (Index state = 0; state < lengths.size(); ++state) {
            wins.push_back(lengths[state] != none);
            require(has_exits || wins.back() || length(state) == none);
        }
        return wins;
    }

    const System& system_;
    std::shared_ptr<const StateGraph> kept_;
    const StateGraph& graph_;
    std::vector<bool> is_real_;
    Fields fields_;
    std::size_t width_ = 1;
    std::vector<std::uint64_t> scratch_;
};

} // namespace plotproof::proof::checker
