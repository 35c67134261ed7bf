#pragma once

#include "validation/proof/search/winning.hpp"

#include <unordered_set>

namespace plotproof::proof {

/// Decides which macros grow a winning set, and keeps it closed under those. Growth beyond the
/// values that the story names is kept but not followed up, as it may never end.
class Saturation {
public:
    struct Advice {
        /// Is told what a macro needs before it is admitted, and gives errands that see to it.
        std::function<std::vector<const Errand*>(const std::vector<Objective>&)> errands_for;
        /// A surcharge for a macro that demands what comes about only after the goal.
        std::function<float(const Macro&)> delay;
    };

    /// Unless it `seeks_endings`, only those that come by themselves count. `seed` varies the order
    /// in which macros are tried.
    Saturation(const Context& context, Diagrams& diagrams, Macros& macros, Winning& winning,
               const WayOut& question, bool seeks_endings, std::uint64_t seed, Advice advice);

    /// Takes one step towards closing the set under the admitted macros. Returns false if it is
    /// closed. Counting a number up lap by lap comes last, as that relates it to all that a lap
    /// uses up. First it admits a source for each such thing, and tries induction.
    bool grow();
    /// Prefers macros for the variables that keep this state out of the set.
    void focus(std::function<Value(Var)> read) { focus_ = std::move(read); }
    /// Admits the best macro that adds a state. Returns false if there is none.
    bool admit() { return admit(Need::any); }
    /// Tries induction on each count that was cut off, or else follows growth further. Returns
    /// false if the set is complete.
    bool go_further();
    /// Brings all other locations of today's content up to date with the sandbox.
    void sweep();

private:
    /// Which macros may be admitted: those that end the story, those that demand next to nothing,
    /// repeatable ones for a variable that has no source yet, or all.
    enum class Need : unsigned char { ending, trifles, cheap_sources, sources, any };
    struct Trial {
        std::size_t time = 0;
        bool is_admitted = false;
    };
    struct Candidate {
        float price;
        std::size_t list;
        std::size_t position;

        auto operator<=>(const Candidate&) const = default;
    };

    bool is_tested(Var var) const { return std::ranges::binary_search(support_, var); }
    void add_endings(std::span<const EdgeId> edges);
    bool is_near(Set states);
    bool is_stale(const Macro& macro);
    bool counts(const Macro& macro) const;
    /// Brings the macro's own locations up to date.
    void prepare(const Macro& macro);
    Set preview(const Macro& macro);
    /// Returns whether it added sandbox or arrival states.
    bool run(const Macro& macro);
    bool run_errands();
    bool close(bool may_count);
    void enlist(const Macro& macro);
    /// The set as a test of the place, or nothing if it makes none.
    Set by_place(Set set);
    /// While the set has only a few places, the macros that lead to those.
    std::optional<std::vector<const Macro*>> roads_in();
    void settle_arrival(Set added);
    float price(const Macro& macro, std::span<const Var> reads) const;

    std::map<Var, float> irrelevance();
    /// The time of the week that suits the states best, if it matters to them.
    std::optional<Objective> time_for(Set states, const std::vector<Var>& tested);
    std::vector<Objective> needs_of(const Macro& macro);
    bool admit(Need need);
    bool try_inductions();
    bool try_induction(Var var, int direction);
    Set pull_all(Loc location);

    const Context& context_;
    const System& system_;
    Diagrams& diagrams_;
    Macros& macros_;
    Winning& winning_;
    std::uint64_t seed_;
    Advice advice_;
    std::unordered_map<const Macro*, std::vector<const Errand*>> errands_of_;
    std::function<Value(Var)> focus_;
    /// Each with the time when it was last run.
    std::vector<std::pair<const Errand*, std::size_t>> errands_;
    /// Macros that lead to a haven or an exit.
    std::vector<const Macro*> endings_;
    std::span<const EdgeId> exits_;
    /// Play never leaves it, so other states are of no use.
    Set lasting_;
    std::vector<const Macro*> admitted_;
    std::unordered_map<const Macro*, Trial> trials_;
    /// Variables that a repeatable macro was admitted for.
    std::set<Var> supplied_;
    std::size_t automatics_admitted_ = 0;
    /// Goes up whenever the arrival's set grows; and when it last did for each place.
    std::size_t time_ = 1;
    std::vector<std::size_t> place_times_;
    /// What the goal tests, and what the arrival's set does.
    std::vector<Var> goal_variables_;
    std::vector<Var> support_;
    /// How many spans wide growth is followed, and whether any was not.
    Value reach_ = 1;
    bool is_cut_off_ = false;
    bool lists_all_automatics_ = false;
    bool has_swept_ = false;
    std::unordered_map<Set, bool> is_near_;
    bool is_supposing_ = false;
    /// What an induction may spend before it gains.
    Value outlay_ = 0;
    /// Variables and directions for which induction has failed, since it last might have come to
    /// work.
    std::set<std::pair<Var, int>> failed_inductions_;
    std::map<std::pair<Var, int>, unsigned> induction_tries_;
    std::size_t rounds_of_counting_ = 0;
    bool has_sought_ending_ = false;
    /// When the saturation began, and what it has spent on inductions and on counting.
    Ticks began_;
    Ticks spent_on_inductions_ = 0;
    Ticks spent_on_counting_ = 0;
    /// Choices that have added a state in their conversations.
    std::unordered_set<EdgeId> helpful_;
};

} // namespace plotproof::proof
