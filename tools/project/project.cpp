#include "tools/project/project.hpp"

#include "engine/link/link.hpp"
#include "engine/support/strings.hpp"
#include "tools/output/text_report.hpp"
#include "tools/sources/helper_calls.hpp"

#include <plotproof/authoring.hpp>

#include <ostream>

namespace plotproof::tools {

namespace fs = std::filesystem;

namespace {

/// Above the working folder, or else above the gate's sources.
std::optional<fs::path> root_of(const Invocation& invocation) {
    std::optional<fs::path> root = find_root(invocation.console.working_folder);
    if (invocation.story == nullptr) {
        return root;
    }
    const auto look_above = [&](const char* compiler_path) {
        if (const auto file =
                root ? std::nullopt : find_source(invocation.console.program, compiler_path)) {
            root = find_root(file->parent_path());
        }
    };
    look_above(invocation.story->id.file);
    // The story's own file may be generated, in a build folder elsewhere.
    for (const authoring::Module* module : invocation.story->modules) {
        if (module != nullptr) {
            look_above(module->id.file);
        }
    }
    return root;
}

} // namespace

Project::Project(const Invocation& invocation)
    : invocation_(invocation),
      settings_(load_settings(root_of(invocation), invocation.console.working_folder)),
      sources_(settings_.root, invocation.console.program, invocation.console.working_folder) {
    invocation.log.detail(concat("the root is ", settings_.root.string()));
    const fs::path program = invocation.console.working_folder / invocation.console.program;
    if (const auto own = settings_.has_file || invocation.story == nullptr
                             ? std::nullopt
                             : find_root(program.parent_path())) {
        invocation.log.warn(concat("the settings in ", own->string(),
                                   " are not read from here; give --directory to use them"));
    }
}

std::string Project::input_path(const std::string& given) const {
    const fs::path from_root = settings_.root / given;
    return !fs::exists(output_path(given)) && exists(from_root) ? from_root.string()
                                                                : output_path(given);
}

std::string Project::output_path(const std::string& given) const {
    return (invocation_.console.working_folder / given).string();
}

std::string Project::shown_path(const std::string& path) const {
    const fs::path relative = fs::path(path).lexically_normal().lexically_relative(settings_.root);
    return relative.empty() || *relative.begin() == ".." ? path : relative.generic_string();
}

const model::Model& Project::model() {
    link();
    return story_->model();
}

bool Project::has_defects() {
    link();
    return !defects_.empty();
}

const std::shared_ptr<const LinkedStory>& Project::story() {
    if (has_defects()) {
        invocation_.console.err << findings_as_text(check(check_request()).findings, sources_, {});
        throw Refusal("the content has structure errors; mend them first");
    }
    return story_;
}

validation::CheckRequest Project::check_request() {
    link();
    return {.story = story_,
            .defects = defects_,
            .severities = settings_.severities,
            .locate = [this](const char* file) { return sources_.locate(file); }};
}

void Project::link() {
    if (story_) {
        return;
    }
    model::Draft draft = model::draft_of(*invocation_.story);
    move_to_helper_calls(draft, sources_);
    model::Linked linked = model::link(std::move(draft));
    invocation_.log.detail(concat("linked ", counted(linked.model.nodes.size(), "node"), " with ",
                                  counted(linked.defects.size(), "defect")));
    defects_ = std::move(linked.defects);
    story_ = std::make_shared<const LinkedStory>(std::move(linked.model));
}

} // namespace plotproof::tools
