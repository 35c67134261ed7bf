// The part of Inquiry that decides, for each edge, whether play can take it.
#include "engine/support/strings.hpp"
#include "validation/proof/inquiry.hpp"

namespace plotproof::proof {

using Act = Edge::Act;

void Inquiry::explore() {
    constexpr std::size_t least_patience = 200;
    const auto patience = [&](const Side& side) {
        return least_patience + std::size_t{2} * system_.spots[side.sandbox].edges().size();
    };
    bench_.explorer.walk(Moments::first, patience(system_.sides.back()));
    // A story that only branches is soon played again, and each time leaves other moments to start
    // from.
    constexpr int replays = 5;
    for (int replay = 0; replay < replays && system_.spots[system_.today().sandbox].edges().empty();
         ++replay) {
        bench_.explorer.walk(Moments::first, system_.spots.size());
    }
    // Today's content is known from the earliest and the latest save that the stroll made.
    std::vector<MomentId> updates;
    for (EdgeId edge = 0; edge < system_.edges.size(); ++edge) {
        if (system_.edges[edge].act == Act::update && bench_.explorer.first_taken(edge) != none) {
            updates.push_back(bench_.explorer.first_taken(edge));
        }
    }
    if (!updates.empty()) {
        bench_.explorer.walk(std::ranges::min(updates), patience(system_.today()));
        bench_.explorer.walk(std::ranges::max(updates), least_patience);
    }
}

void Inquiry::decide_edges() {
    for (const SpotId spot : bench_.topology.in_order) {
        for (const EdgeId id : system_.spots[spot].edges()) {
            const Edge& edge = system_.edges[id];
            const auto overflow = Overflow::of(system_, id);
            if (!bench_.may_be_reached(spot)) {
                bench_.kill(id);
                undecided_edges_.erase(id);
            }
            const bool is_seen = bench_.explorer.first_taken(id) != none;
            const bool is_unreported = edge.is_fault() && !system_.spots[spot].is_old &&
                                       is_wanted(type_of(edge.act), edge.subject);
            // Knowing which of a release's other edges are dead would cost more than it saves.
            const bool is_asked =
                is_unreported || (!is_seen && (!content_.released ||
                                               (edge.is_fault() && !system_.spots[spot].is_old)));
            if (bench_.is_dead(id) || !is_asked || (overflow && overflow->is_far(system_))) {
                continue;
            }
            if (is_as_hard_as_its_way_in(id)) {
                undecided_edges_.try_emplace(id);
                continue;
            }
            note_edge(id, attempt([&] { decide_edge(id); }));
        }
    }
}

// The only way on from a spot whose own entrances are all still open.
bool Inquiry::is_as_hard_as_its_way_in(EdgeId id) const {
    const SpotId spot = system_.edges[id].from;
    return spot != system_.start && !system_.edges[id].is_fault() &&
           system_.spots[spot].edges().size() == 1 &&
           std::ranges::all_of(bench_.topology.incoming.successors(spot), [&](EdgeId entrance) {
               return bench_.is_dead(entrance) || (undecided_edges_.contains(entrance) &&
                                                   bench_.explorer.first_taken(entrance) == none);
           });
}

void Inquiry::decide_edge(EdgeId id) {
    constexpr std::size_t patience = 12;
    const Edge& edge = system_.edges[id];
    const Target target{edge.from, Formulas::truth, id};
    const MomentId seen = bench_.explorer.first_taken(id);
    const std::optional<Arrival> arrival =
        seen != none ? Arrival{bench_.moments.parent(seen), target} : reach(bench_, {target});
    if (!arrival) {
        bench_.kill(id);
        return;
    }
    const MomentId after = bench_.explorer.take(arrival->moment, {id, arrival->value});
    if (!edge.is_fault()) {
        bench_.explorer.walk(after, patience);
    } else if (is_wanted(type_of(edge.act), edge.subject)) {
        report_fault(id, *arrival);
    }
}

void Inquiry::note_edge(EdgeId edge, bool is_decided) {
    if (is_decided) {
        undecided_edges_.erase(edge);
    } else if (std::vector<CellId>& suspects = undecided_edges_[edge]; !bench_.suspects.empty()) {
        suspects = bench_.suspects;
    }
}

// Once a loop is known to grow a counter without end, any addition to it can overflow. Only the
// loops are reported, and the other questions leave the far limit aside.
void Inquiry::decide_far_overflows() {
    for (const bool may_widen : {false, true}) {
        for (EdgeId edge = 0; edge < system_.edges.size(); ++edge) {
            const auto overflow = Overflow::of(system_, edge);
            if (!overflow || !overflow->is_far(system_) || bench_.is_dead(edge) ||
                settled_overflows_.contains(edge)) {
                continue;
            }
            const bool is_excused =
                system_.spots[system_.edges[edge].from].is_old ||
                (may_widen && pumped_.contains({overflow->cell, overflow->direction}));
            if (is_excused || bench_.topology.order[system_.edges[edge].from] == none) {
                bench_.kill(edge);
            }
            note_edge(edge, bench_.is_dead(edge) ||
                                attempt([&] { decide_overflow(*overflow, may_widen); }));
        }
    }
}

void Inquiry::decide_overflow(const Overflow& overflow, bool may_widen) {
    const Edge& edge = system_.edges[overflow.fault];
    std::optional<Pump> pump;
    const auto is_pumped = [&](MomentId moment) {
        // The way here may have been long. The same loop often runs from the first chance on.
        const Target addition{edge.from, Formulas::truth, overflow.addition};
        pump = find_pump(bench_, overflow, moment);
        if (pump) {
            pump =
                find_pump(bench_, overflow, shortened({moment, addition}).moment).value_or(*pump);
        }
        if (!pump && !may_widen) {
            throw Undecided();
        }
        return pump.has_value();
    };
    const auto arrival = reach(bench_, {{edge.from, Formulas::truth, overflow.fault}},
                               {.accepts_near_miss = is_pumped});
    if (arrival && is_wanted(type_of(edge.act), edge.subject)) {
        pump ? report_pump(overflow, *pump) : report_fault(overflow.fault, *arrival);
    }
    if (pump) {
        pumped_.emplace(overflow.cell, overflow.direction);
    }
    if (pump || !arrival) {
        bench_.kill(overflow.fault);
    }
    settled_overflows_.insert(overflow.fault);
}

void Inquiry::report_fault(EdgeId id, const Arrival& arrival) {
    const Edge& edge = system_.edges[id];
    Witness shown = witness(bench_.moments.after(shortened(arrival).moment, {id}));
    std::string problem = edge.subject.kind == Kind::story
                              ? "can leave the player in the sandbox with nothing to do"
                              : "can be reached with no choice available";
    // The engine's own words, which begin with the subject.
    if (const std::size_t at = shown.outcome.find(name(edge.subject));
        shown.is_refused && at != std::string::npos) {
        problem = shown.outcome.substr(at + name(edge.subject).size() + 1);
    }
    report({type_of(edge.act), edge.subject, std::move(problem), std::move(shown)});
}

void Inquiry::report_pump(const Overflow& overflow, const Pump& pump) {
    Moments& moments = bench_.moments;
    // The loop is shown from its first stop.
    MomentId start = pump.start;
    const auto is_stop = [&](MomentId moment) {
        return system_.spots[moments.spot(moment)].is_stop();
    };
    std::vector<Move> loop = pump.loop;
    for (std::size_t turned = 0; turned < loop.size() && !is_stop(start); ++turned) {
        start = moments.after(start, loop.front());
        std::ranges::rotate(loop, loop.begin() + 1);
    }
    std::optional<Witness> shown;
    if (is_stop(start)) {
        const MomentId end = moments.after_all(start, loop);
        shown = witness(end, Witness::Turn::loop, moments.path(start).size());
    }
    const Edge& edge = system_.edges[overflow.fault];
    report({type_of(edge.act), edge.subject,
            concat("can be repeated without end, and takes '", system_.cells[overflow.cell].name,
                   overflow.direction > 0 ? "' higher" : "' lower",
                   " each time, until it leaves its range"),
            std::move(shown)});
}

std::string Inquiry::question_about(EdgeId id) const {
    const Edge& edge = system_.edges[id];
    if (edge.is_fault()) {
        return is_wanted(type_of(edge.act), edge.subject)
                   ? concat(name(edge.subject), " can meet ", rule_name(type_of(edge.act)))
                   : "";
    }
    if (bench_.explorer.first_taken(id) != none) {
        return "";
    }
    if (edge.subject.kind != Kind::story) {
        return concat("play can take ",
                      edge.subject.kind == Kind::node ? concat("arm ", edge.arm + 1, " of ") : "",
                      name(edge.subject));
    }
    const Index node = system_.spots[edge.to].node;
    // No finding rests on a step between two effects; those after it have questions of their own.
    return node != none ? concat("play can enter ", name({Kind::node, node})) : "";
}

} // namespace plotproof::proof
