#include "engine/support/files.hpp"
#include "engine/support/numbers.hpp"
#include "engine/support/strings.hpp"
#include "tools/commands/commands.hpp"
#include "tools/player/player.hpp"
#include "tools/project/walk_file.hpp"

#include <plotproof/text.hpp>

namespace plotproof::tools {
namespace {

Game first_game(const Invocation& invocation, Project& project) {
    if (invocation.has("load") && invocation.has("from")) {
        throw Failure("give --load or --from, not both");
    }
    const auto seed = invocation.has("seed") ? parse_count(invocation.value("seed")) : 0;
    if (!seed) {
        throw Failure(
            concat("--seed is a whole number from 0, not '", invocation.value("seed"), "'"));
    }
    if (invocation.has("load")) {
        return load_game(project, invocation.value("load"));
    }
    if (invocation.has("from")) {
        Walk walked = walk_file(invocation, project, invocation.value("from"), Ending::any);
        if (!walked.game) {
            throw Refusal("the walkthrough cannot begin");
        }
        return std::move(*walked.game);
    }
    auto game = Game::start(LinkedStory::as_registry(project.story()), *seed);
    if (!game) {
        throw Refusal(game.error());
    }
    return std::move(*game);
}

std::optional<Translator> translator_for(const Invocation& invocation, const Project& project) {
    const Settings& settings = project.settings();
    if (!settings.text) {
        return invocation.has("locale")
                   ? throw Failure("--locale needs `text = FOLDER` in plotproof.ini")
                   : std::nullopt;
    }
    const std::string& locale =
        invocation.has("locale") ? invocation.value("locale") : settings.source_locale;
    return project.or_fail_on_file(Translator::load((settings.root / *settings.text).string(),
                                                    locale, settings.source_locale));
}

std::string recording_of(const Game& game) {
    Recorder recorder = game.recorder();
    const View view = game.view();
    const auto node = view.node();
    recorder.note({Step::Verb::expect, node                         ? concat("at ", node->str())
                                       : view.stop() == Stop::ended ? "ended"
                                                                    : "sandbox"});
    return write_walkthrough(recorder.steps());
}

Status run_play(const Invocation& invocation) {
    Project project(invocation);
    const std::optional<Translator> translator = translator_for(invocation, project);
    Game game = first_game(invocation, project);
    const Screen screen{{invocation.console.has_colour}, [&](KeyView key, const View& view) {
                            return translator ? translator->text(key, view) : key.str();
                        }};
    const bool is_flawless = play_from_input(game, screen, invocation, project);
    if (invocation.has("save")) {
        or_fail(game.playthrough().save_file(project.output_path(invocation.value("save"))));
    }
    if (invocation.has("record")) {
        or_fail(replace_file(project.output_path(invocation.value("record")), recording_of(game)));
    }
    return is_flawless || invocation.console.is_interactive ? Status::passed : Status::failed;
}

} // namespace

Command play_command() {
    return {"play",
            "",
            "Play the story in the terminal.",
            {{"seed", "N", "seed the random draws (0)"},
             {"load", "SAVE", "go on from a save"},
             {"from", "FILE", "go on from the end of a walkthrough or witness"},
             {"save", "SAVE", "save when input ends"},
             {"locale", "LOCALE", "show this translation"},
             {"record", "FILE", "write what was played as a walkthrough"}},
            {{"play --record tour.txt", "play, and keep it for replay"},
             {"play --load slot.json --save slot.json", "go on with a saved game"}},
            run_play};
}

} // namespace plotproof::tools
