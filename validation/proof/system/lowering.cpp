#include "validation/proof/system/lowering.hpp"

#include "validation/proof/system/story_lowerer.hpp"

namespace plotproof::proof {
namespace {

using Act = Edge::Act;
using Role = Spot::Role;

/// Where a save at this old position goes on; none if it is refused.
SpotId landing_spot(StoryLowerer& today, const StoryLowerer& old, const model::Model& old_model,
                    const save::Upgrade& upgrade, Position position) {
    std::vector<std::string_view> callers;
    for (const Index caller : old.callers(position.stack)) {
        callers.push_back(old_model.nodes[caller].id);
    }
    const auto landed = upgrade.land_position(callers, old_model.nodes[position.node].id);
    if (!landed) {
        return none;
    }
    Index stack = 0;
    for (const Index caller : landed->callers) {
        stack = today.push({stack, caller});
    }
    return landed->is_redirected ? today.entry({stack, landed->node})
                                 : today.body({stack, landed->node});
}

void lay_update(StoryLowerer& today, const Vocabulary& old_words, const save::Upgrade& upgrade,
                FormulaId out_of_range, SpotId from, SpotId to) {
    const Vocabulary& words = today.site().words;
    Track track(today.site(), {.from = from, .act = Act::update});
    for (const Vocabulary::Conversion& conversion : old_words.conversions()) {
        if (const auto& assignment = conversion.assignment) {
            track.detour(conversion.when, [&](Track& aside) { aside.assign(*assignment); });
        } else {
            track.refuse(conversion.when);
        }
    }
    for (const Index index : upgrade.pending()) {
        if (const model::Migration& migration = words.model().migrations[index];
            !migration.effects.empty()) {
            track.detour(words.formula(migration.when), [&](Track& aside) {
                aside.apply(migration.effects, {Kind::migration, index});
            });
        }
    }
    if (out_of_range != Formulas::falsity) {
        track.refuse(out_of_range);
    }
    track.end_at(to);
}

/// What the loader refuses last: values that only the old release's ranges admit.
FormulaId out_of_range(System& system, const Vocabulary& words) {
    std::vector<FormulaId> outside;
    const auto require = [&](CellId id, Interval range) {
        if (Cell& cell = system.cells[id]; !range.contains(cell.domain)) {
            cell.tested =
                cell.tested.hull({range.low > cell.domain.low ? range.low : cell.initial,
                                  range.high < cell.domain.high ? range.high : cell.initial});
            outside.push_back(system.formulas.negation(system.formulas.within(id, range)));
        }
    };
    for (Index variable = 0; variable < words.model().variables.size(); ++variable) {
        require(words.cell(Kind::variable, variable), words.inputs(variable));
    }
    for (Index item = 0; item < words.model().items.size(); ++item) {
        require(words.cell(Kind::item, item), {0, words.model().items[item].limit});
    }
    return system.formulas.any(outside);
}

void group_edges(System& system) {
    for (const Edge& edge : system.edges) {
        ++system.spots[edge.from].end_edge;
    }
    EdgeId next = 0;
    for (Spot& spot : system.spots) {
        spot.first_edge = next;
        next += std::exchange(spot.end_edge, next);
    }
    std::vector<Edge> grouped(system.edges.size());
    for (Edge& edge : system.edges) {
        grouped[system.spots[edge.from].end_edge++] = std::move(edge);
    }
    system.edges = std::move(grouped);
}

} // namespace

Lowered::Lowered(const model::Model& model, const model::Model* old, Budget& budget,
                 const std::function<bool(Act, model::Ref)>& is_error)
    : words(system, model) {
    StoryLowerer today({system, words, budget, false, is_error});
    system.error_sink = today.site().add_spot({Role::sink});
    system.refusal_sink = today.site().add_spot({Role::sink});
    std::optional<save::Upgrade> upgrade;
    std::optional<Vocabulary> old_words;
    std::optional<StoryLowerer> released;
    if (old == nullptr) {
        system.start = today.start();
    } else {
        old_words.emplace(system, *old, words, upgrade.emplace(model, old->ids(Kind::migration)));
        released.emplace(Site{system, *old_words, budget, true, is_error});
        system.start = released->start();
        released->lay_sandbox();
        released->lay_pending();
        const FormulaId refused = out_of_range(system, words);
        lay_update(today, *old_words, *upgrade, refused, released->side().sandbox,
                   today.side().arrival);
        lay_update(today, *old_words, *upgrade, refused, released->side().ended,
                   today.side().ended);
        for (const auto& [position, stop] : released->stops()) {
            if (const SpotId to = landing_spot(today, *released, *old, *upgrade, position);
                to != none) {
                lay_update(today, *old_words, *upgrade, refused, stop, to);
            }
        }
    }
    today.lay_sandbox();
    today.lay_pending();
    // Their constants and texts must be known before the domains are final.
    for (const model::Invariant& invariant : model.invariants) {
        words.formula(invariant.holds);
    }
    for (const model::Goal& goal : model.goals) {
        words.formula(goal.reach);
        words.formula(goal.open_while);
    }
    group_edges(system);
    system.sides.push_back(today.with_host_writes());
    if (released) {
        system.sides.push_back(released->with_host_writes());
    }
    for (Edge& edge : system.edges) {
        for (Assignment& assignment : edge.assignments) {
            assignment.bounds = assignment.bounds.meet(system.cells[assignment.cell].domain);
        }
    }
}

} // namespace plotproof::proof
