#include "validation/proof/search/lockstep.hpp"

#include <unordered_set>

namespace plotproof::proof {

namespace {

using Act = Edge::Act;

/// Each side has one, in their order.
EdgeId beginning(const System& system, std::size_t side) {
    return system.locations[system.start].first_edge + static_cast<EdgeId>(side);
}

/// Those that follow the side's beginning, with no update.
std::vector<EdgeId> edges_from(const System& system, std::size_t side) {
    std::vector<EdgeId> edges;
    std::vector<bool> is_reached(system.locations.size());
    for (std::vector<Loc> pending = {system.edges[beginning(system, side)].to}; !pending.empty();) {
        const Loc at = pending.back();
        pending.pop_back();
        for (const EdgeId id : system.locations[at].edges()) {
            if (!is_reached[at] && system.edges[id].act != Act::update) {
                edges.push_back(id);
                pending.push_back(system.edges[id].to);
            }
        }
        is_reached[at] = true;
    }
    return edges;
}

} // namespace

Lockstep::Lockstep(const Context& context, Archive& archive, Index side,
                   const save::Upgrade& upgrade)
    : old(context, archive), fresh(context, archive), context_(context), system_(context.system),
      side_(side) {
    const model::Model& model = *system_.sides[side].model;
    for (const Kind kind : {Kind::node, Kind::choice, Kind::variable}) {
        for (const std::string_view id : model.ids(kind)) {
            const save::Landing landing = upgrade.land(kind, id);
            landings_[static_cast<std::size_t>(kind)].push_back(landing.is_found() ? landing.index
                                                                                   : none);
            released_.insert({kind, landings_[static_cast<std::size_t>(kind)].back()});
        }
    }
}

model::Ref Lockstep::today(model::Ref ref) const {
    return ref.kind > Kind::variable || ref.index == none
               ? ref
               : model::Ref{ref.kind, landings_[static_cast<std::size_t>(ref.kind)][ref.index]};
}

bool Lockstep::is_released(model::Ref ref) const { return released_.contains(ref); }

std::vector<EdgeId> Lockstep::changed_edges() const {
    // A clash of two hashes only costs the search one place to look at.
    const auto hash = [&](const Edge& edge) {
        std::uint64_t sum = 0;
        const auto mix = [&](auto... parts) {
            ((sum = (sum + static_cast<std::uint64_t>(parts)) * 0x9E3779B97F4A7C15U + 1), ...);
        };
        const bool is_old = !system_.is_today(edge.from);
        const Location& to = system_.locations[edge.to];
        for (const model::Ref ref : {edge.subject,
                                     {Kind::node, system_.locations[edge.from].node},
                                     {Kind::node, to.node}}) {
            mix((is_old ? today(ref) : ref).index);
        }
        mix(edge.act, edge.arm, edge.guard, to.role);
        for (const auto& [var, mode, amount, bounds, when] : edge.assignments) {
            mix(var, mode, amount.constant, amount.addends.size(), when);
        }
        return sum;
    };
    std::unordered_set<std::uint64_t> released;
    for (const EdgeId id : edges_from(system_, side_)) {
        released.insert(hash(system_.edges[id]));
    }
    std::vector<EdgeId> changed = edges_from(system_, system_.sides.size() - 1);
    std::erase_if(changed, [&](EdgeId id) {
        return system_.edges[id].is_fault() || released.contains(hash(system_.edges[id]));
    });
    return changed;
}

void Lockstep::start() {
    seen_ = {};
    for (Cursor* cursor : {&old, &fresh}) {
        cursor->load(Archive::start);
        take(*cursor, {beginning(system_, cursor == &old ? side_ : system_.sides.size() - 1)});
        settle(*cursor);
    }
}

void Lockstep::take(Cursor& cursor, Move move) {
    const Edge& edge = system_.edges[move.edge];
    const bool is_old = &cursor == &old;
    for (const model::Ref ref : {edge.subject, {Kind::node, edge.enters}}) {
        seen_[is_old ? 0 : 1].insert(is_old ? today(ref) : ref);
    }
    context_.budget.spend(20);
    cursor.take(move);
}

void Lockstep::settle(Cursor& cursor) {
    for (unsigned steps = 0;
         system_.locations[cursor.location()].is_ordered && cursor.location() != system_.sink;
         ++steps) {
        if (steps > context_.tuning.silent_run) {
            throw Undecided();
        }
        take(cursor, {cursor.forced()});
    }
}

bool Lockstep::is_at_same_node() const {
    const Location& before = system_.locations[old.location()];
    const Location& now = system_.locations[fresh.location()];
    return before.role == now.role && (before.node == none) == (now.node == none) &&
           today({Kind::node, before.node}).index == now.node;
}

bool Lockstep::is_level() const {
    return is_at_same_node() && system_.locations[fresh.location()].is_stop();
}

bool Lockstep::has_only_old_seen(model::Ref ref) const {
    return seen_[0].contains(ref) && !seen_[1].contains(ref);
}

// A draw is the same one if it leads to the same node, or else has the same place among as many.
EdgeId Lockstep::twin_of(EdgeId id) {
    const Edge& edge = system_.edges[id];
    const auto own_kind = [&](Loc at) {
        return std::ranges::count(system_.locations[at].edges(), edge.act,
                                  [&](EdgeId each) { return system_.edges[each].act; });
    };
    EdgeId found = none;
    context_.budget.spend(system_.locations[old.location()].edges().size());
    for (const EdgeId other : system_.locations[old.location()].edges()) {
        const Edge& twin = system_.edges[other];
        if (twin.act != edge.act || today(twin.subject) != edge.subject || !old.is_enabled(other)) {
            continue;
        }
        const bool leads_alike = today({Kind::node, twin.enters}).index == edge.enters;
        if (edge.act != Act::draw || (leads_alike && twin.arm == edge.arm)) {
            return other;
        }
        if ((leads_alike && edge.enters != none) ||
            (found == none && twin.arm == edge.arm && own_kind(twin.from) == own_kind(edge.from))) {
            found = other;
        }
    }
    return found;
}

// A way on for the old game that decides nothing which today's content could tell.
EdgeId Lockstep::idle_step() {
    const model::Model& model = *system_.sides[side_].model;
    for (const EdgeId id : system_.locations[old.location()].edges()) {
        const Edge& edge = system_.edges[id];
        if (edge.act == Act::advance ||
            (edge.act == Act::choose && today(edge.subject).index == none &&
             model.choices[edge.subject.index].effects.empty() && old.is_enabled(id))) {
            return id;
        }
    }
    return none;
}

// It prefers what is new, and puts off the end.
EdgeId Lockstep::pick(std::uint64_t luck, bool needs_twin) {
    EdgeId best = none;
    float least = 0;
    for (const EdgeId id : system_.locations[fresh.location()].edges()) {
        const Edge& edge = system_.edges[id];
        const float cost = jitter(luck, id) + (seen_[1].contains(edge.subject) ? 0.3F : 0) +
                           (edge.to == system_.today().ended ? 1.0F : 0);
        context_.budget.spend(10);
        if ((best == none || cost < least) && !edge.is_outside_help() && !edge.is_fault() &&
            fresh.is_enabled(id) && (!needs_twin || twin_of(id) != none)) {
            best = id;
            least = cost;
        }
    }
    return best;
}

bool Lockstep::step(std::optional<Move> wish, std::uint64_t luck) {
    const Location& before = system_.locations[old.location()];
    const Location& now = system_.locations[fresh.location()];
    if (old.location() == system_.sink || now.edges().empty()) {
        return false;
    }
    const bool is_together = is_at_same_node();
    const bool is_new_scene = now.node != none && !is_released({Kind::node, now.node});
    if (!is_together && !is_new_scene && before.is_in_conversation()) {
        const EdgeId first = before.first_edge;
        if (system_.edges[first].act == Act::advance || system_.edges[first].act == Act::draw) {
            take(old, {before.is_stop() ? first : old.any_silent_edge(0)});
            settle(old);
            return true;
        }
    }
    if (!is_together && !now.is_in_conversation()) {
        return false;
    }
    const bool is_granted =
        wish && fresh.is_enabled(wish->edge) && (!is_together || twin_of(wish->edge) != none);
    Move move = is_granted ? *wish : Move{pick(luck, is_together)};
    EdgeId twin = is_together && move.edge != none ? twin_of(move.edge) : none;
    // The stop itself is rewritten, as when a line has become a menu.
    if (is_together && move.edge == none && now.is_in_conversation()) {
        twin = idle_step();
        if (twin != none) {
            move = wish && fresh.is_enabled(wish->edge) ? *wish : Move{pick(luck, false)};
        }
    }
    if (move.edge == none) {
        return false;
    }
    if (is_together) {
        take(old, {twin, move.value});
        settle(old);
    }
    take(fresh, move);
    settle(fresh);
    return true;
}

} // namespace plotproof::proof
