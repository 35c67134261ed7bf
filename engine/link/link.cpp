#include "engine/link/link.hpp"

#include "engine/link/steps.hpp"

namespace plotproof::model {

Linked link(Draft draft) {
    const bool has_start = draft.start != none;
    Linked linked{{}, std::move(draft.defects)};
    const std::vector<std::string_view> references = std::move(draft.references);
    const std::vector<Draft::ConstantUse> constant_uses = std::move(draft.constant_uses);
    static_cast<Definitions&>(linked.model) = std::move(draft);

    arrange(linked.model);
    check_ids(linked);
    resolve(linked, references);
    check_constants(linked, constant_uses);
    check_values(linked);
    check_flow(linked, has_start);
    check_migrations(linked);
    return linked;
}

} // namespace plotproof::model
