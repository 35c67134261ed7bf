// A story as the prover sees it: integer cells, and a graph of spots joined by guarded edges.
// Calls are unrolled, so a spot knows its call stack; faults are edges into a sink.
#pragma once

#include "engine/model/model.hpp"
#include "validation/proof/system/formulas.hpp"

#include <ranges>

namespace plotproof::proof {

using SpotId = Index;
using EdgeId = Index;

/// A variable, an item's count, a quest's stage, a history mark, the location, or a part of time.
struct Cell {
    /// As the author would name it.
    std::string name;
    Interval domain;
    Value initial;
    /// Covers every constant that the story compares it with, sets it to or adds to it.
    Interval tested = Interval::just(initial);
    Value largest_step = 0;
    /// Whether it is compared with another cell.
    bool is_relational = false;
    /// The location and the time are, however seldom they are written.
    bool is_everyday = false;
    /// For a text: value N stands for the Nth of these, from 1, and 0 for any other text.
    std::vector<std::string_view> texts = {};
};

struct Assignment {
    enum class Mode : unsigned char { set, add, wrap, input };
    CellId cell;
    Mode mode;
    /// The result is clamped to these, or wraps around in them; an input is any value in them.
    Interval bounds;
    /// The amount is (sign * source + offset) / divisor. There may be no source.
    Value offset = 0;
    CellId source = none;
    int sign = 1;
    Value divisor = 1;

    Value amount(Value source_value) const { return (sign * source_value + offset) / divisor; }
    Value result(Value before, Value by) const {
        if (mode == Mode::wrap) {
            return ((before + by) % bounds.size() + bounds.size()) % bounds.size();
        }
        return bounds.clamp(mode == Mode::add ? before + by : by);
    }
};

struct Edge {
    enum class Act : unsigned char {
        pass,
        // What a playthrough is made of.
        advance,
        choose,
        choose_automatically,
        take_arm,
        draw,
        answer,
        write_host,
        update,
        // Faults.
        dead_end,
        missing_item,
        underflow,
        overflow,
        negative_amount,
    };
    /// A host write has neither: it can be made at any stop.
    SpotId from = none;
    SpotId to = none;
    FormulaId guard = Formulas::truth;
    Act act = Act::pass;
    /// Enabled only when no other edge of its spot is.
    bool is_fallback = false;
    /// The choice, node, variable or migration that acts or faults, and which of a node's arms.
    model::Ref subject = {Kind::story, 0};
    Index arm = 0;
    std::vector<Assignment> assignments = {};

    bool is_fault() const { return act >= Act::dead_end; }
    /// It counts towards what can be reached, but is never a way out: it may never come.
    bool is_outside_help() const { return act == Act::write_host || act == Act::update; }
    bool takes_value() const { return act == Act::answer || act == Act::write_host; }
};

struct Spot {
    enum class Role : unsigned char { silent, arrival, sink, stop, sandbox, ended };
    Role role = Role::silent;
    /// Whether the first edge that holds is taken, rather than any.
    bool is_ordered = true;
    /// Whether it belongs to the recorded release that play began in.
    bool is_old = false;
    Index node = none;
    /// Whether coming here is entering the node.
    bool is_entry = false;
    EdgeId first_edge = 0;
    EdgeId end_edge = 0;

    bool is_stop() const { return role >= Role::stop; }
    bool is_junction() const { return role == Role::sandbox || role == Role::arrival; }
    auto edges() const { return std::views::iota(first_edge, end_edge); }
};

/// The spots and edges that belong to one release as a whole.
struct Side {
    /// Where conversations end, and automatic interactions are tried.
    SpotId arrival = none;
    SpotId sandbox = none;
    SpotId ended = none;
    std::vector<EdgeId> host_writes = {};
};

struct System {
    std::vector<Cell> cells;
    Formulas formulas;
    std::vector<Spot> spots;
    /// Grouped by the spot they leave.
    std::vector<Edge> edges;
    CellId day = none;
    SpotId start = none;
    /// Where faults lead that are reported as errors, and where the others do.
    SpotId error_sink = none;
    SpotId refusal_sink = none;
    /// Today's content and, if play begins in a recorded release, that one.
    std::vector<Side> sides;

    const Side& today() const { return sides.front(); }
    const Side& side_of(SpotId spot) const { return sides[spots[spot].is_old ? 1 : 0]; }

    std::span<const EdgeId> host_writes_at(SpotId spot) const {
        const bool is_open = spots[spot].is_stop() && spots[spot].role != Spot::Role::ended;
        return is_open ? std::span(side_of(spot).host_writes) : std::span<const EdgeId>();
    }
    SpotId destination(EdgeId edge, SpotId from) const {
        if (edges[edge].to != none) {
            return edges[edge].to;
        }
        return spots[from].role == Spot::Role::sandbox ? side_of(from).arrival : from;
    }

    /// Calls visit(rival) for each edge that must be disabled for this one to be taken.
    void for_each_rival(EdgeId id, auto visit) const {
        const Edge& edge = edges[id];
        if (edge.is_outside_help() || (!edge.is_fallback && !spots[edge.from].is_ordered)) {
            return;
        }
        for (EdgeId rival = spots[edge.from].first_edge; rival < id; ++rival) {
            if (!edges[rival].is_outside_help()) {
                visit(rival);
            }
        }
    }
    bool is_enabled(EdgeId edge, const auto& read) const {
        bool enabled = formulas.holds(edges[edge].guard, read);
        for_each_rival(edge, [&](EdgeId rival) {
            enabled = enabled && !formulas.holds(edges[rival].guard, read);
        });
        return enabled;
    }
    /// `given` is the value of an input or a host write.
    void apply(EdgeId edge, Value given, const auto& read, auto write) const {
        for (const Assignment& each : edges[edge].assignments) {
            const Value amount = each.mode == Assignment::Mode::input
                                     ? given
                                     : each.amount(each.source != none ? read(each.source) : 0);
            write(each.cell, each.result(read(each.cell), amount));
        }
    }
};

} // namespace plotproof::proof
