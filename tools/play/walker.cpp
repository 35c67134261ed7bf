#include "tools/play/walker.hpp"

#include "engine/play/session.hpp"
#include "engine/support/numbers.hpp"
#include "engine/support/strings.hpp"
#include "tools/play/expectation.hpp"

#include <algorithm>

namespace plotproof::tools {
namespace {

using Verb = Step::Verb;
using Steps = std::span<const Step>;

/// A `draw` stands after the step that causes it, but must be known before.
std::vector<ForcedDraw> take_draws(Steps& rest, std::vector<const Step*>& sources) {
    std::vector<ForcedDraw> draws;
    for (; !rest.empty() && rest.front().verb == Verb::draw; rest = rest.subspan(1)) {
        const auto [node, arm] = first_word(rest.front().argument);
        draws.push_back({std::string(node), parse_count(arm).value_or(1) - 1});
        sources.push_back(&rest.front());
    }
    return draws;
}

class Walker {
public:
    Walker(Game& game, const Surroundings& surroundings, std::vector<const Step*> draws)
        : game_(game), surroundings_(surroundings), draws_(std::move(draws)) {}

    std::optional<Walk::Failure> follow(Steps rest, const Step& first, Ending ending) {
        const Step* last = &first;
        while (!rest.empty()) {
            const Step& step = *(last = &rest.front());
            rest = rest.subspan(1);
            if (is_expecting_trouble(step)) {
                if (Game::Problem problem = unmet_trouble(step.argument)) {
                    return Walk::Failure{step, std::move(*problem)};
                }
                continue;
            }
            if (auto failure = passes_lines_first(step) ? pass_lines(step) : std::nullopt) {
                return failure;
            }
            for (ForcedDraw& draw : take_draws(rest, draws_)) {
                game_.force(std::move(draw));
            }
            game_.forget_refusal();
            if (Game::Problem problem = take(step);
                problem &&
                !(game_.refusal() && !rest.empty() && is_expecting_trouble(rest.front()))) {
                return Walk::Failure{step, std::move(*problem)};
            }
            is_held_ = step.verb == Verb::advance ||
                       (step.verb == Verb::expect && (is_held_ || !expected_node(step).empty()));
        }
        if (is_expecting_trouble(*last)) {
            return std::nullopt;
        }
        // A last draw may lie behind some lines.
        if (auto failure = game_.unused_draws().empty() ? std::nullopt : pass_lines(*last)) {
            return failure;
        }
        const Game::Problem stuck = ending == Ending::any ? std::nullopt : trouble_ahead();
        return stuck ? std::optional(Walk::Failure{*last, *stuck}) : std::nullopt;
    }

private:
    static bool is_expecting_trouble(const Step& step) {
        return step.verb == Verb::expect &&
               (step.argument == "refused" || step.argument == "dead-end");
    }

    static bool is_dead_end(const Game& game) {
        const View view = game.view();
        const auto offers = view.choices();
        const bool has_menu =
            view.stop() == Stop::menu || (view.stop() == Stop::sandbox && game.has_interactions());
        return game.refusal()
                   ? game.refusal() == plotproof::Refusal::Cause::dead_end
                   : has_menu && std::none_of(offers.begin(), offers.end(),
                                              [](const Offer& offer) { return offer.is_enabled; });
    }

    /// The step before, or else a line that follows it, must run into what is expected.
    Game::Problem unmet_trouble(std::string_view expected) {
        if (!game_.refusal()) {
            (void)game_.pass_lines();
        }
        const bool holds = expected == "refused" ? game_.refusal().has_value() : is_dead_end(game_);
        game_.forget_refusal();
        return holds ? std::nullopt
                     : std::optional("play is " + whereabouts(game_.view()) +
                                     (expected == "refused" ? ", and nothing was refused"
                                                            : ", which is no dead end"));
    }

    /// Looks past the last lines, and leaves the game where it is.
    Game::Problem trouble_ahead() const {
        auto ahead = Game::load(surroundings_.content, game_.playthrough().save());
        if (!ahead || &play::Session::inside(game_.playthrough()).model() !=
                          &LinkedStory::inside(surroundings_.content)->model()) {
            return std::nullopt;
        }
        const Game::Problem problem = ahead->pass_lines();
        if (is_dead_end(*ahead)) {
            return "it ends in a dead end " + whereabouts(ahead->view()) +
                   "; if that is meant, add `expect dead-end`";
        }
        return ahead->refusal() ? std::optional(concat("the lines after it are refused, as ",
                                                       problem.value_or(""),
                                                       "; if that is meant, add `expect refused`"))
                                : std::nullopt;
    }

