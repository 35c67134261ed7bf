#include "engine/canonical/notation.hpp"
#include "engine/model/references.hpp"
#include "engine/support/strings.hpp"
#include "validation/release/breakage.hpp"

#include <algorithm>

namespace plotproof::validation {
namespace {

using model::Index;

/// Rewrites old references as today's. Returns false if one of them is gone.
bool bring_up_to_date(auto& logic, const Succession& succession) {
    bool is_whole = true;
    visit_references(logic, [&](model::Use use, Index& ref) {
        ref = succession.successor({use.kind, ref});
        is_whole = is_whole && ref != model::none;
    });
    return is_whole;
}

std::optional<std::string> altered_ids(const Succession& succession, Index old_index, Index index) {
    using End = model::IdFate::End;
    const auto& before = succession.old().migrations[old_index].ids;
    const auto& after = succession.now().migrations[index].ids;
    const auto retired = [](const model::IdChange& change) {
        return std::pair(change.kind, change.old_id);
    };
    if (!std::ranges::equal(before, after, {}, retired, retired)) {
        return "now retires other IDs than it did";
    }
    for (const model::IdChange& change : before) {
        // An older save must come out the same, whether or not it passes through the release.
        model::IdFate stepwise =
            succession.old_history().follow(change.kind, change.old_id, old_index);
        if (stepwise.end != End::dropped) {
            const model::IdFate later = succession.upgrade().follow(change.kind, stepwise.id);
            stepwise = {later.end == End::kept ? stepwise.end : later.end, later.id};
        }
        const model::IdFate direct =
            succession.new_history().follow(change.kind, change.old_id, index);
        const bool is_still_lost = stepwise.end != End::dropped &&
                                   succession.now().find(change.kind, stepwise.id) == model::none;
        if (!is_still_lost && (direct.end != stepwise.end ||
                               (direct.end != End::dropped && direct.id != stepwise.id))) {
            return concat("now gives ", name_of(change.kind), " '", change.old_id,
                          "' another fate");
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<std::string> alteration(const Succession& succession, Index old_migration) {
    const Index index = succession.landing({Kind::migration, old_migration}).index;
    if (auto change = altered_ids(succession, old_migration, index)) {
        return change;
    }
    const model::Model& model = succession.now();
    const model::Migration& before = succession.old().migrations[old_migration];
    const model::Migration& after = model.migrations[index];
    model::Condition when = before.when;
    const bool can_keep_when = bring_up_to_date(when, succession);
    auto kept = after.effects.begin();
    for (const model::Effect& effect : before.effects) {
        model::Effects one = {effect};
        // An effect on something dropped goes with it, and so may one whose condition is gone.
        const bool can_keep = bring_up_to_date(one, succession);
        if (can_keep && kept != after.effects.end() &&
            notation(model, one.front()) == notation(model, *kept)) {
            ++kept;
        } else if (can_keep && can_keep_when) {
            return "now has other effects";
        }
    }
    if (kept != after.effects.end()) {
        return "now has other effects";
    }
    if (can_keep_when && !after.effects.empty() &&
        notation(model, when) != notation(model, after.when)) {
        return "now has another condition";
    }
    return std::nullopt;
}

} // namespace plotproof::validation
