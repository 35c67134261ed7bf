#pragma once

#include "engine/save/upgrade.hpp"
#include "fingerprints/field_changes.hpp"

namespace plotproof::validation {

/// False if something that every old save holds has no place today.
bool can_any_save_load(const model::Model& old, const model::Model& now);

/// What became of each definition of an old release: where migrations land it and, where they do
/// not, which new definition is probably the same thing renamed.
class Succession {
public:
    Succession(const model::Model& old, const model::Model& now);

    const model::Model& old() const { return old_; }
    const model::Model& now() const { return now_; }
    const save::Upgrade& upgrade() const { return upgrade_; }
    /// All migrations of each side.
    const model::IdHistory& old_history() const { return old_history_; }
    const model::IdHistory& new_history() const { return new_history_; }

    save::Landing landing(model::Ref old) const { return table(old.kind).landings[old.index]; }
    /// For a definition whose ID is unknown today: its likely new self, or none.
    model::Index guess(model::Ref old) const { return table(old.kind).guesses[old.index]; }
    /// Where it lands, or else the guess.
    model::Index successor(model::Ref old) const;
    /// Those that migrations state. A guess is no more than advice.
    Renames renames() const;

private:
    struct Table {
        std::vector<save::Landing> landings;
        std::vector<model::Index> guesses;
        /// By today's index: whether an old definition lands there or is guessed to.
        std::vector<bool> is_taken;
    };

    Table& table(Kind kind) { return tables_[static_cast<std::size_t>(kind)]; }
    const Table& table(Kind kind) const { return tables_[static_cast<std::size_t>(kind)]; }
    bool is_lost(model::Ref old) const;
    void propose(model::Ref old, model::Index now);
    void follow_matches();
    void align(model::Ref old, model::Index now);
    bool does_alike(const model::Choice& old, const model::Choice& now) const;
    void match_by_shape(Kind kind);
    void match_leftovers(Kind kind);
    std::string shape(const model::Model& model, model::Ref ref) const;

    const model::Model& old_;
    const model::Model& now_;
    save::Upgrade upgrade_;
    model::IdHistory old_history_;
    model::IdHistory new_history_;
    std::array<Table, std::size(model::tabled_kinds)> tables_;
    std::vector<model::Ref> to_align_;
};

} // namespace plotproof::validation
