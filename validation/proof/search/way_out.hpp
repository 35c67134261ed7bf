// Decides AG(from -> EF goal) by growing the winning set from exact moves.
//
// The set begins as the goal. Macros are admitted one at a time, the least demanding first, and
// only if they add a state; after each, the set is closed under all that are admitted. So it
// depends on few variables, and holds only states that truly win. The question is proved once no
// state that it asks about, and that the set lacks, can be reached. A state that it lacks is also
// tested for being lost, which is how a violation is found.
//
// Two things keep the set small. A count that takes many laps is cut short by induction on the
// number (a ranking function). And a fact that can always be brought about is proved once, as a
// lemma.
//
// Limits: scarce resources that many steps compete for make the set large.
#pragma once

#include "validation/proof/search/lemmas.hpp"

namespace plotproof::proof {

/// A state with no way out. The closure holds every state that has one.
struct Loss {
    StateId state;
    Closure hopeful;
};

/// What earlier tries have learned about a question.
struct WayOutProgress {
    unsigned tries = 0;
    /// States that may well be lost.
    std::vector<StateId> suspects = {};
    /// The variables that the winning set last depended on.
    std::vector<Var> variables = {};
    /// For the states that it lacks.
    Precision precision = {};
    /// A lemma that it has had to do without.
    std::optional<Objective> missed = {};
};

struct WayOutQuery {
    const WayOut& question;
    /// States that one of these leaves out are known to be lost, and are not asked about.
    std::span<const Closure> hopeful;
    Lemmas& lemmas;
    WayOutProgress& progress;
    /// What one lemma may cost. They do not count against the question's own allowance, but none
    /// is begun once the budget has spent `deadline`. Those that are proved serve the next try.
    Ticks allowance;
    Ticks deadline;
};

/// The Escape has only its two strategies.
std::variant<Escape, Loss> find_way_out(Searches& searches, const WayOutQuery& query);

} // namespace plotproof::proof
