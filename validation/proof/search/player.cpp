#include "validation/proof/search/player.hpp"

#include <bit>
#include <numeric>

namespace plotproof::proof {
namespace {

/// Small numbers stand for themselves, and large ones for a quarter of a doubling.
std::size_t bucket(const Variable& variable, Value value) {
    if (variable.sort != Variable::Sort::number && variable.sort != Variable::Sort::date) {
        return static_cast<std::size_t>(value);
    }
    const auto size = static_cast<std::size_t>(std::abs(value));
    const std::size_t shift = std::max<std::size_t>(std::bit_width(size), 3) - 3;
    return 2 * (4 * shift + (size >> shift)) + (value < 0 ? 1 : 0);
}

} // namespace

Player::Player(const Context& context, Archive& archive)
    : context_(context), system_(context.system), cursor_(context, archive),
      first_at_(system_.locations.size(), none), first_after_(system_.edges.size(), none),
      sightings_(system_.claims.size(), none), stale_claims_(system_.claims.size()),
      is_stale_claim_(system_.claims.size(), true), seen_values_(system_.variables.size()),
      samples_(system_.variables.size()),
      seen_in_sandbox_(system_.variables.size(), {Interval::far, -Interval::far}),
      novel_states_{Archive::start} {
    cursor_.notes_changes = true;
    first_at_[system_.start] = Archive::start;
    std::iota(stale_claims_.begin(), stale_claims_.end(), Index{0});
    is_stale_variable_.fill(std::vector<bool>(system_.variables.size()));
    for (const EdgeId id : system_.locations[system_.start].edges()) {
        leads.emplace_back(id, Archive::start);
    }
}

void Player::load(StateId state) {
    cursor_.load(state);
    silent_steps_ = 0;
    note_changes();
}

void Player::begin_only_by(EdgeId edge) {
    take({edge});
    novel_states_ = {cursor_.save()};
}

void Player::take(Move move) {
    cursor_.take(move);
    note_changes();
    const Location& here = system_.locations[location()];
    if (first_after_[move.edge] == none) {
        const StateId state = first_after_[move.edge] = cursor_.save();
        ++novelties_;
        if (first_at_[location()] == none) {
            first_at_[location()] = state;
            if (here.role == Location::Role::sandbox) {
                novel_states_.push_back(state);
            }
            std::ranges::for_each(here.edges(), [this](EdgeId edge) { note_lead(edge, none); });
        }
    }
    if (!here.is_stop()) {
        const bool is_looping = context_.topology.is_on_silent_loop[location()];
        if (is_looping && silent_steps_++ == context_.tuning.silent_run &&
            runaways.size() < context_.tuning.samples) {
            runaways.push_back(cursor_.save());
        }
        return;
    }
    silent_steps_ = 0;
    for (; system_.is_today(location()) && !stale_claims_.empty(); stale_claims_.pop_back()) {
        const Index claim = stale_claims_.back();
        if (sightings_[claim] == none && cursor_.holds(system_.claims[claim].condition)) {
            sightings_[claim] = cursor_.save();
            ++novelties_;
        }
        is_stale_claim_[claim] = false;
    }
    if (here.role != Location::Role::ended && cursor_.forced() == none) {
        note_values();
    }
}

void Player::note_changes() {
    for (const Var var : cursor_.changes) {
        for (const Index claim : context_.topology.claim_readers.successors(var)) {
            if (!is_stale_claim_[claim] && sightings_[claim] == none) {
                is_stale_claim_[claim] = true;
                stale_claims_.push_back(claim);
            }
        }
        for (std::size_t kind = 0; kind < 2 && context_.topology.changes[var].is_read; ++kind) {
            if (!is_stale_variable_[kind][var]) {
                is_stale_variable_[kind][var] = true;
                stale_variables_[kind].push_back(var);
            }
        }
    }
    const Ticks work = 4 + 8 * cursor_.changes.size();
    cursor_.changes.clear();
    context_.budget.spend(work);
}

void Player::note_values() {
    const Location& here = system_.locations[location()];
    const bool is_sandbox = here.role == Location::Role::sandbox;
    for (std::vector<Var>& stale = stale_variables_[is_sandbox ? 1 : 0]; !stale.empty();) {
        const Var var = stale.back();
        stale.pop_back();
        is_stale_variable_[is_sandbox ? 1 : 0][var] = false;
        const std::size_t slot =
            bucket(system_.variables[var], cursor_(var)) * (system_.sides.size() + 1) +
            (is_sandbox ? here.side + 1 : 0);
        if (location() == system_.today().sandbox) {
            seen_in_sandbox_[var] = seen_in_sandbox_[var].hull(Interval::just(cursor_(var)));
        }
        std::vector<bool>& seen = seen_values_[var];
        seen.resize(std::max(seen.size(), slot + 1));
        if (seen[slot]) {
            continue;
        }
        seen[slot] = true;
        const StateId state = cursor_.save();
        ++novelties_;
        if (novel_states_.back() != state) {
            novel_states_.push_back(state);
        }
        if (is_sandbox) {
            samples_[var].push_back(state);
        }
        // In a conversation, only what can follow in it is near.
        const Index region = context_.topology.region_of[location()];
        for (const EdgeId edge : context_.topology.readers.successors(var)) {
            const Loc from = system_.edges[edge].from;
            if (system_.locations[from].side == here.side &&
                system_.depths[from] == system_.depths[location()] &&
                (is_sandbox || context_.topology.region_of[from] == region)) {
                note_lead(edge, var);
            }
        }
        context_.budget.spend(context_.topology.readers.successors(var).size());
    }
}

// An edge is near if nothing but the place or the hour keeps it from being taken.
void Player::note_lead(EdgeId id, Var changed) {
    const Edge& edge = system_.edges[id];
    if (first_after_[id] != none || first_at_[edge.from] == none || context_.is_dead(id) ||
        edge.is_fallback || edge.act == Edge::Act::write_host || cursor_.forced() == id) {
        return;
    }
    const Formula& guard = system_.formulas[edge.guard];
    const auto is_near = [&](FormulaId part) {
        bool is_of_the_moment =
            edge.from != location() || system_.locations[edge.from].role == Location::Role::sandbox;
        for_each_variable(system_, part, [&](Var var) {
            is_of_the_moment =
                is_of_the_moment && system_.variables[var].sort >= Variable::Sort::cycle;
        });
        // A place must be one that play has seen, and just the present one if that is what is new.
        const Formula& test = system_.formulas[part];
        if (is_of_the_moment && test.only != none &&
            system_.variables[test.only].sort == Variable::Sort::place && !is_negated(part)) {
            const std::size_t slot =
                static_cast<std::size_t>(test.range.low) * (system_.sides.size() + 1) +
                system_.locations[location()].side + 1;
            is_of_the_moment = test.only != changed && slot < seen_values_[test.only].size() &&
                               seen_values_[test.only][slot];
        }
        return is_of_the_moment || cursor_.holds(part);
    };
    context_.budget.spend(10);
    if (guard.is_comparison() || is_negated(edge.guard)
            ? is_near(edge.guard)
            : std::ranges::all_of(guard.operands, is_near)) {
        leads.emplace_back(id, cursor_.save());
    }
}

std::vector<StateId> Player::samples(Var var) const {
    const std::vector<StateId>& all = samples_[var];
    const std::size_t count =
        std::min<std::size_t>(all.size(), context_.tuning.samples * system_.sides.size());
    std::vector<StateId> some;
    some.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
        some.push_back(all[all.size() - 1 - index * all.size() / count]);
    }
    return some;
}

} // namespace plotproof::proof
