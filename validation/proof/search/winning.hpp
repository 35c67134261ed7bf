#pragma once

#include "validation/proof/search/macros.hpp"
#include "validation/proof/search/preimage.hpp"
#include "validation/proof/search/rankings.hpp"

namespace plotproof::proof {

/// For each location, states that are known to have a way out. Each step that adds some is noted
/// in a strategy, for the checker to take again.
class Winning {
public:
    /// Lemmas hold `within` a set. `won` are sandbox states that count as a way out too.
    Winning(const Context& context, Diagrams& diagrams, const Rankings& rankings,
            const WayOut& question, const Assumptions* assumptions, Set within, Set won);

    Set at(Loc location);
    /// These return the states that they add.
    Set pull(const Strategy::Pull& step);
    Set run(const Errand& errand);
    /// Pulls the arrival. It lists each automatic interaction that cannot be left aside, and the
    /// `wanted` ones.
    Set pull_arrival(std::span<const EdgeId> wanted = {});
    /// The states that the macro would add to the sandbox or the arrival. `prepare` pulls its own
    /// locations, which is then undone, as other macros may share them.
    Set preview(const Macro& macro, const std::function<void()>& prepare);
    /// The automatic interactions that are listed, in the order that they came to be.
    const std::vector<EdgeId>& automatics() const { return automatics_; }
    /// At first an exit is taken to be no better than what would follow without it, which keeps its
    /// guard out of the sets. Returns whether this ends that.
    bool count_exits() { return !question_.exits.empty() && !std::exchange(counts_exits_, true); }
    /// What the variable may hold in the sandbox.
    Interval values_of(Var var) const;
    Preimage& preimage() { return preimage_; }

    /// Until it is concluded, the sandbox states of `claimed` count as a way out once the variable
    /// has gone further in the direction.
    void suppose(Var var, int direction, Set claimed);
    /// The claimed states from which that, or a way out, is not yet shown to be in reach.
    Set unshown();
    /// Adds the claimed states if all are shown, and drops whatever rests on supposing so.
    bool conclude();

    /// All but its closure.
    Strategy strategy();

private:
    struct Hypothesis {
        Var var;
        int direction;
        Set claimed;
        std::unordered_map<Loc, Set> without;
    };

    Set before(const Edge& edge, Set set);
    Set before(const Frame& frame, Set set);
    /// Takes sandbox states that cannot occur to be like the nearest that can.
    Set bounded(Set set);
    Set onward(Loc location, std::span<const EdgeId> edges);
    Set add(const Strategy::Pull& step, Set set);
    bool is_left_aside(EdgeId automatic) const;

    const Context& context_;
    const System& system_;
    Diagrams& diagrams_;
    const WayOut& question_;
    Set within_;
    Preimage preimage_;
    std::unordered_map<Loc, Set> sets_;
    std::vector<EdgeId> automatics_;
    /// The same, sorted, and then the edge to the sandbox.
    std::vector<EdgeId> arrival_edges_;
    bool counts_exits_ = false;
    /// Each set that has grown in this preview, as it was before.
    std::vector<std::pair<Loc, Set>> before_preview_;
    std::optional<Hypothesis> hypothesis_;
    Strategy strategy_;
    std::map<std::tuple<Loc, std::vector<EdgeId>, std::optional<Objective>>, Index> pull_numbers_;
    std::unordered_map<Set, Index> set_numbers_;
};

} // namespace plotproof::proof
