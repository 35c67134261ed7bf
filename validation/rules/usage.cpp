#include "validation/rules/usage.hpp"

#include "engine/model/id_history.hpp"

namespace plotproof::validation {

using model::Index;

std::vector<bool> possibly_meant(const Evidence& evidence, Kind kind) {
    std::vector<bool> meant(evidence.model.count(kind));
    const auto mark = [&](std::string_view id) { meant[evidence.model.find(kind, id)] = true; };
    for (const Defect& defect : evidence.defects) {
        const auto mark_nearest = [&](const auto* cause) {
            if (cause != nullptr && cause->kind == kind) {
                for (const std::string& id : cause->nearest) {
                    mark(id);
                }
            }
        };
        mark_nearest(std::get_if<UnknownReference>(&defect.cause));
        mark_nearest(std::get_if<InvalidMigration>(&defect.cause));
        const auto* misspelled = std::get_if<MisspelledId>(&defect.cause);
        if (defect.subject.kind == kind && ((misspelled != nullptr && misspelled->kind == kind) ||
                                            std::holds_alternative<DuplicateId>(defect.cause))) {
            mark(defect.subject.id);
        }
    }
    return meant;
}

std::vector<Index> migration_targets(const model::Model& model, Kind kind, bool redirects_only) {
    const auto history = model::IdHistory::of_all(model);
    std::vector<Index> targets;
    for (Index index = 0; index < model.migrations.size(); ++index) {
        for (const model::IdChange& change : model.migrations[index].ids) {
            if (change.kind != kind ||
                (redirects_only && change.fate != model::IdChange::Fate::redirected)) {
                continue;
            }
            const Index target = model.find(kind, history.follow(kind, change.old_id, index).id);
            if (target != model::none) {
                targets.push_back(target);
            }
        }
    }
    return targets;
}

} // namespace plotproof::validation
