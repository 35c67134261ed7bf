// The part of Abstraction that undoes assignments.
#include "validation/proof/search/abstraction.hpp"

namespace plotproof::proof {

using How = Assignment::Mode;

bdd Abstraction::before(EdgeId edge, const bdd& after, Mode mode) {
    const std::vector<Assignment>& assignments = bench_.system.edges[edge].assignments;
    bdd set = after;
    for (auto each = assignments.rbegin(); each != assignments.rend() && set.id() > 1; ++each) {
        set = before(*each, set, mode);
    }
    return set;
}

bdd Abstraction::before(const Assignment& assignment, const bdd& after, Mode mode) {
    const auto position = positions_.find(assignment.cell);
    if (position == positions_.end() || slots_[position->second].bits == 0) {
        return after;
    }
    const Slot& slot = slots_[position->second];
    const bdd& variables = slot_variables_[position->second];
    bench_.diagrams.charge(after);
    const Relation& related = relation(slot, assignment);
    if (assignment.mode == How::input) {
        // Whoever gives the value chooses it, so one that leads there is enough.
        return bdd_appex(after, related.pairs, bddop_and, variables);
    }
    if (assignment.mode == How::set && assignment.source == none) {
        return bdd_restrict(after, related.pairs);
    }
    const bdd earlier = mode == Mode::may || related.is_function
                            ? bdd_appex(after, related.pairs, bddop_and, variables)
                            : bdd_appall(related.pairs, after, bddop_imp, variables);
    return bdd_replace(earlier, bench_.diagrams.renaming(slot.first_bit, slot.bits));
}

const Abstraction::Relation& Abstraction::relation(const Slot& slot, const Assignment& assignment) {
    const std::tuple key(assignment.cell, assignment.mode, assignment.bounds, assignment.offset,
                         assignment.source, assignment.sign, assignment.divisor);
    if (const auto known = relations_.find(key); known != relations_.end()) {
        return known->second;
    }
    Relation built{bddfalse};
    if (assignment.mode == How::input) {
        built.pairs = values(slot, assignment.bounds, Mode::may);
    } else if (assignment.source == none && assignment.mode == How::set) {
        built.pairs = cube(slot, assignment.result(0, assignment.amount(0)));
    } else if (assignment.source == none) {
        relate(slot, assignment, Interval::just(assignment.amount(0)), bddtrue, built);
    } else {
        const Slot source = slot_of(assignment.source);
        for (Value code = source.span.low; code <= source.span.high; ++code) {
            const Interval given = source.values_of(code);
            relate(slot, assignment,
                   Interval::just(assignment.amount(given.low))
                       .hull(Interval::just(assignment.amount(given.high))),
                   codes(source, Interval::just(code),
                         source.cell == slot.cell ? Tense::earlier : Tense::now),
                   built);
        }
    }
    return relations_[key] = built;
}

// Adds the pairs of earlier and present codes for amounts in a range, where `given` holds.
void Abstraction::relate(const Slot& slot, const Assignment& assignment, Interval amounts,
                         const bdd& given, Relation& relation) {
    bdd pairs = bddfalse;
    const auto add = [&](Interval earlier) {
        const Interval values = slot.values_of(earlier.low).hull(slot.values_of(earlier.high));
        const Interval results{slot.span.clamp(assignment.result(values.low, amounts.low)),
                               slot.span.clamp(assignment.result(values.high, amounts.high))};
        bdd present = codes(slot, results, Tense::now);
        if (assignment.mode == How::wrap && values.size() + amounts.size() > 2) {
            const bool goes_round = values.size() + amounts.size() > assignment.bounds.size();
            present = goes_round || results.is_empty() ? bddtrue : present;
            relation.is_function = false;
        }
        relation.is_function = relation.is_function && results.size() == 1;
        pairs |= codes(slot, earlier, Tense::earlier) & present;
        bench_.diagrams.charge(pairs);
    };
    if (assignment.mode == How::set) {
        add(slot.span);
    } else if (assignment.mode == How::add && amounts.size() == 1 && slot.span.size() > 2) {
        // Between the codes that are clamped or stand for many values, addition is a shift.
        const Interval inner{slot.span.low + 1, slot.span.high - 1};
        const Interval unclamped =
            Interval{assignment.bounds.low + 1, assignment.bounds.high - 1}.meet(inner);
        const Interval moved{unclamped.low - amounts.low, unclamped.high - amounts.low};
        pairs = codes(slot, inner.meet(moved), Tense::earlier) & shifted(slot, amounts.low);
        for (const Interval edge :
             {Interval::just(slot.span.low), Interval::just(slot.span.high),
              inner.meet({inner.low, moved.low - 1}),
              inner.meet({std::max(moved.high + 1, moved.low), inner.high})}) {
            if (!edge.is_empty()) {
                add(edge);
            }
        }
    } else {
        for (Value code = slot.span.low; code <= slot.span.high; ++code) {
            add(Interval::just(code));
        }
    }
    relation.pairs |= given & pairs;
}

// The present code is the earlier one plus the amount, ignoring the last carry.
bdd Abstraction::shifted(const Slot& slot, Value amount) {
    std::array<bdd, 2> carrying = {bddtrue, bddfalse};
    for (int weight = 0; weight < slot.bits; ++weight) {
        const bdd earlier = variable(slot, weight, Tense::earlier);
        const bdd present = variable(slot, weight, Tense::now);
        std::array<bdd, 2> next = {bddfalse, bddfalse};
        for (unsigned inputs = 0; inputs < 4; ++inputs) {
            const std::uint64_t sum =
                inputs % 2 + inputs / 2 +
                (static_cast<std::uint64_t>(amount) >> static_cast<unsigned>(weight) & 1U);
            next[sum / 2] |= (inputs % 2 != 0 ? earlier : !earlier) &
                             (sum % 2 != 0 ? present : !present) & carrying[inputs / 2];
        }
        carrying = next;
    }
    return carrying[0] | carrying[1];
}

} // namespace plotproof::proof
