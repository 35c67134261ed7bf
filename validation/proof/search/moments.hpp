#pragma once

#include "validation/proof/budget.hpp"
#include "validation/proof/system/system.hpp"

namespace plotproof::proof {

using MomentId = Index;

struct Move {
    EdgeId edge;
    /// For an input or a host write.
    Value value = 0;
};

/// States that play has really been in, each with the move that led there. They share what they
/// have in common, so a step costs the same however many cells there are.
class Moments {
public:
    static constexpr MomentId first = 0;

    Moments(const System& system, Budget& budget);

    SpotId spot(MomentId moment) const { return moments_[moment].spot; }
    MomentId parent(MomentId moment) const { return moments_[moment].parent; }
    /// A function from a cell to its value.
    auto reader(MomentId moment) const {
        return [this, root = moments_[moment].root](CellId cell) { return read(root, cell); };
    }
    /// All the values, and perhaps some padding.
    void copy_values(MomentId moment, std::vector<std::int32_t>& values) const;

    /// Takes the edge, enabled or not.
    MomentId after(MomentId moment, Move move);
    MomentId after_all(MomentId moment, std::span<const Move> moves);
    /// The same values at another spot. Such a moment is only for trying things out.
    MomentId moved_to(MomentId moment, SpotId spot);
    /// The moves from an earlier moment to this one.
    std::vector<Move> path(MomentId moment, MomentId from = first) const;

    /// Discards the moments made during its life, unless they are kept.
    class Trial {
    public:
        explicit Trial(Moments& moments)
            : owner_(&moments), moments_(moments.moments_.size()), pages_(moments.pages_.size()) {}
        Trial(const Trial&) = delete;
        Trial& operator=(const Trial&) = delete;
        ~Trial();
        void keep() { owner_ = nullptr; }

    private:
        Moments* owner_;
        std::size_t moments_;
        std::size_t pages_;
    };

private:
    static constexpr unsigned page_bits = 4;
    static constexpr unsigned page_size = 1U << page_bits;
    /// Values, or the numbers of the pages below.
    using Page = std::array<std::int32_t, page_size>;
    struct Moment {
        MomentId parent;
        EdgeId edge;
        std::int32_t value;
        SpotId spot;
        std::int32_t root;
    };

    const Page& page(std::int32_t number) const { return pages_[static_cast<std::size_t>(number)]; }
    Value read(std::int32_t root, CellId cell) const {
        for (unsigned shift = top_shift_; shift > 0; shift -= page_bits) {
            root = page(root)[(cell >> shift) % page_size];
        }
        return page(root)[cell % page_size];
    }
    std::int32_t write(std::int32_t root, unsigned shift, CellId cell, Value value);
    std::int32_t build(unsigned shift, std::size_t first_cell);
    void copy_values(std::int32_t root, unsigned shift, std::vector<std::int32_t>& values) const;

    const System& system_;
    Budget& budget_;
    unsigned top_shift_ = 0;
    std::vector<Page> pages_;
    std::vector<Moment> moments_;
};

} // namespace plotproof::proof
