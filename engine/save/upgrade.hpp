// Where an old save's IDs land in today's content. The loader, `breaks-saves` and the prover all
// ask here, so they cannot disagree.
#pragma once

#include "engine/model/id_history.hpp"

namespace plotproof::save {

struct Landing {
    enum class How : unsigned char { found, redirected, dropped, unknown };
    How how;
    /// For `found` and `redirected`.
    model::Index index = model::none;

    bool is_found() const { return how == How::found; }
};

/// Where a save's stop and callers land.
struct LandedPosition {
    std::vector<model::Index> callers;
    model::Index node;
    /// Whether the node is to be entered, in place of one that was cut.
    bool is_redirected;

    bool operator==(const LandedPosition&) const = default;
};

struct LostPosition {
    enum class Why : unsigned char { unknown, dropped, makes_no_call };
    Why why;
    /// Which caller, or their number for the stop.
    std::size_t depth;
};

class Upgrade {
public:
    /// `had` are the IDs of the migrations that the save has had.
    Upgrade(const model::Model& model, std::span<const std::string_view> had);

    /// The migrations still to apply, in order.
    std::span<const model::Index> pending() const { return pending_; }
    Landing land(Kind kind, std::string_view old_id) const;
    Result<LandedPosition, LostPosition> land_position(std::span<const std::string_view> callers,
                                                       std::string_view stop) const;
    model::IdFate follow(Kind kind, std::string_view old_id) const {
        return history_.follow(kind, old_id);
    }

private:
    const model::Model& model_;
    std::vector<model::Index> pending_;
    model::IdHistory history_;
};

} // namespace plotproof::save
