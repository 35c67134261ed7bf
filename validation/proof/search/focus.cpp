#include "validation/proof/search/focus.hpp"

namespace plotproof::proof {

bool Focus::reveal(CellId cell) {
    const bool is_new = widenings_.try_emplace(cell, 0).second;
    if (is_new) {
        cells_.push_back(cell);
    }
    return is_new;
}

bool Focus::reveal(std::span<const CellId> cells) {
    const std::size_t before = cells_.size();
    for (const CellId cell : cells) {
        reveal(cell);
    }
    return cells_.size() > before;
}

bool Focus::widen(const Cell& cell, CellId id) {
    constexpr unsigned most = 4;
    if (!is_visible(id) || widenings_[id] == most || span(cell, id) == cell.domain) {
        return false;
    }
    ++widenings_[id];
    return true;
}

bool Focus::is_costly(const System& system) const {
    constexpr Value large = 24;
    return std::ranges::count_if(cells_, [&](CellId cell) {
               return span(system.cells[cell], cell).size() > large;
           }) > 1;
}

Interval Focus::span(const Cell& cell, CellId id) const {
    constexpr Value small = 32;
    const unsigned widenings = widenings_.at(id);
    const Value margin =
        1 + (widenings == 0 ? cell.largest_step : (cell.largest_step + 2) << (3 * widenings));
    const Interval wanted = cell.domain.meet({cell.tested.low - margin, cell.tested.high + margin});
    return cell.domain.size() <= std::max(small, wanted.size() * 3 / 2) ? cell.domain : wanted;
}

} // namespace plotproof::proof
