// What migrations make of an old ID. The linker, the save loader and the release rules all ask
// here.
#pragma once

#include "engine/model/model.hpp"

namespace plotproof::model {

struct IdFate {
    enum class End : unsigned char {
        /// The same thing goes by `id`, which may be the ID asked about.
        kept,
        /// The node is cut; a save that stands on it enters `id`.
        redirected,
        dropped,
        circular,
    };
    End end;
    std::string_view id;
};

/// The `ids` of some migrations, applied in ID order. Within one migration the order of entries
/// has no meaning: a chain is followed to its end.
class IdHistory {
public:
    /// `migrations` are ascending positions in the model's table.
    IdHistory(const Model& model, std::span<const Index> migrations);
    static IdHistory of_all(const Model& model);

    /// Migrations before position `from` are left out.
    IdFate follow(Kind kind, std::string_view id, Index from = 0) const;

private:
    struct Entry {
        const IdChange* change;
        Index migration;
    };

    std::vector<Entry> entries_;
};

/// The definitions that a migration leads an old ID to.
std::vector<Index> migration_targets(const Model& model, Kind kind, bool redirects_only = false);

} // namespace plotproof::model
