#pragma once

#include "tools/play/walkthrough.hpp"

#include <plotproof/playthrough.hpp>

#include <functional>

namespace plotproof::tools {

/// A playthrough as people drive it: values are typed text, lines pass by themselves, and all is
/// recorded. Each action returns why it failed, or nothing.
class Game {
public:
    using Problem = std::optional<std::string>;

    /// `draws` are forced whenever their nodes come.
    static Result<Game, std::string> start(const Registry& registry, std::uint64_t seed,
                                           std::vector<ForcedDraw> draws = {});
    static Result<Game, ReadError> load(const Registry& registry, std::string save,
                                        std::vector<ForcedDraw> draws = {});

    const Playthrough& playthrough() const { return playthrough_; }
    View view() const { return playthrough_.view(); }
    const Recorder& recorder() const { return recorder_; }
    /// Shown the events of each command from now on.
    void watch(std::function<void(std::span<const Event>)> watcher) {
        watcher_ = std::move(watcher);
    }

    Problem advance();
    /// Advances until play needs the player, or stands at the node `until`.
    Problem pass_lines(std::string_view until = "");
    Problem choose(std::string_view choice);
    Problem answer(std::string_view typed);
    Problem write_host(std::string_view variable, std::string_view typed);
    /// Saves, and loads the save in other content. `release` is its name, unless it is today's.
    Problem update(const Registry& registry, const std::string& release);
    /// Takes back the last choice, answer or host write.
    Problem undo();

    /// The fault that last made the engine refuse a command. A save that does not load counts too.
    std::optional<plotproof::Refusal::Cause> refusal() const { return refusal_; }
    void forget_refusal() { refusal_.reset(); }
    bool has_interactions() const;

    void force(ForcedDraw draw) { draws_.push_back(std::move(draw)); }
    /// The forced draws whose nodes have not come yet.
    const std::vector<ForcedDraw>& unused_draws() const { return draws_; }

private:
    struct Decision {
        std::size_t history;
        Recorder::Mark recorded;
    };

    Game(Playthrough playthrough, Step origin, std::vector<ForcedDraw> draws);

    Problem carry_out(const std::function<Playthrough::Outcome()>& command);
    Problem decide(const std::function<Playthrough::Outcome()>& command);
    void take_note();

    Playthrough playthrough_;
    Recorder recorder_;
    std::vector<ForcedDraw> draws_;
    std::vector<Decision> decisions_;
    std::optional<plotproof::Refusal::Cause> refusal_;
    std::function<void(std::span<const Event>)> watcher_;
};

} // namespace plotproof::tools
