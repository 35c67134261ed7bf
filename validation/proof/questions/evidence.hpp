// What one run leaves for the next. Variables, locations and edges go by hashes of the IDs around
// them, so that most of it still fits after an edit. Nothing here is believed: traces are played
// again, and certificates are checked again.
#pragma once

#include "validation/proof/trusted/certificate.hpp"

namespace plotproof::proof {

struct Evidence {
    /// The lemmas that a way-out question has proved, in order, and its answer if it has one.
    struct WayOuts {
        /// Names the question.
        std::uint64_t key = 0;
        std::vector<Lemma> lemmas = {};
        std::vector<Escape> escapes = {};
        /// Steps of the traces after which play was lost.
        std::vector<Index> losses = {};
    };
    /// Only decisions. An edge that is gone is none.
    std::vector<Traces::Step> decisions;
    std::vector<Refutation> refutations;
    std::vector<WayOuts> way_outs;
};

std::uint64_t key_of(std::string_view name);

/// Lines of text. `name` tells the systems of one file apart.
std::string write_evidence(const System& system, std::string_view name, Evidence evidence);
/// Leaves out whatever is damaged or no longer fits.
Evidence read_evidence(const System& system, std::string_view name, std::string_view text);

} // namespace plotproof::proof
