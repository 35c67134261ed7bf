#pragma once

#include "fingerprints/manifest.hpp"
#include "validation/proof/proof.hpp"
#include "validation/text/review.hpp"

namespace plotproof::validation {

struct Release {
    std::string name;
    Manifest manifest;
};

/// A module that the sources define, and that no story lists.
struct UnlistedModule {
    /// The C++ name, which also stands for an ID that is not a plain literal.
    std::string name;
    std::string id;
    std::string file;
    int line;
};

/// A file of the `walkthroughs` folder, at the first step that does not hold.
struct BrokenWalkthrough {
    /// Its path in that folder, without the ending.
    std::string id;
    std::string file;
    int line;
    std::string problem;
};

/// A cue whose file is not there.
struct MissingAsset {
    /// The node or choice.
    model::Ref holder;
    std::string cue;
    /// From the project's root.
    std::string path;
    /// The file that was probably meant, if there is one.
    std::string nearest;
    bool differs_in_case = false;
};

/// Everything that rules may look at. A group's rules run only when its part is present.
struct Evidence {
    const model::Model& model;
    std::span<const Defect> defects;
    /// Oldest first.
    std::span<const Release> releases = {};
    const proof::Proof* proof = nullptr;
    /// How much the settings make the rule of such a fault count.
    std::function<proof::Weight(proof::Fault::Type)> weigh_old_save = {};
    const TextReview* text = nullptr;
    std::span<const UnlistedModule> unlisted_modules = {};
    std::span<const BrokenWalkthrough> broken_walkthroughs = {};
    std::span<const MissingAsset> missing_assets = {};
    /// Allowances that silenced nothing. Known once every other rule has run.
    std::vector<const model::Allowance*> idle_allowances = {};
};

} // namespace plotproof::validation