    static std::string_view expected_node(const Step& step) {
        const auto [word, node] = first_word(step.argument);
        return word == "at" ? node : "";
    }

    bool passes_lines_first(const Step& step) const {
        if (step.verb != Verb::expect) {
            return step.verb == Verb::choose || step.verb == Verb::answer;
        }
        return expected_node(step).empty() && (!is_held_ || is_about_a_decision(step.argument));
    }

    std::optional<Walk::Failure> pass_lines(const Step& step) {
        if (Game::Problem problem = game_.pass_lines()) {
            return Walk::Failure{step, std::move(*problem)};
        }
        if (!game_.unused_draws().empty()) {
            for (auto draw = draws_.rbegin(); draw != draws_.rend(); ++draw) {
                if (first_word((*draw)->argument).first == game_.unused_draws().front().node) {
                    return Walk::Failure{**draw, "play came to no such draw"};
                }
            }
        }
        draws_.clear();
        return std::nullopt;
    }

    Game::Problem take(const Step& step) {
        const auto [word, rest] = first_word(step.argument);
        switch (step.verb) {
        case Verb::choose: return game_.choose(word);
        case Verb::answer: return game_.answer(step.argument);
        case Verb::host: return game_.write_host(word, rest);
        case Verb::update:
            return game_.update(word.empty() ? surroundings_.content
                                             : surroundings_.release(step.argument),
                                step.argument);
        case Verb::advance:
            for (std::uint64_t lines = parse_count(word).value_or(1); lines > 0; --lines) {
                if (Game::Problem problem = game_.advance()) {
                    return problem;
                }
            }
            return std::nullopt;
        default: break;
        }
        if (Game::Problem problem = word == "at" ? game_.pass_lines(rest) : std::nullopt) {
            return problem;
        }
        return unmet(step.argument, game_.playthrough());
    }

    Game& game_;
    const Surroundings& surroundings_;
    std::vector<const Step*> draws_;
    /// After `advance` or `expect at`, conditions are about the current line.
    bool is_held_ = false;
};

} // namespace

std::string describe(const Walk::Failure& failure) {
    constexpr std::size_t widest = 100;
    return concat('`', shortened(describe(failure.step), widest),
                  "` does not hold: ", failure.reason);
}

Walk walk(const Walkthrough& steps, const Surroundings& surroundings, Ending ending) {
    Registry registry = surroundings.content;
    std::uint64_t seed = 0;
    const Step* load = nullptr;
    Steps rest = steps;
    for (; !rest.empty() && rest.front().verb <= Verb::release; rest = rest.subspan(1)) {
        const Step& step = rest.front();
        if (step.verb == Verb::seed) {
            seed = parse_count(step.argument).value_or(0);
        } else if (step.verb == Verb::load) {
            load = &step;
        } else {
            registry = surroundings.release(step.argument);
        }
    }
    std::vector<const Step*> draw_steps;
    std::vector<ForcedDraw> draws = take_draws(rest, draw_steps);
    Walk result{{}, {}, std::ranges::none_of(steps, [](const Step& step) {
                    return step.verb == Verb::load || step.verb == Verb::release;
                })};
    const bool expects_refusal =
        !rest.empty() && rest.front().verb == Verb::expect && rest.front().argument == "refused";
    if (load != nullptr) {
        const std::string& given = load->argument;
        auto game =
            Game::load(registry, given.starts_with('{') ? given : surroundings.read_save(given),
                       std::move(draws));
        if (game) {
            result.game = std::move(*game);
        } else if (!expects_refusal || rest.size() > 1 || ending == Ending::any) {
            result.failure = {*load, game.error().message};
        }
    } else if (auto game = Game::start(registry, seed, std::move(draws))) {
        result.game = std::move(*game);
    } else {
        result.failure = {steps.front(), game.error()};
    }
    if (result.game) {
        if (surroundings.watcher) {
            surroundings.watcher(result.game->playthrough().events());
        }
        result.game->watch(surroundings.watcher);
        result.failure =
            Walker(*result.game, surroundings, std::move(draw_steps))
                .follow(rest,
                        steps[steps.size() - rest.size() - (rest.size() < steps.size() ? 1 : 0)],
                        ending);
    }
    return result;
}

} // namespace plotproof::tools
