#pragma once

#include "engine/link/linked_story.hpp"
#include "tools/cli/command.hpp"
#include "tools/project/settings.hpp"
#include "tools/sources/sources.hpp"
#include "validation/check.hpp"

namespace plotproof::tools {

/// What commands work on: the settings, the sources and the gate's content.
class Project {
public:
    explicit Project(const Invocation& invocation);

    const Settings& settings() const { return settings_; }
    Sources& sources() { return sources_; }

    /// A file named on the command line: from the working folder, or else from the root.
    std::string input_path(const std::string& given) const;
    std::string output_path(const std::string& given) const;
    /// As it is printed: from the root.
    std::string shown_path(const std::string& path) const;

    /// The value; or a Failure that names the file from the root.
    template <class T> T or_fail_on_file(Result<T, ReadError> result) const {
        if (!result) {
            ReadError error = result.error();
            error.file = shown_path(error.file);
            throw Failure(describe(error));
        }
        return std::move(*result);
    }

    /// The content, even with defects.
    const model::Model& model();
    bool has_defects();
    /// The content, which must be free of defects; otherwise they are printed.
    const std::shared_ptr<const LinkedStory>& story();
    /// A request to check the structure; callers add the other groups.
    validation::CheckRequest check_request();

private:
    void link();

    const Invocation& invocation_;
    Settings settings_;
    Sources sources_;
    std::shared_ptr<const LinkedStory> story_;
    std::vector<Defect> defects_;
};

} // namespace plotproof::tools
