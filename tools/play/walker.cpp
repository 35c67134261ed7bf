#include "tools/play/walker.hpp"

#include "engine/support/numbers.hpp"
#include "engine/support/strings.hpp"
#include "tools/play/expectation.hpp"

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

    std::optional<Walk::Failure> follow(Steps rest) {
        const Step* last = nullptr;
        while (!rest.empty()) {
            const Step& step = *(last = &rest.front());
            rest = rest.subspan(1);
            if (auto failure = passes_lines_first(step) ? pass_lines(step) : std::nullopt) {
                return failure;
            }
            for (ForcedDraw& draw : take_draws(rest, draws_)) {
                game_.force(std::move(draw));
            }
            if (Game::Problem problem = take(step)) {
                return Walk::Failure{step, std::move(*problem)};
            }
            is_held_ = step.verb == Verb::advance ||
                       (step.verb == Verb::expect && (is_held_ || !expected_node(step).empty()));
        }
        // A last draw may lie behind some lines.
        return game_.unused_draws().empty() ? std::nullopt
                                            : pass_lines(last != nullptr ? *last : *draws_.back());
    }

private:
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
        case Verb::update: return game_.update(surroundings_.content);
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

Walk walk(const Walkthrough& steps, const Surroundings& surroundings) {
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
    Walk result;
    if (load != nullptr) {
        const std::string& given = load->argument;
        auto game =
            Game::load(registry, given.starts_with('{') ? given : surroundings.read_save(given),
                       std::move(draws));
        if (!game) {
            return {std::nullopt, Walk::Failure{*load, game.error().message}};
        }
        result.game = std::move(*game);
    } else {
        auto game = Game::start(registry, seed, std::move(draws));
        if (!game) {
            return {std::nullopt, Walk::Failure{steps.front(), game.error()}};
        }
        result.game = std::move(*game);
    }
    result.failure = Walker(*result.game, surroundings, std::move(draw_steps)).follow(rest);
    return result;
}

} // namespace plotproof::tools
