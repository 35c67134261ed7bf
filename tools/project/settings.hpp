#pragma once

#include "validation/policy.hpp"
#include "validation/proof/proof.hpp"

#include <filesystem>

namespace plotproof::tools {

inline constexpr std::string_view usual_proof_cache = ".plotproof-cache/proof";

/// plotproof.ini. Folders are as written there: relative to `root`.
struct Settings {
    /// The file's folder, or the working folder when there is no file.
    std::filesystem::path root;
    bool has_file = false;
    std::optional<std::string> text = {};
    std::string source_locale = "en";
    std::optional<std::string> releases = {};
    std::optional<std::string> walkthroughs = {};
    /// A file. Empty if none is kept.
    std::optional<std::string> proof_cache = std::string(usual_proof_cache);
    std::uint64_t proof_budget = proof::default_budget;
    validation::TextLimits text_limits = {};
    validation::Severities severities = {};
    /// Each `*` of the path stands for what the same one of the cue does.
    struct AssetPattern {
        std::string cue;
        std::string path;
    };
    std::vector<AssetPattern> assets = {};
};

/// The nearest folder that has a plotproof.ini, from this one upward.
std::optional<std::filesystem::path> find_root(std::filesystem::path folder);

/// Reads the plotproof.ini in `root`; without a root, gives the defaults. Throws Failure.
Settings load_settings(const std::optional<std::filesystem::path>& root,
                       const std::filesystem::path& working_folder);

} // namespace plotproof::tools
