#include "validation/rules/usage.hpp"

namespace plotproof::validation {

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

} // namespace plotproof::validation
