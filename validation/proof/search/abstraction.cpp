// How cells are encoded, and tested.
#include "validation/proof/search/abstraction.hpp"

#include <bit>

namespace plotproof::proof {

Abstraction::Abstraction(Workbench& bench, const Focus& focus) : bench_(bench) {
    // Cells that much of the story reads come first, always in the same order. The others follow as
    // they were revealed, which keeps those that depend on each other close.
    std::vector<CellId> cells(focus.cells().begin(), focus.cells().end());
    std::ranges::stable_sort(cells, {},
                             [&](CellId cell) { return bench.is_rare(cell) ? none : cell; });
    bench.budget.spend(10 + 10 * cells.size());
    for (const CellId cell : cells) {
        const Cell& described = bench.system.cells[cell];
        const Interval span = focus.span(described, cell);
        const auto bits =
            static_cast<int>(std::bit_width(static_cast<std::uint64_t>(span.size() - 1)));
        const auto position = static_cast<Index>(slots_.size());
        slots_.push_back({cell, described.domain, span, static_cast<int>(owners_.size()), bits});
        positions_[cell] = position;
        owners_.insert(owners_.end(), static_cast<std::size_t>(bits), position);
        first_written_.emplace(bench.topology.first_written[cell], position);
    }
    std::ranges::stable_sort(cells, std::greater(),
                             [&](CellId cell) { return slot_of(cell).bits; });
    bench.suspects = std::move(cells);
    if (owners_.size() > static_cast<std::size_t>(bench.diagrams.bits())) {
        throw Undecided();
    }
    for (const Slot& slot : slots_) {
        bdd variables = bddtrue;
        for (int weight = 0; weight < slot.bits; ++weight) {
            variables &= variable(slot, weight, Tense::now);
        }
        slot_variables_.push_back(variables);
    }
}

Guess Abstraction::test(const Formula& within) {
    Slot slot = slot_of(within.cell);
    Interval range = within.range;
    if (within.other == none) {
        return {values(slot, range, Mode::may), values(slot, range, Mode::must)};
    }
    Slot other = slot_of(within.other);
    if (other.span.size() > slot.span.size()) {
        std::swap(slot, other);
        range = range.times(within.sign);
    }
    Guess guess{bddfalse, bddfalse};
    for (Value code = other.span.low; code <= other.span.high; ++code) {
        const Interval added = other.values_of(code).times(within.sign);
        const bdd is_code = codes(other, Interval::just(code), Tense::now);
        guess.may |=
            is_code & values(slot, {range.low - added.high, range.high - added.low}, Mode::may);
        guess.must |=
            is_code & values(slot, {range.low - added.low, range.high - added.high}, Mode::must);
        bench_.diagrams.charge(guess.may);
    }
    return guess;
}

bdd Abstraction::knowing_initial_values(SpotId spot, bdd set) const {
    for (auto entry = first_written_.upper_bound(bench_.topology.depth[spot]);
         entry != first_written_.end() && set.id() > 1; ++entry) {
        const Slot& slot = slots_[entry->second];
        set = bdd_restrict(set, cube(slot, bench_.system.cells[slot.cell].initial));
    }
    return set;
}

bdd Abstraction::variables_of(std::span<const CellId> cells) const {
    bdd variables = bddtrue;
    for (const CellId cell : cells) {
        variables &= slot_variables_[positions_.at(cell)];
    }
    return variables;
}

void Abstraction::add_thresholds(const bdd& set, CellId cell,
                                 const std::function<Value(CellId)>& read,
                                 std::vector<Value>& values) const {
    if (!positions_.contains(cell)) {
        return;
    }
    bdd others = bddtrue;
    for (auto slot = slots_.rbegin(); slot != slots_.rend(); ++slot) {
        others &= slot->cell != cell ? cube(*slot, read(slot->cell)) : bddtrue;
    }
    const Slot slot = slot_of(cell);
    std::vector<std::pair<Interval, bdd>> parts;
    split(bdd_restrict(set, others), slot, slot.bits - 1, slot.span.low, parts);
    for (const auto& part : parts) {
        values.insert(values.end(), {part.first.clamp(0), part.first.low, part.first.high});
    }
}

FormulaId Abstraction::formula_of(const bdd& set) {
    if (is_empty(set) || is_full(set)) {
        return is_full(set) ? Formulas::truth : Formulas::falsity;
    }
    if (const auto known = formulas_.find(set.id()); known != formulas_.end()) {
        return known->second.second;
    }
    const Slot& slot = slots_[owners_[static_cast<std::size_t>(bdd_var(set) / 2)]];
    std::vector<std::pair<Interval, bdd>> parts;
    split(set, slot, slot.bits - 1, slot.span.low, parts);
    bench_.budget.spend(20 * parts.size());
    Formulas& formulas = bench_.system.formulas;
    std::vector<FormulaId> cases;
    for (const auto& [part, rest] : parts) {
        if (!is_empty(rest)) {
            const FormulaId then = formula_of(rest);
            cases.push_back(formulas.all(
                {formulas.within(slot.cell,
                                 slot.values_of(part.low).hull(slot.values_of(part.high))),
                 then}));
        }
    }
    return formulas_.emplace(set.id(), std::pair(set, formulas.any(cases))).first->second.second;
}

Interval Abstraction::span(CellId cell) const {
    return positions_.contains(cell) ? slot_of(cell).span : bench_.system.cells[cell].domain;
}

// Lists what is left of the set for each run of the slot's codes, from `first` on.
void Abstraction::split(const bdd& set, const Slot& slot, int weight, Value first,
                        std::vector<std::pair<Interval, bdd>>& parts) const {
    if (first > slot.span.high) {
        return;
    }
    const int bit = set.id() > 1 ? bdd_var(set) / 2 : slot.first_bit + slot.bits;
    if (bit >= slot.first_bit + slot.bits) {
        const Value last =
            std::min(slot.span.high, first + (Value{1} << static_cast<unsigned>(weight + 1)) - 1);
        if (!parts.empty() && same(parts.back().second, set)) {
            parts.back().first.high = last;
        } else {
            parts.emplace_back(Interval{first, last}, set);
        }
        return;
    }
    bench_.budget.spend(1);
    const bool is_tested = bit == slot.first_bit + slot.bits - 1 - weight;
    split(is_tested ? bdd_low(set) : set, slot, weight - 1, first, parts);
    split(is_tested ? bdd_high(set) : set, slot, weight - 1,
          first + (Value{1} << static_cast<unsigned>(weight)), parts);
}

Abstraction::Slot Abstraction::slot_of(CellId cell) const {
    if (const auto found = positions_.find(cell); found != positions_.end()) {
        return slots_[found->second];
    }
    const Interval domain = bench_.system.cells[cell].domain;
    return {cell, domain, Interval::just(domain.low)};
}

bdd Abstraction::variable(const Slot& slot, int weight, Tense tense) {
    return bdd_ithvar(2 * (slot.first_bit + slot.bits - 1 - weight) +
                      (tense == Tense::earlier ? 1 : 0));
}

bdd Abstraction::at_least(const Slot& slot, Value code, Tense tense) {
    if (code > slot.span.high || code <= slot.span.low) {
        return code <= slot.span.low ? bddtrue : bddfalse;
    }
    const auto pattern = static_cast<std::uint64_t>(code - slot.span.low);
    bdd set = bddtrue;
    for (int weight = std::countr_zero(pattern); weight < slot.bits; ++weight) {
        const bdd bit = variable(slot, weight, tense);
        set = (pattern >> static_cast<unsigned>(weight) & 1U) != 0 ? bit & set : bit | set;
    }
    return set;
}

bdd Abstraction::codes(const Slot& slot, Interval range, Tense tense) {
    return at_least(slot, range.low, tense) - at_least(slot, range.high + 1, tense);
}

bdd Abstraction::cube(const Slot& slot, Value value) {
    const auto pattern = static_cast<std::uint64_t>(slot.span.clamp(value) - slot.span.low);
    bdd set = bddtrue;
    for (int weight = 0; weight < slot.bits; ++weight) {
        const bdd bit = variable(slot, weight, Tense::now);
        set = (pattern >> static_cast<unsigned>(weight) & 1U) != 0 ? set & bit : set - bit;
    }
    return set;
}

bdd Abstraction::values(const Slot& slot, Interval range, Mode mode) {
    range = range.meet(slot.domain);
    if (range.is_empty()) {
        return bddfalse;
    }
    Interval found{slot.span.clamp(range.low), slot.span.clamp(range.high)};
    if (mode == Mode::must) {
        const Interval touched = found;
        found.low += range.contains(slot.values_of(touched.low)) ? 0 : 1;
        found.high -= range.contains(slot.values_of(touched.high)) ? 0 : 1;
    }
    return codes(slot, found, Tense::now);
}

} // namespace plotproof::proof
