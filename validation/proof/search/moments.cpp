#include "validation/proof/search/moments.hpp"

namespace plotproof::proof {

Moments::Moments(const System& system, Budget& budget) : system_(system), budget_(budget) {
    while (system.cells.size() > std::size_t{page_size} << top_shift_) {
        top_shift_ += page_bits;
    }
    moments_.push_back({none, none, 0, system.start, build(top_shift_, 0)});
}

void Moments::copy_values(MomentId moment, std::vector<std::int32_t>& values) const {
    values.clear();
    copy_values(moments_[moment].root, top_shift_, values);
}

MomentId Moments::after(MomentId moment, Move move) {
    constexpr std::size_t most_pages = std::size_t{1} << 23U;
    constexpr std::size_t most_moments = std::size_t{1} << 24U;
    if (pages_.size() + system_.edges[move.edge].assignments.size() * (top_shift_ + 1) >
            most_pages ||
        moments_.size() == most_moments) {
        throw Undecided();
    }
    budget_.spend(2 + system_.edges[move.edge].assignments.size());
    std::int32_t root = moments_[moment].root;
    system_.apply(
        move.edge, move.value, [&](CellId cell) { return read(root, cell); },
        [&](CellId cell, Value value) {
            root = read(root, cell) != value ? write(root, top_shift_, cell, value) : root;
        });
    moments_.push_back({moment, move.edge, static_cast<std::int32_t>(move.value),
                        system_.destination(move.edge, spot(moment)), root});
    return static_cast<MomentId>(moments_.size() - 1);
}

MomentId Moments::after_all(MomentId moment, std::span<const Move> moves) {
    for (const Move move : moves) {
        moment = after(moment, move);
    }
    return moment;
}

MomentId Moments::moved_to(MomentId moment, SpotId spot) {
    moments_.push_back({moment, none, 0, spot, moments_[moment].root});
    return static_cast<MomentId>(moments_.size() - 1);
}

std::vector<Move> Moments::path(MomentId moment, MomentId from) const {
    std::vector<Move> moves;
    for (; moment != from; moment = moments_[moment].parent) {
        moves.push_back({moments_[moment].edge, moments_[moment].value});
    }
    return {moves.rbegin(), moves.rend()};
}

Moments::Trial::~Trial() {
    if (owner_ != nullptr) {
        owner_->moments_.resize(moments_);
        owner_->pages_.resize(pages_);
    }
}

std::int32_t Moments::write(std::int32_t root, unsigned shift, CellId cell, Value value) {
    Page copy = page(root);
    std::int32_t& entry = copy[(cell >> shift) % page_size];
    entry = shift == 0 ? static_cast<std::int32_t>(value)
                       : write(entry, shift - page_bits, cell, value);
    pages_.push_back(copy);
    return static_cast<std::int32_t>(pages_.size() - 1);
}

std::int32_t Moments::build(unsigned shift, std::size_t first_cell) {
    Page built{};
    for (std::size_t i = 0, cell = first_cell; i < page_size && cell < system_.cells.size();
         ++i, cell += std::size_t{1} << shift) {
        built[i] = shift == 0 ? static_cast<std::int32_t>(system_.cells[cell].initial)
                              : build(shift - page_bits, cell);
    }
    pages_.push_back(built);
    return static_cast<std::int32_t>(pages_.size() - 1);
}

void Moments::copy_values(std::int32_t root, unsigned shift,
                          std::vector<std::int32_t>& values) const {
    if (shift == 0) {
        values.insert(values.end(), page(root).begin(), page(root).end());
        return;
    }
    for (std::size_t i = 0; i < page_size && values.size() < system_.cells.size(); ++i) {
        copy_values(page(root)[i], shift - page_bits, values);
    }
}

} // namespace plotproof::proof
