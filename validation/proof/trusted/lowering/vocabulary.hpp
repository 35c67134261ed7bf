#pragma once

#include "engine/save/upgrade.hpp"
#include "validation/proof/trusted/lowering/divisions.hpp"

#include <deque>

namespace plotproof::proof {

/// Which state variable and value stands for what in one release's content.
class Vocabulary {
public:
    /// A later release, and what it makes of this one's IDs.
    struct Heir {
        const Vocabulary& words;
        save::Upgrade upgrade;
    };

    /// What a save carries into the nearest of the `later` releases shares its variable and code,
    /// so that an update has little to convert.
    Vocabulary(System& system, Divisions& divisions, const model::Model& model,
               const std::deque<Vocabulary>& later);

    const model::Model& model() const { return model_; }
    /// The nearest first.
    const std::vector<Heir>& heirs() const { return heirs_; }

    /// For a node or choice this is its history mark, and none if no release reads that.
    Var variable(Kind kind, Index index = 0) const {
        return variables_[static_cast<std::size_t>(kind)][index];
    }
    /// For each choice with a cooldown, the variable of its days left.
    const std::map<Index, Var>& cooldowns() const { return cooldowns_; }
    /// For a location or stage, where 0 is none, or for a period or weekday.
    Value code(Kind kind, Index index) const;
    /// Each variable that this release uses, with its value in a new game.
    const std::vector<std::pair<Var, Value>>& defaults() const { return defaults_; }

    Value text_code(std::string_view text) const;
    /// Throws Undecided if it can come near 64 bits.
    Term number(const model::Number& number) const;
    /// The values that an input or the host may give.
    Interval inputs(Index variable) const;
    FormulaId formula(const model::Condition& condition) const;
    FormulaId availability(Index choice) const;
    FormulaId has_outcome(Index quest, Outcome outcome) const;

private:
    /// The nearest heir that has the definition, and its index there.
    std::pair<const Vocabulary*, Index> successor(Kind kind, Index index) const;
    Var share(Var shared, Variable variable);
    Var add(Kind kind, Var shared, Variable variable);
    void add_cooldowns();
    Var inherited(Kind kind, Index index) const;
    void add_marks(Kind kind);
    void add_codes(Kind kind, Var var, std::span<const Index> members);
    Term sum(const model::Sum& parts) const;
    FormulaId comparison(const model::Condition& condition) const;
    std::optional<FormulaId> without_dividing(const model::Condition& condition,
                                              Interval range) const;

    System& system_;
    Divisions& divisions_;
    const model::Model& model_;
    std::vector<Heir> heirs_;
    std::array<std::vector<Var>, std::size(model::tabled_kinds)> variables_;
    std::map<Index, Var> cooldowns_;
    std::vector<Value> location_codes_;
    std::vector<Value> stage_codes_;
    std::vector<std::pair<Var, Value>> defaults_;
    std::vector<bool> is_shared_;
};

} // namespace plotproof::proof
