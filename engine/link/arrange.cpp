#include "engine/link/steps.hpp"

#include <algorithm>
#include <numeric>

namespace plotproof::model {
namespace {

/// Moves table[order[i]] to position i, in place: a copy of the nodes would double the memory.
template <class T> void permute(std::vector<T>& table, std::vector<Index> order) {
    for (Index first = 0; first < table.size(); ++first) {
        if (order[first] == first) {
            continue;
        }
        T held = std::move(table[first]);
        Index at = first;
        while (order[at] != first) {
            table[at] = std::move(table[order[at]]);
            at = std::exchange(order[at], at);
        }
        table[at] = std::move(held);
        order[at] = at;
    }
}

/// Returns the new position of each old one.
std::vector<Index> sort_and_index(Model& model, Kind kind) {
    return with_table(model, kind, [&](auto& table) {
        std::vector<std::string_view> ids(table.size());
        std::transform(table.begin(), table.end(), ids.begin(),
                       [](const Named& named) { return named.id; });
        std::vector<Index> order(ids.size());
        if (kind == Kind::period || kind == Kind::weekday) {
            std::iota(order.begin(), order.end(), Index{0});
        } else {
            order = bytewise_order(ids);
        }
        std::vector<Index> moved_to(order.size());
        std::vector<std::string_view> sorted(order.size());
        for (Index position = 0; position < order.size(); ++position) {
            moved_to[order[position]] = position;
            sorted[position] = ids[order[position]];
        }
        permute(table, std::move(order));
        model.indexes[static_cast<std::size_t>(kind)] = NameIndex(std::move(sorted));
        return moved_to;
    });
}

} // namespace

void arrange(Model& model) {
    std::array<std::vector<Index>, std::size(tabled_kinds)> moves;
    const auto moved = [&](Kind kind) -> auto& { return moves[static_cast<std::size_t>(kind)]; };
    for (const Kind kind : tabled_kinds) {
        moved(kind) = sort_and_index(model, kind);
    }
    // In the draft's order, which is each menu's authored order.
    for (const Index index : moved(Kind::choice)) {
        Choice& choice = model.choices[index];
        if (choice.node == none) {
            model.interactions.push_back(index);
        } else {
            choice.node = moved(Kind::node)[choice.node];
            std::get<Menu>(model.nodes[choice.node].exit).choices.push_back(index);
        }
    }
    std::sort(model.interactions.begin(), model.interactions.end());
    std::copy_if(model.interactions.begin(), model.interactions.end(),
                 std::back_inserter(model.automatic_interactions),
                 [&](Index index) { return model.choices[index].automatic; });
    for (Index index = 0; index < model.choices.size(); ++index) {
        if (model.choices[index].cooldown > 0) {
            model.cooling.push_back(index);
        }
    }
    for (Index index = 0; index < model.stages.size(); ++index) {
        Stage& stage = model.stages[index];
        stage.quest = moved(Kind::quest)[stage.quest];
        model.quests[stage.quest].stages.push_back(index);
    }
    for (Migration& migration : model.migrations) {
        std::sort(migration.ids.begin(), migration.ids.end());
    }
}

} // namespace plotproof::model
