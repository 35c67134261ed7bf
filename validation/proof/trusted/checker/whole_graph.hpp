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
            const auto meets = [&](std::size_t state) {
                return is_real_[state] && holds_at(state, system_.claims[claim].condition);
            };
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
                (doomed.empty() || !doomed[0] || is_reported(none)));
        for (Index state = 0; state < wins.size(); ++state) {
            const Loc at = graph_.locations[state];
            const bool is_spared = question.spares_dead_ends && !moves(state).empty() &&
                                   system_.edges[moves(state)[0].edge].is_fallback;
            const bool is_asked = question.scope == silent ? system_.is_today(at)
                                                           : (question.scope == stops ||
                                                              at == system_.today().sandbox) &&
                                                                 holds_at(state, question.from);
            require(wins[state] || !is_real_[state] || !is_asked || is_spared || doomed.at(state));
            for (const auto [to, edge] :
                 moves(state).first(doomed.empty() ? 0 : moves(state).size())) {
                require(to == none || !doomed.at(to) ||
                        (finishes[state] ? is_reported(edge) : doomed.at(state)));
            }
        }
    }

private:
    /// Reads and writes the words of one state.
    struct Store {
        const WholeGraph& whole;
        const std::uint64_t* words;
        std::uint64_t* changed = nullptr;

        Value get(Var var) const {
            const auto [bit, mask] = whole.fields_[var];
            return whole.graph_.caps[var].low +
                   static_cast<Value>(words[bit / 64] >> bit % 64 & mask);
        }
        void set(Var var, Value value) const {
            const auto difference =
                static_cast<std::uint64_t>(whole.graph_.caps[var].clamp(value) - get(var));
            changed[whole.fields_[var].first / 64] += difference << whole.fields_[var].first % 64;
        }
    };

    Store load(std::size_t state) const { return {*this, &graph_.words.at(state * width_)}; }
    std::span<const StateGraph::Move> moves(Index state) const {
        require(graph_.first_moves.at(state + 1) <= graph_.moves.size() &&
                graph_.first_moves[state] <= graph_.first_moves[state + 1]);
        return {graph_.moves.data() + graph_.first_moves[state],
                graph_.moves.data() + graph_.first_moves[state + 1]};
    }
    bool holds_at(std::size_t state, FormulaId formula) const {
        const Loc at = graph_.locations[state];
        return system_.locations[at].is_stop() && system_.is_today(at) &&
               holds(system_, formula, load(state));
    }

    // Values beyond a cap may be taken together if nothing tells them apart or brings them back.
    void require_fair_caps() {
        const auto domain = [&](Var var) { return system_.variables[var].domain; };
        const auto is_whole = [&](auto addend) {
            return graph_.caps[addend.var] == domain(addend.var);
        };
        for (std::size_t var = 0, next = 0; var < system_.variables.size(); ++var) {
            require(!graph_.caps.at(var).is_empty() &&
                    system_.variables[var].domain.contains(graph_.caps[var]));
            const std::size_t bits =
                std::bit_width(static_cast<std::size_t>(graph_.caps[var].size() - 1));
            next += next % 64 + bits > 64 ? 64 - next % 64 : 0;
            fields_.emplace_back(bits > 0 ? std::exchange(next, next + bits) : 0,
                                 (std::uint64_t{1} << bits) - 1);
            width_ = std::max(width_, (next + 63) / 64);
        }
        for (const auto& [term, range, var, operands] : system_.formulas.table()) {
            const auto is_alike = [range = range](Interval values) {
                return range.contains(values) || range.meet(values).is_empty();
            };
            require(var == none ? std::ranges::all_of(term.addends, is_whole)
                                : is_alike({domain(var).low, graph_.caps[var].low}) &&
                                      is_alike({graph_.caps[var].high, domain(var).high}));
        }
        for (const Edge& edge : system_.edges) {
            for (const auto& [var, mode, amount, bounds, when] : edge.assignments) {
                using enum Assignment::Mode;
                const Interval cap = graph_.caps[var];
                const bool may_rise =
                    mode == wrap || (mode == add && (!amount.is_constant() || amount.constant > 0));
                const bool may_fall =
                    mode == wrap || (mode == add && (!amount.is_constant() || amount.constant < 0));
                require(cap.size() == 1 || (std::ranges::all_of(amount.addends, is_whole) &&
                                            (!may_rise || cap.low == domain(var).low) &&
                                            (!may_fall || cap.high == domain(var).high)));
            }
        }
    }

    /// Returns the work that it took.
    Ticks require_moves(Index state, std::vector<bool>& is_taken) {
        const Location& location = system_.locations.at(graph_.locations[state]);
        auto listed = moves(state);
        scratch_.resize(width_);
        Store store{*this, scratch_.data(), scratch_.data()};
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
            if (location.is_ordered && !(graph_.game == Game::patient && edge.is_deadline)) {
                break;
            }
        }
        require(listed.empty());
        return 3 * location.edges().size() + (25 + width_) * moves(state).size();
    }

    /// Without exits, it also requires that no other state has a way out.
    std::vector<bool> verified(const WayOut& question, const Winners& winners,
                               bool has_exits) const {
        const bool is_silent = question.scope == WayOut::Scope::silent;
        std::vector<Index> lengths(is_real_.size(), none);
        const auto length = [&](Index state) {
            const Loc at = graph_.locations.at(state);
            Index least = holds_at(state, question.goal) ||
                                  std::ranges::count(question.havens, at) > 0 ||
                                  (!system_.is_today(at) && !question.spares_lost_saves)
                              ? 0
                              : none;
            for (const auto [to, edge] : moves(state)) {
                const bool is_out =
                    (has_exits && question.is_exit(edge)) || (to == none && is_silent);
                least = system_.edges[edge].is_outside_help()
                            ? least
                            : std::min(least, is_out       ? 0
                                              : to != none ? lengths[to]
                                                           : none);
            }
            return least == none ? none : least + 1;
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
    /// For each variable, its first bit and a mask of as many bits as it has.
    std::vector<std::pair<std::size_t, std::uint64_t>> fields_;
    std::size_t width_ = 1;
    std::vector<std::uint64_t> scratch_;
};

} // namespace plotproof::proof::checker
