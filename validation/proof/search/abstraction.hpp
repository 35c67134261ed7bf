#pragma once

#include "validation/proof/search/focus.hpp"
#include "validation/proof/search/workbench.hpp"

#include <functional>

namespace plotproof::proof {

/// An abstract state stands for many real ones. Something `may` hold if it does in one of them,
/// and `must` hold if it does in all.
enum class Mode : unsigned char { may, must };

struct Guess {
    bdd may;
    bdd must;

    const bdd& in(Mode mode) const { return mode == Mode::may ? may : must; }
    bool is_exact() const { return same(may, must); }
};

/// Sets of states as diagrams over a focus's cells. A hidden cell has one code, for all its values.
class Abstraction {
public:
    Abstraction(Workbench& bench, const Focus& focus);

    Workbench& bench() const { return bench_; }

    Guess test(const Formula& within);
    /// The states from which the edge's assignments lead into the set. Guards are not considered.
    bdd before(EdgeId edge, const bdd& after, Mode mode);
    /// Puts in the initial values of cells that nothing can have written on the way to the spot.
    bdd knowing_initial_values(SpotId spot, bdd set) const;
    bdd variables_of(std::span<const CellId> cells) const;

    bool contains(const bdd& set, const auto& read) const {
        BDD node = set.id();
        const Slot* last = nullptr;
        std::uint64_t code = 0;
        while (node > 1) {
            const int bit = bdd_var(node) / 2;
            const Slot& slot = slots_[owners_[static_cast<std::size_t>(bit)]];
            if (std::exchange(last, &slot) != &slot) {
                code = static_cast<std::uint64_t>(slot.span.clamp(read(slot.cell)) - slot.span.low);
            }
            node = (code >> static_cast<unsigned>(slot.first_bit + slot.bits - 1 - bit) & 1U) != 0
                       ? bdd_high(node)
                       : bdd_low(node);
        }
        return node == 1;
    }
    /// Adds both ends of each run of the cell's values that the set treats alike, given the others.
    void add_thresholds(const bdd& set, CellId cell, const std::function<Value(CellId)>& read,
                        std::vector<Value>& values) const;
    /// Holds in exactly the real states that the set stands for.
    FormulaId formula_of(const bdd& set);
    /// The whole domain, for a hidden cell.
    Interval span(CellId cell) const;

private:
    /// A cell's bits, the most significant first. Codes past the span mean its last value.
    struct Slot {
        CellId cell;
        Interval domain;
        Interval span;
        int first_bit = 0;
        int bits = 0;

        Interval values_of(Value code) const {
            return {code == span.low ? domain.low : code, code == span.high ? domain.high : code};
        }
    };
    /// Variables of the state itself, or those for the value before an assignment.
    enum class Tense : unsigned char { now, earlier };
    struct Relation {
        bdd pairs;
        bool is_function = true;
    };

    Slot slot_of(CellId cell) const;
    static bdd variable(const Slot& slot, int weight, Tense tense);
    static bdd at_least(const Slot& slot, Value code, Tense tense);
    static bdd codes(const Slot& slot, Interval range, Tense tense);
    static bdd cube(const Slot& slot, Value value);
    static bdd values(const Slot& slot, Interval range, Mode mode);
    static bdd shifted(const Slot& slot, Value amount);
    const Relation& relation(const Slot& slot, const Assignment& assignment);
    void relate(const Slot& slot, const Assignment& assignment, Interval amounts, const bdd& given,
                Relation& relation);
    bdd before(const Assignment& assignment, const bdd& after, Mode mode);
    void split(const bdd& set, const Slot& slot, int weight, Value first,
               std::vector<std::pair<Interval, bdd>>& parts) const;

    Workbench& bench_;
    std::vector<Slot> slots_;
    std::unordered_map<CellId, Index> positions_;
    /// For each bit, its slot.
    std::vector<Index> owners_;
    std::vector<bdd> slot_variables_;
    /// Slots by the depth at which they are first written.
    std::multimap<Index, Index> first_written_;
    std::map<std::tuple<CellId, Assignment::Mode, Interval, Value, CellId, int, Value>, Relation>
        relations_;
    std::unordered_map<int, std::pair<bdd, FormulaId>> formulas_;
};

} // namespace plotproof::proof
