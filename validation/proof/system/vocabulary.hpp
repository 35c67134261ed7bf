#pragma once

#include "engine/save/upgrade.hpp"
#include "validation/proof/system/system.hpp"

#include <functional>
#include <map>

namespace plotproof::proof {

/// The variable that the test compares with the day, or none.
Index compared_with_day(const model::Condition& test);

/// Which cell and value stands for what in one release's content.
class Vocabulary {
public:
    /// A step of loading a save: where `when` holds, the assignment is made. With no assignment
    /// the save is refused.
    struct Conversion {
        FormulaId when;
        std::optional<Assignment> assignment;
    };

    Vocabulary(System& system, const model::Model& model);
    /// For a recorded release. Whatever migrations carry over shares today's cell, even if the old
    /// story never reads it, so that an update has to convert only the rest.
    Vocabulary(System& system, const model::Model& old, const Vocabulary& today,
               const save::Upgrade& upgrade);

    const model::Model& model() const { return model_; }
    std::span<const Conversion> conversions() const { return conversions_; }

    /// For a node or choice this is its history mark, and none if nothing reads that.
    CellId cell(Kind kind, Index index = 0) const;

    /// For each variable that holds a date and is compared with the day: a cell for the day minus
    /// it.
    /// That stays small where the two themselves grow without end.
    const std::map<Index, CellId>& ages() const { return ages_; }
    /// A number's cell and constant part.
    std::pair<CellId, Value> number(model::Number number) const;
    /// For a location or stage; 0 is none.
    Value code(Kind kind, Index index) const {
        return index == none ? 0 : codes_[kind == Kind::stage ? 1 : 0][index];
    }
    Value text_code(CellId cell, std::string_view text) const;
    /// The values that an input or the host may give.
    Interval inputs(Index variable) const;

    FormulaId formula(const model::Condition& condition) const;
    FormulaId availability(Index choice) const;
    FormulaId has_outcome(Index quest, Outcome outcome) const;
    Assignment set(CellId cell, Value value) const;

private:
    Vocabulary(System& system, const model::Model& model, const Vocabulary* today,
               const save::Upgrade* upgrade);

    void merge_quest(Index quest, CellId merged);
    void add_values();
    void add_ages();
    void add_marks(Kind kind);
    void add_enumeration(Kind kind, CellId cell, std::span<const Index> members,
                         const std::function<bool(Index)>& fits, Value fallback);
    void add_cycle(Kind kind);
    CellId share_or_add(Kind kind, Index index, std::string name, Interval domain, Value initial);
    save::Landing land(Kind kind, Index index) const;
    FormulaId comparison(const model::Condition& condition) const;

    System& system_;
    const model::Model& model_;
    const Vocabulary* today_;
    const save::Upgrade* upgrade_;
    std::array<std::vector<CellId>, std::size(model::tabled_kinds)> cells_;
    std::array<std::vector<Value>, 2> codes_;

    std::map<Index, CellId> ages_;
    std::vector<bool> is_shared_;
    std::vector<Conversion> conversions_;
};

} // namespace plotproof::proof
