// Guards and assignments as operations on diagrams. The checker works all of this out again with
// its own code, so where a set is rounded, both must round alike.
#pragma once

#include "validation/proof/search/diagrams.hpp"

#include <set>

namespace plotproof::proof {

/// The variables that an abstraction sees, each with the span of values that it tells apart.
using Precision = std::map<Var, Interval>;
/// What is taken to hold of some variables.
using Assumptions = std::unordered_map<Var, std::vector<Fact>>;

/// Something `may` hold if it does in one of the states that are not told apart, and `must` hold if
/// it does in all.
enum class Modality : unsigned char { may, must };

class Preimage {
public:
    /// With no precision, every variable is seen.
    Preimage(const Context& context, Diagrams& diagrams, Game game,
             const Precision* precision = nullptr, const Assumptions* assumptions = nullptr)
        : context_(context), system_(context.system), diagrams_(diagrams), game_(game),
          precision_(precision), assumptions_(assumptions) {}

    Set where(FormulaId formula, Modality modality);
    Set within(const Term& term, Interval range, Modality modality);
    Set branch(FormulaId when, Set yes, Set no, Modality modality);
    /// The states from which the assignment, or all of the edge's, lead into the set.
    Set before(const Assignment& assignment, Set after, Modality modality);
    Set before(const Edge& edge, Set after, Modality modality);
    /// The states that can drift into the set.
    Set before(const Drift& drift, Set after);
    /// Where the edge may be the one that is taken.
    Set enabled(EdgeId id);
    /// Where none of the edges before this one may hold.
    Set surely_unrivalled(EdgeId id);

    /// While it is set, the values of a sum's lesser variables are taken together.
    bool is_rough = false;
    /// Whether that has made a difference.
    bool has_rounded = false;

    /// The assumptions that were needed so far.
    const std::set<Fact>& used() const { return used_; }
    void use(const std::vector<Fact>& facts) { used_.insert(facts.begin(), facts.end()); }

private:
    std::optional<Interval> span(Var var) const;
    Set may_lie(std::span<const Term::Addend> addends, Interval range);
    Set compare(const Formula& formula, Modality modality);
    Set undo(const Assignment& assignment, const Diagrams::Cases& cases, Modality modality);

    const Context& context_;
    const System& system_;
    Diagrams& diagrams_;
    Game game_;
    const Precision* precision_;
    const Assumptions* assumptions_;
    std::set<Fact> used_;
    std::unordered_map<FormulaId, Set> formulas_;
    std::map<Term, Value> terms_;
    /// For each edge of a location so far, where no earlier one must hold.
    std::unordered_map<Loc, std::vector<Set>> unrivalled_;
};

} // namespace plotproof::proof
