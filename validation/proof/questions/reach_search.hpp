#pragma once

#include "validation/proof/questions/reach.hpp"
#include "validation/proof/search/backward.hpp"

namespace plotproof::proof {

/// One run of `reach`.
class Reach {
public:
    Reach(Workbench& bench, const std::vector<Target>& targets, const ReachOptions& options,
          const Reach* sender = nullptr, FormulaId errand = none)
        : bench_(bench), system_(bench.system), targets_(targets), options_(options),
          sender_(sender), errand_(errand),
          spared_(sender != nullptr ? sender->spared_ : Formulas::truth) {}

    std::optional<Arrival> decide();

private:
    void search_to_the_end();
    /// Decides, or grows the focus.
    void search_once();
    std::span<const MomentId> starts_at(SpotId spot) const;
    std::optional<Arrival> among_known_moments() const;
    void start_focus();
    /// Days never go back.
    bdd not_before_start(Guards& guards) const;
    void seed(Backward& search, Guards& guards) const;
    /// A real moment that the search has come to, or none once it is complete.
    MomentId find_start(Backward& search, const Abstraction& abstraction) const;

    // reach_shortcuts.cpp

    /// Several large numbers may be too much for the search, while play arrives at once or a part
    /// of the demand is plainly impossible. Each method gets ever more to spend in its turn.
    void take_turns();
    /// Whether one of the demands that all targets share is out of reach even by itself.
    bool has_impossible_demand();

    // reach_errands.cpp

    /// Arrives, or else grows the focus. What only a few conversations can provide, such as a
    /// finished quest, is first fetched on an errand: a search of its own, with a small focus.
    std::optional<Arrival> try_from(Backward& search, Guards& guards, MomentId start);
    /// Errands may let a deadline pass, say. Returns whether it found a cell for them to spare.
    bool spare_what_was_spoiled(const Backward& search, const Abstraction& abstraction,
                                MomentId before, MomentId after);
    MomentId last_in_sandbox(MomentId moment) const;
    MomentId run_errands(MomentId from);
    bool is_errand_under_way(FormulaId formula, std::size_t depth) const;

    // reach_blame.cpp

    /// Arrives, or notes what is `lacking_`, or grows the focus.
    std::optional<Arrival> play_out(const Backward& search, Guards& guards, MomentId start);
    bool check_steps(const Route& route);
    bool check_target(const Target& target, Value value, MomentId moment);
    bool check_edge(EdgeId edge, MomentId moment);
    /// If the formula does not come out as wanted, blames the cells of the parts that do not.
    bool check(FormulaId id, bool wanted, MomentId moment);
    bool learn_from_end(const Route& route);

    Workbench& bench_;
    const System& system_;
    const std::vector<Target>& targets_;
    const ReachOptions& options_;
    /// For an errand, the search that sent it. An errand may give up, and so proves nothing.
    const Reach* sender_;
    FormulaId errand_;
    /// What errands must leave true.
    FormulaId spared_;
    bool is_decided_ = false;
    std::optional<Arrival> arrival_;
    bool is_given_up_ = false;

    bool can_run_errands_ = false;
    Focus focus_;
    std::set<FormulaId> possible_demands_;
    std::vector<FormulaId> lacking_;
    std::vector<CellId> blamed_;
};

} // namespace plotproof::proof
