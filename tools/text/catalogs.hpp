#pragma once

#include "tools/project/project.hpp"
#include "validation/text/review.hpp"

namespace plotproof::tools {

/// The project's `text` folder. Everything here throws Failure.
class Catalogs {
public:
    explicit Catalogs(const Project& project);

    const validation::TextFolder& folder() const { return folder_; }
    const std::string& source_locale() const { return folder_.source_locale; }
    /// The source locale, and then the others that have a catalog.
    std::vector<std::string> locales() const;
    /// Where its catalog is, or would be.
    std::string path_of(const std::string& locale) const;
    std::string template_path() const { return path_ + "/template.pot"; }
    /// Empty if there is no such file.
    text::Catalog load(const std::string& locale) const;

    TextFingerprints fingerprints() const;

private:
    const Project& project_;
    std::string path_;
    validation::TextFolder folder_;
};

/// Empty if the settings name no `text` folder.
std::optional<TextFingerprints> text_fingerprints(const Project& project);
std::string locale_named(const std::string& given);

} // namespace plotproof::tools
