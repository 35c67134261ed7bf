// The edges by which a save of one release goes on in a later one.
#pragma once

#include "validation/proof/trusted/lowering/story_lowerer.hpp"

namespace plotproof::proof {

/// Which updates get an edge.
enum class Routes : unsigned char {
    /// From each release to each later one.
    all,
    /// The same, but for those that do just what two others do in a row. Play reaches the same
    /// states, and there are about as many edges for each release however many there are.
    chained,
    /// Only those that lead to today's content.
    direct,
};

class Updates {
public:
    /// One lowerer for each side.
    Updates(std::span<StoryLowerer> lowerers, Routes routes);

    /// The side must be laid, and the later ones not yet.
    void lay_from(Index side);

private:
    /// What the loader does, apart from moving a save's position.
    struct Loading {
        FormulaId is_accepted;
        std::vector<Assignment> conversion;
        /// Those that are pending, and have effects.
        std::vector<Index> migrations;
        /// Tested last: a value that only the old release's range admits.
        FormulaId is_refused;

        bool operator==(const Loading&) const = default;
    };

    const save::Upgrade& upgrade(Index side, Index later) const;
    std::optional<save::LandedPosition> land(Index side, Index later,
                                             std::span<const Index> callers, Index node) const;
    bool leads_by_next(Index side, Index later) const;
    void lay(Index side, Index later);

    std::span<StoryLowerer> lowerers_;
    Routes routes_;
    /// By old and later side. There is none where no save loads.
    std::map<std::pair<Index, Index>, Loading> loadings_;
};

} // namespace plotproof::proof
