#include "tools/check/walkthroughs.hpp"

#include "engine/support/strings.hpp"
#include "tools/project/walk_file.hpp"

namespace plotproof::tools {
namespace {

namespace fs = std::filesystem;

void note(std::span<const Event> events, std::vector<proof::Action>& actions) {
    using Verb = proof::Action::Verb;
    for (const Event& happened : events) {
        if (std::holds_alternative<event::Advanced>(happened)) {
            actions.push_back({Verb::advance});
        } else if (const auto* chose = std::get_if<event::Chose>(&happened)) {
            actions.push_back({Verb::choose, std::string(chose->choice.str())});
        } else if (const auto* answered = std::get_if<event::Answered>(&happened)) {
            actions.push_back({Verb::answer, {}, answered->value});
        } else if (const auto* wrote = std::get_if<event::HostWrote>(&happened)) {
            actions.push_back({Verb::write_host, std::string(wrote->variable.str()), wrote->value});
        } else if (const auto* drawn = std::get_if<event::ArmDrawn>(&happened)) {
            actions.push_back({Verb::draw, std::string(drawn->node.str()), {}, drawn->arm});
        }
    }
}

} // namespace

Walkthroughs follow_walkthroughs(Project& project) {
    const std::string name = project.settings().walkthroughs.value_or("");
    const fs::path folder = project.settings().root / name;
    if (!is_directory(folder)) {
        throw Failure(
            concat(name, ": there is no such folder, which plotproof.ini names for walkthroughs"));
    }
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (!entry.is_directory() && !entry.path().filename().string().starts_with('.') &&
            ascii_lowercase(entry.path().extension().string()) == ".txt") {
            files.push_back(entry.path());
        }
    }
    std::ranges::sort(files);
    Walkthroughs walkthroughs{files.size(), {}, {}};
    for (const fs::path& file : files) {
        std::vector<proof::Action> actions;
        const Walk walked =
            follow_file(project, file, Ending::must_not_be_stuck,
                        [&](std::span<const Event> events) { note(events, actions); });
        if (walked.failure) {
            walkthroughs.broken.push_back(
                {file.lexically_relative(folder).replace_extension().generic_string(),
                 project.shown_path(file.string()), static_cast<int>(walked.failure->step.line),
                 describe(*walked.failure)});
        }
        if (walked.is_new_game) {
            walkthroughs.played.push_back(std::move(actions));
        }
    }
    return walkthroughs;
}

} // namespace plotproof::tools
