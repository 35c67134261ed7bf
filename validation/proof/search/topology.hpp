// What the shape of a system tells the searches, whatever the variables hold. It only guides.
#pragma once

#include "validation/proof/trusted/certificate.hpp"
#include "validation/proof/tuning.hpp"

namespace plotproof::proof {

/// Calls visit(formula, is_negated) for each comparison.
void for_each_comparison(const System& system, FormulaId id, auto&& visit,
                         bool is_flipped = false) {
    const Formula& formula = system.formulas[id];
    if (formula.is_comparison()) {
        visit(formula, is_negated(id) != is_flipped);
    }
    for (const FormulaId operand : formula.operands) {
        for_each_comparison(system, operand, visit, is_negated(id) != is_flipped);
    }
}

void for_each_variable(const System& system, FormulaId id, auto&& visit) {
    for_each_comparison(system, id, [&](const Formula& formula, bool) {
        for (const Term::Addend& addend : formula.term.addends) {
            visit(addend.var);
        }
    });
}

/// Calls visit(var) for each variable that the assignment reads, other than by adding to it.
void for_each_source(const System& system, const Assignment& assignment, auto&& visit) {
    for (const Term::Addend& addend : assignment.amount.addends) {
        visit(addend.var);
    }
    for_each_variable(system, assignment.when, visit);
}

inline bool sets_constant(const Assignment& assignment) {
    return assignment.mode == Assignment::Mode::set && assignment.amount.is_constant();
}

struct Topology {
    /// How play can change a variable.
    struct Changes {
        /// Covers the constants that it is set to.
        Interval values = {1, 0};
        /// The largest step down and up. An input or a copy counts as a step of any size.
        Value fall = 0;
        Value rise = 0;
        bool is_read = false;
    };
    /// Locations that edges join without passing the sandbox: one conversation, or several that
    /// share nodes.
    struct Region {
        std::vector<Loc> locations;
        /// Its edges to the sandbox; and those to the end and the sink.
        std::vector<EdgeId> returns;
        std::vector<EdgeId> ends;
    };

    Topology(const System& system, const Tuning& tuning);

    Hints hints;
    std::vector<Changes> changes;
    /// The part of the day, if there is one.
    Var period = none;
    /// For each variable: the edges whose guards read it, and the claims that do.
    Digraph readers;
    Digraph claim_readers;
    /// The locations in reverse postorder, and each one's position there.
    std::vector<Loc> in_order;
    std::vector<Index> order;
    std::vector<Region> regions;
    /// None outside conversations.
    std::vector<Index> region_of;
    /// For each location in a conversation: the last edge of the least demanding way there from the
    /// sandbox or the start, with its cost; and the first edge of such a way back to the sandbox,
    /// or else to the end.
    std::vector<EdgeId> way_in;
    std::vector<float> cost_in;
    std::vector<EdgeId> way_back;
    std::vector<float> cost_back;
    /// How much each edge demands and changes.
    std::vector<float> costs;
    /// Whether a location lies on a cycle that has no stop.
    std::vector<bool> is_on_silent_loop;
};

/// The node or choice whose effects the edge makes. Its index is none if there is no such one.
model::Ref holder_of(const System& system, EdgeId edge);

/// The place and the time change all the time, and can be changed back.
inline bool is_everyday(const Variable& variable) { return variable.sort >= Variable::Sort::date; }

} // namespace plotproof::proof
