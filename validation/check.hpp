#pragma once

#include "validation/policy.hpp"

#include <functional>

namespace plotproof::validation {

struct CheckRequest {
    /// Here alone, it may have the defects listed next.
    std::shared_ptr<const LinkedStory> story;
    std::span<const Defect> defects = {};
    Severities severities = {};
    /// Oldest first; empty when releases are not to be checked.
    std::optional<std::span<const Release>> releases = {};
    /// Null when text is not to be checked.
    const TextReview* text = nullptr;
    /// Empty when the sources were not looked through.
    std::optional<std::span<const UnlistedModule>> unlisted_modules = {};
    std::span<const BrokenWalkthrough> broken_walkthroughs = {};
    std::span<const MissingAsset> missing_assets = {};
    /// Empty when there is to be no proof.
    std::optional<std::uint64_t> proof_budget = {};
    /// For these, see proof::Request.
    std::vector<std::vector<proof::Action>> walkthroughs = {};
    std::optional<std::string> proof_evidence = {};
    std::function<void(std::string_view, double)> progress = {};
    std::function<void(std::string_view)> proof_log = {};
    proof::Tuning tuning = {};
    /// Turns a compiler's file name into the one to print, before findings are sorted by it.
    std::function<const char*(const char*)> locate = {};
};

struct Report {
    /// By file, line, rule, subject and message.
    Findings findings;
    std::vector<Group> checked;
    std::size_t allowed = 0;
    /// Empty if it was skipped.
    std::optional<proof::Proof> proof;

    std::size_t count(Severity severity) const;
    bool has_checked(Group group) const;
};

Report check(const CheckRequest& request);

} // namespace plotproof::validation
