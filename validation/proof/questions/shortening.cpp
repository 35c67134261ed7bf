#include "validation/proof/questions/shortening.hpp"

#include <bit>

namespace plotproof::proof {
namespace {

/// Plays on scratch, and notes the decisions that it takes.
struct Replay {
    const System& system;
    Cursor& scratch;
    Path taken = {};

    Cursor& cursor() const { return scratch; }
    void take(Move move) {
        scratch.take(move);
        if (is_decision(system, move.edge)) {
            taken.push_back(move);
        }
    }
};

/// The decisions that were needed, if those outside the gap lead to a wanted state.
std::optional<Path> play(Searches& searches, const Path& decisions, std::size_t gap,
                         std::size_t end_of_gap, const std::function<bool(Cursor&)>& is_wanted) {
    const Context& context = searches.context;
    Replay replay{context.system, searches.cursor};
    const auto is_done = [&] { return is_wanted(searches.cursor); };
    searches.cursor.load(Archive::start);
    for (std::size_t index = 0; index < decisions.size(); ++index) {
        if ((index < gap || index >= end_of_gap) &&
            !offer(context, replay, decisions[index], is_done) && is_done()) {
            return replay.taken;
        }
    }
    for (std::size_t steps = 0; !is_done(); ++steps) {
        const EdgeId edge = searches.cursor.forced();
        if (edge == none || steps > context.tuning.silent_run + context.system.locations.size()) {
            return std::nullopt;
        }
        replay.take({edge});
    }
    return replay.taken;
}

} // namespace

StateId shorten(Searches& searches, StateId state, const std::function<bool(Cursor&)>& is_wanted,
                Ticks allowance) {
    const System& system = searches.context.system;
    Budget& budget = searches.context.budget;
    Path best = searches.archive.path(state);
    const std::size_t length = best.size();
    std::erase_if(best, [&](Move move) { return !is_decision(system, move.edge); });
    // Where each piece of the way begins, and where the last ends.
    const auto cuts = [&](bool is_by_conversation) {
        std::vector<std::size_t> positions;
        for (std::size_t index = 0; index <= best.size(); ++index) {
            if (!is_by_conversation || index == best.size() ||
                system.locations[system.edges[best[index].edge].from].role ==
                    Location::Role::sandbox) {
                positions.push_back(index);
            }
        }
        return positions;
    };
    budget.aside(allowance, [&] {
        for (const bool is_by_conversation : {true, true, false}) {
            std::vector<std::size_t> pieces = cuts(is_by_conversation);
            for (std::size_t run = std::bit_floor(pieces.size()); run > 0;
                 run = run <= 4 ? run - 1 : run / 2) {
                for (std::size_t first = 0; first + 1 < pieces.size();) {
                    auto shorter =
                        play(searches, best, pieces[first],
                             pieces[std::min(first + run, pieces.size() - 1)], is_wanted);
                    if (shorter && shorter->size() < best.size()) {
                        best = std::move(*shorter);
                        pieces = cuts(is_by_conversation);
                    } else {
                        first += run <= 4 ? 1 : run;
                    }
                }
            }
        }
    });
    budget.aside(budget.remaining(), [&] {
        if (play(searches, best, 0, 0, is_wanted)) {
            const StateId found = searches.cursor.save();
            state = searches.archive.path(found).size() <= length ? found : state;
        }
    });
    return state;
}

} // namespace plotproof::proof
