#include "tools/project/walk_file.hpp"

#include "engine/support/files.hpp"
#include "engine/support/strings.hpp"
#include "tools/project/releases.hpp"
#include "tools/support/terminal.hpp"

#include <ostream>

namespace plotproof::tools {

Walk follow_file(Project& project, const std::filesystem::path& path, Ending ending,
                 std::function<void(std::span<const Event>)> watcher) {
    const Surroundings surroundings{
        LinkedStory::as_registry(project.story()),
        [&](const std::string& save) {
            return project.or_fail_on_file(read_file((path.parent_path() / save).string()));
        },
        [&](const std::string& name) {
            return LinkedStory::as_registry(load_version(project, name).story);
        },
        std::move(watcher)};
    return walk(project.or_fail_on_file(parse_file(path.string(), read_walkthrough)), surroundings,
                ending);
}

Walk walk_file(const Invocation& invocation, Project& project, const std::string& given_path,
               Ending ending) {
    const std::filesystem::path path = project.input_path(given_path);
    Walk result = follow_file(project, path, ending);
    if (const auto& failure = result.failure) {
        const Style style{invocation.console.has_colour};
        invocation.console.out << style(Style::Ink::bold, concat(project.shown_path(path.string()),
                                                                 ':', failure->step.line, ':'))
                               << ' ' << style(Style::Ink::red, "error:") << ' '
                               << printable(describe(*failure)) << '\n';
    }
    return result;
}

} // namespace plotproof::tools
