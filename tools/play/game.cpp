#include "tools/play/game.hpp"

#include "engine/play/session.hpp"
#include "engine/support/speller.hpp"
#include "engine/support/strings.hpp"

#include <algorithm>

namespace plotproof::tools {

Game::Game(Playthrough playthrough, Step origin, std::vector<ForcedDraw> draws)
    : playthrough_(std::move(playthrough)), draws_(std::move(draws)) {
    playthrough_.set_history_limit(SIZE_MAX);
    recorder_.note(std::move(origin));
    take_note();
}

Result<Game, std::string> Game::start(const Registry& registry, std::uint64_t seed,
                                      std::vector<ForcedDraw> draws) {
    auto playthrough = Playthrough::start(registry, seed, draws);
    if (!playthrough) {
        return "a new game cannot start: " + playthrough.error().message;
    }
    return Game(std::move(*playthrough), {Step::Verb::seed, concat(seed)}, std::move(draws));
}

Result<Game, ReadError> Game::load(const Registry& registry, std::string save,
                                   std::vector<ForcedDraw> draws) {
    // A recording holds the save itself, as its file may well be overwritten.
    std::string one_line(without_bom(save));
    std::erase_if(one_line, [](char c) { return c == '\n' || c == '\r'; });
    auto playthrough = Playthrough::load(registry, std::move(save), draws);
    if (!playthrough) {
        return playthrough.error();
    }
    return Game(std::move(*playthrough), {Step::Verb::load, one_line}, std::move(draws));
}

bool Game::has_interactions() const {
    return !play::Session::inside(playthrough_).model().interactions.empty();
}

Game::Problem Game::advance() {
    return carry_out([&] { return playthrough_.advance(); });
}

Game::Problem Game::pass_lines(std::string_view until) {
    const std::size_t limit = 10'000 + play::Session::inside(playthrough_).model().nodes.size();
    for (std::size_t lines = 0; view().stop() == Stop::line && view().node() != until; ++lines) {
        if (lines == limit) {
            return concat(lines, " lines have passed without a choice; they seem to loop");
        }
        if (Problem problem = advance()) {
            return problem;
        }
    }
    return std::nullopt;
}

Game::Problem Game::choose(std::string_view choice) {
    Problem problem = decide([&] { return playthrough_.choose(choice); });
    if (problem) {
        std::vector<std::string_view> offered;
        for (const Offer& offer : view().choices()) {
            offered.push_back(offer.choice.str());
        }
        *problem += std::ranges::find(offered, choice) == offered.end()
                        ? did_you_mean(choice, offered)
                        : "";
    }
    return problem;
}

Game::Problem Game::answer(std::string_view typed) {
    const auto asked = view().input();
    const auto value = parse_value(typed, asked ? asked->value_type() : NarrativeValueType::text);
    return value ? decide([&] { return playthrough_.answer(*value); }) : value.error();
}

Game::Problem Game::write_host(std::string_view variable, std::string_view typed) {
    const auto held = view().variable(variable);
    const auto value = parse_value(typed, held ? held->value_type() : NarrativeValueType::text);
    return value ? decide([&] { return playthrough_.write_host(variable, *value); })
                 : value.error();
}

Game::Problem Game::update(const Registry& registry, const std::string& release) {
    auto loaded = Playthrough::load(registry, playthrough_.save(), draws_);
    if (!loaded) {
        refusal_ = plotproof::Refusal::Cause::wrong_command;
        return loaded.error().message;
    }
    playthrough_ = std::move(*loaded);
    playthrough_.set_history_limit(SIZE_MAX);
    decisions_.clear();
    recorder_.note_here({Step::Verb::update, release});
    take_note();
    return std::nullopt;
}

Game::Problem Game::undo() {
    if (decisions_.empty()) {
        return "there is nothing to undo";
    }
    const Decision last = decisions_.back();
    if (const auto rolled = playthrough_.roll_back(playthrough_.history() - last.history);
        !rolled) {
        return rolled.error().message;
    }
    decisions_.pop_back();
    recorder_.return_to(last.recorded);
    return std::nullopt;
}

Game::Problem Game::carry_out(const std::function<Playthrough::Outcome()>& command) {
    playthrough_.force_draws(draws_);
    if (const Playthrough::Outcome outcome = command(); !outcome) {
        using Cause = plotproof::Refusal::Cause;
        const Cause cause = outcome.error().cause;
        if (cause == Cause::dead_end || cause == Cause::endless_loop ||
            cause == Cause::out_of_range || cause == Cause::missing_item) {
            refusal_ = cause;
        }
        return outcome.error().message;
    }
    take_note();
    return std::nullopt;
}

Game::Problem Game::decide(const std::function<Playthrough::Outcome()>& command) {
    const Decision decision{playthrough_.history(), recorder_.mark()};
    Problem problem = carry_out(command);
    if (playthrough_.history() > decision.history) {
        decisions_.push_back(decision);
    }
    return problem;
}

void Game::take_note() {
    for (const Event& happened : playthrough_.events()) {
        if (const auto* drawn = std::get_if<event::ArmDrawn>(&happened)) {
            const auto forced = std::ranges::find(draws_, drawn->node.str(), &ForcedDraw::node);
            if (forced != draws_.end() && forced->arm == drawn->arm) {
                draws_.erase(forced);
            }
        }
    }
    recorder_.note(playthrough_.events());
    if (watcher_) {
        watcher_(playthrough_.events());
    }
}

} // namespace plotproof::tools
