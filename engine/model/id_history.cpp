#include "engine/model/id_history.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace plotproof::model {
namespace {

constexpr auto order = [](const auto& entry) {
    return std::tuple(entry.change->kind, entry.change->old_id, entry.migration);
};

} // namespace

IdHistory::IdHistory(const Model& model, std::span<const Index> migrations) {
    for (const Index migration : migrations) {
        for (const IdChange& change : model.migrations[migration].ids) {
            entries_.push_back({&change, migration});
        }
    }
    std::stable_sort(entries_.begin(), entries_.end(),
                     [](const auto& a, const auto& b) { return order(a) < order(b); });
}

IdHistory IdHistory::of_all(const Model& model) {
    std::vector<Index> all(model.migrations.size());
    std::iota(all.begin(), all.end(), Index{0});
    return {model, all};
}

IdFate IdHistory::follow(Kind kind, std::string_view id, Index from) const {
    IdFate fate{IdFate::End::kept, id};
    for (std::size_t steps = 0; steps <= entries_.size(); ++steps) {
        const auto next =
            std::partition_point(entries_.begin(), entries_.end(), [&](const auto& entry) {
                return order(entry) < std::tuple(kind, fate.id, from);
            });
        if (next == entries_.end() || next->change->kind != kind ||
            next->change->old_id != fate.id) {
            return fate;
        }
        if (next->change->fate == IdChange::Fate::dropped) {
            return {IdFate::End::dropped, fate.id};
        }
        if (next->change->fate == IdChange::Fate::redirected) {
            fate.end = IdFate::End::redirected;
        }
        fate.id = next->change->new_id;
        from = next->migration;
    }
    return {IdFate::End::circular, fate.id};
}

std::vector<Index> migration_targets(const Model& model, Kind kind, bool redirects_only) {
    const auto history = IdHistory::of_all(model);
    std::vector<Index> targets;
    for (Index index = 0; index < model.migrations.size(); ++index) {
        for (const IdChange& change : model.migrations[index].ids) {
            if (change.kind != kind ||
                (redirects_only && change.fate != IdChange::Fate::redirected)) {
                continue;
            }
            const Index target = model.find(kind, history.follow(kind, change.old_id, index).id);
            if (target != none) {
                targets.push_back(target);
            }
        }
    }
    return targets;
}

} // namespace plotproof::model
