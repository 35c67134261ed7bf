// The part of Inquiry that sums up which nodes, choices and arms play never comes to.
#include "engine/canonical/notation.hpp"
#include "engine/support/strings.hpp"
#include "validation/proof/inquiry.hpp"

namespace plotproof::proof {

void Inquiry::tally() {
    entries_.assign(model_.nodes.size(), {});
    const auto is_way = [&](const Edge& edge) {
        return edge.act >= Edge::Act::choose && edge.act <= Edge::Act::draw &&
               !system_.spots[edge.from].is_old;
    };
    for (EdgeId id = 0; id < system_.edges.size(); ++id) {
        const Edge& edge = system_.edges[id];
        if (edge.from == none) {
            continue;
        }
        const bool is_seen = bench_.explorer.first_taken(id) != none;
        const bool is_open = !bench_.is_dead(id) && bench_.topology.order[edge.from] != none;
        if (const Spot& to = system_.spots[edge.to]; to.is_entry && !to.is_old) {
            entries_[to.node] = {entries_[to.node].may || is_open,
                                 entries_[to.node].surely || is_seen};
        }
        if (is_way(edge) && !is_seen) {
            unseen_ways_[{edge.subject, edge.arm}].push_back(id);
        }
    }
    for (EdgeId id = 0; id < system_.edges.size(); ++id) {
        if (const Edge& edge = system_.edges[id];
            edge.from != none && is_way(edge) && bench_.explorer.first_taken(id) != none) {
            unseen_ways_.erase({edge.subject, edge.arm});
        }
    }
    if (const Spot& start = system_.spots[system_.start]; start.is_entry && !start.is_old) {
        entries_[start.node] = {true, true};
    }
}

bool Inquiry::may_take(model::Ref subject, Index arm) const {
    const auto unseen = unseen_ways_.find({subject, arm});
    if (unseen == unseen_ways_.end()) {
        // Either it was seen, or no edge leads to its node and it was never lowered.
        const Index node =
            subject.kind == Kind::node ? subject.index : model_.choices[subject.index].node;
        return node == none || entries_[node].may;
    }
    return std::ranges::any_of(unseen->second, [&](EdgeId edge) {
        return !bench_.is_dead(edge) && bench_.topology.order[system_.edges[edge].from] != none;
    });
}

bool Inquiry::can_take(model::Ref subject, Index arm) {
    std::vector<Target> targets;
    for (EdgeId id = 0; id < system_.edges.size(); ++id) {
        const Edge& edge = system_.edges[id];
        if (edge.subject == subject && edge.arm == arm && edge.act >= Edge::Act::choose &&
            edge.act <= Edge::Act::draw && !system_.spots[edge.from].is_old) {
            targets.push_back({edge.from, Formulas::truth, id});
        }
    }
    bool is_taken = false;
    attempt([&] { is_taken = reach(bench_, targets).has_value(); });
    return is_taken;
}

std::vector<UnusedWay> Inquiry::unused_ways() {
    allowance_ = [this] { return budget_.remaining() / 16; };
    const SpotId arrival = system_.today().arrival;
    const bool is_sandbox_reached =
        system_.start == arrival ||
        std::ranges::any_of(bench_.topology.incoming.successors(arrival),
                            [&](EdgeId edge) { return bench_.explorer.first_taken(edge) != none; });
    std::vector<UnusedWay> unused;
    for (const auto& [way, edges] : unseen_ways_) {
        const auto [subject, arm] = way;
        const Index node =
            subject.kind == Kind::node ? subject.index : model_.choices[subject.index].node;
        if (may_take(subject, arm) ||
            !(node == none ? is_sandbox_reached : entries_[node].surely)) {
            continue;
        }
        const auto* branch = subject.kind == Kind::node
                                 ? std::get_if<model::Branch>(&model_.nodes[node].exit)
                                 : nullptr;
        const model::Condition always;
        const model::Condition& when = branch != nullptr ? branch->arms[arm].when
                                       : subject.kind == Kind::choice
                                           ? model_.choices[subject.index].when
                                           : always;
        std::string cause =
            concat('`', notation(model_, when), "` never holds when it is its turn");
        const std::vector<EdgeId>& instances = edges;
        attempt([&] { cause = why_never(when, instances); });
        unused.push_back({subject, arm, std::move(cause)});
    }
    return unused;
}

// Drops each part of the guard that is not needed to make it impossible.
std::string Inquiry::why_never(const model::Condition& when, std::span<const EdgeId> edges) {
    const auto can_hold = [&](const model::Condition& condition) {
        std::vector<Target> targets;
        for (const EdgeId edge : edges) {
            targets.push_back({system_.edges[edge].from, lowered_.words.formula(condition)});
        }
        return reach(bench_, targets).has_value();
    };
    if (!can_hold({})) {
        return "play never gets past what comes before it";
    }
    if (can_hold(when)) {
        return system_.edges[edges.front()].act == Edge::Act::take_arm
                   ? "an earlier arm holds whenever it does"
                   : "an earlier automatic interaction runs whenever it could";
    }
    model::Condition core = when;
    for (std::size_t part = core.operands.size();
         core.test == model::Condition::Test::all && part-- > 0 && core.operands.size() > 1;) {
        model::Condition rest = core;
        rest.operands.erase(rest.operands.begin() + static_cast<std::ptrdiff_t>(part));
        core = can_hold(rest) ? core : rest;
    }
    const bool is_several = core.test == model::Condition::Test::all && core.operands.size() > 1;
    const bool is_one_of_all =
        core.test == model::Condition::Test::all && core.operands.size() == 1;
    return concat('`', notation(model_, is_one_of_all ? core.operands.front() : core),
                  is_several ? "` never hold together there" : "` never holds there");
}

} // namespace plotproof::proof
