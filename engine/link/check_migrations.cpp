#include "engine/link/steps.hpp"
#include "engine/model/id_history.hpp"
#include "engine/support/speller.hpp"

#include <map>
#include <set>

namespace plotproof::model {

void check_migrations(Linked& linked) {
    using Why = InvalidMigration::Why;
    const Model& model = linked.model;
    const IdHistory history = IdHistory::of_all(model);
    std::map<Kind, Speller> spellers;
    std::set<std::pair<Kind, std::string_view>> loose_ends;
    std::size_t changes = 0;
    for (const Migration& migration : model.migrations) {
        changes += migration.ids.size();
    }
    // Latest first, so that a broken chain is reported at its last link.
    for (Index index = model.count(Kind::migration); index-- > 0;) {
        const IdChange* previous = nullptr;
        for (const IdChange& change : model.migrations[index].ids) {
            InvalidMigration cause{Why::leads_nowhere, change.kind, std::string(change.old_id)};
            std::vector<Defect::Related> related;
            const bool is_repeat = previous != nullptr && previous->kind == change.kind &&
                                   previous->old_id == change.old_id;
            previous = &change;
            const IdFate fate = history.follow(change.kind, change.old_id, index);
            if (is_repeat) {
                cause.why = Why::changed_twice;
            } else if (const Index old = model.find(change.kind, change.old_id); old != none) {
                cause.why = Why::still_defined;
                related.push_back({model.named({change.kind, old}).place, "it is defined here"});
            } else if (fate.end == IdFate::End::dropped ||
                       model.find(change.kind, fate.id) != none ||
                       !loose_ends.emplace(change.kind, fate.id).second) {
                continue;
            } else {
                cause.end = fate.id;
                const Speller& speller =
                    spellers.try_emplace(change.kind, model.ids(change.kind), changes)
                        .first->second;
                for (const Index near : speller.nearest(fate.id)) {
                    cause.nearest.emplace_back(model.id(change.kind, near));
                }
            }
            linked.defects.push_back(
                {model.subject({Kind::migration, index}), std::move(cause), std::move(related)});
        }
    }
}

} // namespace plotproof::model
