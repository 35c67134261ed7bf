#include "engine/play/session.hpp"

#include <algorithm>

namespace plotproof::play {

void ForcedDraws::assign(const Model& model, std::span<const ForcedDraw> draws) {
    pending_.clear();
    for (auto draw = draws.rbegin(); draw != draws.rend(); ++draw) {
        const Index node = model.find(Kind::node, draw->node);
        const auto* random =
            node != none ? std::get_if<model::Random>(&model.nodes[node].exit) : nullptr;
        if (random != nullptr && draw->arm < random->arms.size()) {
            pending_.emplace_back(node, draw->arm);
        }
    }
    std::stable_sort(pending_.begin(), pending_.end(),
                     [](const auto& a, const auto& b) { return a.first < b.first; });
}

std::size_t ForcedDraws::decide(Index node, std::size_t fair) {
    const auto after = std::partition_point(pending_.begin(), pending_.end(),
                                            [&](const auto& draw) { return draw.first <= node; });
    if (after == pending_.begin() || after[-1].first != node) {
        return fair;
    }
    const std::size_t arm = after[-1].second;
    pending_.erase(after - 1);
    return arm;
}

void Session::tell(std::size_t from) {
    for (const Entry& entry : std::span(journal).subspan(from)) {
        if (entry.what != Entry::What::cooldown) {
            events.push_back(event_of(model(), state, entry));
        }
    }
}

void Session::remember(const Mark& mark) {
    marks.push_back(mark);
    history = std::min(history + 1, history_limit);
    if (marks.size() / 2 <= history) {
        return;
    }
    marks.erase(marks.begin(), marks.end() - static_cast<std::ptrdiff_t>(history));
    const std::size_t forgotten = marks.empty() ? journal.size() : marks.front().journal_size;
    journal.erase(journal.begin(), journal.begin() + static_cast<std::ptrdiff_t>(forgotten));
    for (Mark& kept : marks) {
        kept.journal_size -= forgotten;
    }
}

void Session::return_to(const Mark& mark) {
    undo(state, journal, mark.journal_size);
    static_cast<Bearings&>(state) = mark.bearings;
}

} // namespace plotproof::play
