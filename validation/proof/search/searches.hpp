#pragma once

#include "validation/proof/search/backward.hpp"
#include "validation/proof/search/explorer.hpp"
#include "validation/proof/search/macros.hpp"
#include "validation/proof/search/rankings.hpp"
#include "validation/proof/search/value_sets.hpp"

namespace plotproof::proof {

/// The searches over one system, and what they have played so far.
class Searches {
public:
    explicit Searches(const Context& shared);
    Searches(const Searches&) = delete;
    Searches& operator=(const Searches&) = delete;

    /// The closure that shows the target to be out of reach, or else a state in it. A seed's edge
    /// is taken too, but the state is the one before.
    std::variant<Closure, StateId> reach(const Target& target, Game game, Precision& precision,
                                         Tactic tactic = Tactic::detour);
    /// A closure that holds every state with a way out, and not this one; nothing if it has one.
    std::optional<Closure> find_loss(const WayOut& question, StateId state, Precision& precision);
    /// The same by value sets alone, where nothing means that they cannot tell.
    std::optional<Closure> find_plain_loss(const WayOut& question, StateId state);

    /// What counts as a way out.
    Target target_of(const WayOut& question) const;
    /// By the value sets of a new game.
    float lateness(const Fact& fact);

    const Context& context;
    Archive archive;
    Player player;
    Explorer explorer;
    Macros macros;
    Rankings rankings;
    /// For a number, what last showed that a way out would not lack it.
    std::map<Var, Precision> precisions;
    /// For scratch work.
    Cursor cursor;

private:
    void play(const Arrival& way);
    std::function<StateId(const Arrival&, EdgeId)> detours(bool may_have_help);

    std::optional<ValueSets> from_start_;
    std::map<Fact, float> latenesses_;
};

} // namespace plotproof::proof
