#pragma once

#include "tools/check/walkthroughs.hpp"
#include "tools/text/catalogs.hpp"

namespace plotproof::tools {

/// Every group of rules that the settings provide for.
struct FullCheck {
    FullCheck(const Invocation& invocation, Project& project);

    std::vector<validation::Release> releases;
    std::optional<Catalogs> catalogs;
    /// Empty if the sources cannot be found.
    std::optional<std::vector<validation::UnlistedModule>> unlisted_modules;
    Walkthroughs walkthroughs;
    validation::Report report;
    bool passes = false;
    /// One line that says what was found, what was checked and what was not.
    std::string summary;

    /// The findings and the summary.
    std::string as_text(const Invocation& invocation, Project& project) const;
};

} // namespace plotproof::tools
