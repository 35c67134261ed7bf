#pragma once

#include "validation/proof/system/system.hpp"

#include <map>
#include <set>

namespace plotproof::proof {

/// What a search looks at. It starts small and grows until its question is decided; when nothing
/// is left out the search is exact. Each method says whether it changed anything.
class Focus {
public:
    /// Makes a hidden cell visible.
    bool reveal(CellId cell);
    bool reveal(std::span<const CellId> cells);
    /// Follows every writer of the cell, where until now it might have taken any value.
    bool track(CellId cell) { return tracked_.insert(cell).second; }
    /// Tells more of the cell's values apart.
    bool widen(const Cell& cell, CellId id);
    /// Follows every conversation, whatever it writes.
    bool take_whole() { return !std::exchange(is_whole_, true); }

    std::span<const CellId> cells() const { return cells_; }
    bool is_visible(CellId cell) const { return widenings_.contains(cell); }
    bool is_tracked(CellId cell) const { return is_whole_ || tracked_.contains(cell); }
    bool is_whole() const { return is_whole_; }
    /// Whether it has several large numbers, whose combinations a search may not get through.
    bool is_costly(const System& system) const;
    /// The values that are told apart. Each end also stands for all values beyond it.
    Interval span(const Cell& cell, CellId id) const;

private:
    std::vector<CellId> cells_;
    std::map<CellId, unsigned> widenings_;
    std::set<CellId> tracked_;
    bool is_whole_ = false;
};

} // namespace plotproof::proof
