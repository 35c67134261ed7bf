#include "engine/save/upgrade.hpp"

namespace plotproof::save {
namespace {

using model::Index;
using model::none;

std::vector<Index> not_had(const model::Model& model, std::span<const std::string_view> had) {
    const NameIndex applied({had.begin(), had.end()});
    std::vector<Index> pending;
    for (Index index = 0; index < model.migrations.size(); ++index) {
        if (applied.find(model.migrations[index].id) == NameIndex::absent) {
            pending.push_back(index);
        }
    }
    return pending;
}

} // namespace

Upgrade::Upgrade(const model::Model& model, std::span<const std::string_view> had)
    : model_(model), pending_(not_had(model, had)), history_(model, pending_) {}

Landing Upgrade::land(Kind kind, std::string_view old_id) const {
    // The linker sees to it that no ID is both defined and retired.
    if (const Index same = model_.find(kind, old_id); same != none) {
        return {Landing::How::found, same};
    }
    const model::IdFate fate = follow(kind, old_id);
    if (fate.end == model::IdFate::End::dropped) {
        return {Landing::How::dropped};
    }
    const Index index = model_.find(kind, fate.id);
    if (index == none) {
        return {Landing::How::unknown};
    }
    return {fate.end == model::IdFate::End::redirected ? Landing::How::redirected
                                                       : Landing::How::found,
            index};
}

Result<LandedPosition, LostPosition>
Upgrade::land_position(std::span<const std::string_view> callers, std::string_view stop) const {
    using Why = LostPosition::Why;
    std::vector<Index> kept;
    for (std::size_t depth = 0;; ++depth) {
        const Landing landing = land(Kind::node, depth < callers.size() ? callers[depth] : stop);
        if (landing.index == none) {
            return LostPosition{landing.how == Landing::How::dropped ? Why::dropped : Why::unknown,
                                depth};
        }
        if (!landing.is_found() || depth == callers.size()) {
            return LandedPosition{std::move(kept), landing.index, !landing.is_found()};
        }
        if (!std::holds_alternative<model::Call>(model_.nodes[landing.index].exit)) {
            return LostPosition{Why::makes_no_call, depth};
        }
        kept.push_back(landing.index);
    }
}

} // namespace plotproof::save
