#include "tools/player/player.hpp"

#include "engine/save/save_file.hpp"
#include "engine/support/files.hpp"
#include "engine/support/numbers.hpp"
#include "engine/support/strings.hpp"

#include <istream>
#include <ostream>

namespace plotproof::tools {
namespace {

constexpr std::string_view help = R"(Type a choice's number or ID, an answer, or:
  :undo              take back the last decision
  :state             show variables, items and quests
  :host ID VALUE     write a host variable
  :save FILE         save the game
  :load FILE         load a game
  :quit              stop playing
)";

class Player {
public:
    Player(Game& game, const Screen& screen, const Invocation& invocation, Project& project)
        : game_(game), screen_(screen), console_(invocation.console), log_(invocation.log),
          project_(project) {}

    bool run() {
        if (console_.is_interactive) {
            console_.out << screen_.style(Style::Ink::faint, "Type :help for commands.") << "\n\n";
        }
        begin();
        std::string line;
        // A person may want to undo after the end; a script has nothing more to say.
        while (!is_quitting_ && (console_.is_interactive || !is_finished())) {
            console_.out << (console_.is_interactive ? "> " : "") << std::flush;
            if (!std::getline(console_.in, line)) {
                break;
            }
            ++line_number_;
            report(obey(trimmed(without_bom(line))));
        }
        return is_flawless_;
    }

private:
    bool is_finished() const {
        return game_.view().stop() == Stop::ended && console_.in.peek() != ':';
    }

    void begin() {
        const auto show = [this](std::span<const Event> events) {
            console_.out << screen_.happenings(events) << screen_.line(game_.view());
        };
        show(game_.playthrough().events());
        game_.watch(show);
        go_on();
    }

    void go_on() {
        report(game_.pass_lines());
        console_.out << screen_.decision(game_.view());
    }

    void report(const Game::Problem& problem) {
        if (problem) {
            is_flawless_ = false;
            console_.out.flush();
            log_.error(console_.is_interactive || line_number_ == 0
                           ? *problem
                           : concat("input line ", line_number_, ": ", *problem));
        }
    }

    Game::Problem obey(std::string_view typed) {
        if (typed.starts_with(':')) {
            const auto [command, argument] = first_word(typed.substr(1));
            return obey_command(ascii_lowercase(command), std::string(argument));
        }
        const auto asked = game_.view().input();
        if (typed.empty() && !(asked && asked->value_type() == NarrativeValueType::text)) {
            return std::nullopt;
        }
        return then_go_on(asked ? game_.answer(typed) : choose(typed));
    }

    Game::Problem choose(std::string_view typed) {
        std::vector<Offer> offers = game_.view().choices();
        std::erase_if(offers, [](const Offer& offer) { return !offer.is_enabled; });
        const auto number = parse_count(typed);
        if (number && *number >= 1 && *number <= offers.size()) {
            return game_.choose(offers[*number - 1].choice.str());
        }
        Game::Problem problem = game_.choose(ascii_lowercase(typed));
        return problem && number && !offers.empty()
                   ? concat("choose a number from 1 to ", offers.size())
                   : problem;
    }

    Game::Problem obey_command(const std::string& command, const std::string& argument) {
        if (command == "undo") {
            Game::Problem problem = game_.undo();
            console_.out << (problem ? "" : screen_.line(game_.view()));
            return then_go_on(problem);
        }
        if (command == "host") {
            const auto [variable, value] = first_word(argument);
            return then_go_on(game_.write_host(variable, value));
        }
        if (command == "save" || command == "load") {
            return argument.empty() ? concat(':', command, " needs a file")
                                    : use_file(command, argument);
        }
        if (command == "state" || command == "help") {
            console_.out << (command == "help" ? std::string(help) : screen_.state(game_.view()));
            return std::nullopt;
        }
        is_quitting_ = command == "quit";
        return is_quitting_ ? Game::Problem()
                            : concat("there is no command :", command, "; :help lists them");
    }

    Game::Problem use_file(std::string_view command, const std::string& path) {
        try {
            if (command == "save") {
                or_fail(game_.playthrough().save_file(project_.output_path(path)));
                console_.out << "Saved.\n";
            } else {
                game_ = load_game(project_, path);
                begin();
            }
        } catch (const Failure& failure) {
            return failure.what();
        }
        return std::nullopt;
    }

    Game::Problem then_go_on(Game::Problem problem) {
        if (!problem) {
            go_on();
        }
        return problem;
    }

    Game& game_;
    const Screen& screen_;
    Console& console_;
    Log& log_;
    Project& project_;
    std::size_t line_number_ = 0;
    bool is_flawless_ = true;
    bool is_quitting_ = false;
};

} // namespace

bool play_from_input(Game& game, const Screen& screen, const Invocation& invocation,
                     Project& project) {
    const bool is_flawless = Player(game, screen, invocation, project).run();
    game.watch({});
    return is_flawless;
}

Game load_game(Project& project, const std::string& given_path) {
    const Registry registry = LinkedStory::as_registry(project.story());
    const auto load = [&](std::string text) { return Game::load(registry, std::move(text)); };
    return project.or_fail_on_file(
        parse_file(project.input_path(given_path), load, save::max_save_bytes));
}

} // namespace plotproof::tools
