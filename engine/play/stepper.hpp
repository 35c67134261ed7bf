// The meaning of a story, written once. The game, the save loader and the prover's oracle all step
// through this.
#pragma once

#include "engine/play/journal.hpp"

#include <plotproof/playthrough.hpp>

namespace plotproof::play {

/// Silent steps that one command may take, beyond two for each node, before it counts as endless.
inline constexpr std::size_t silent_step_limit = 1'000'000;
inline constexpr std::string_view endless_loop_problem =
    "is part of a silent loop that comes to no stop";

/// Where random draws come from.
class Draws {
public:
    /// `fair` is the arm that the state's generator chose. It stands if the one returned does not
    /// apply.
    virtual std::size_t decide(Index node, std::size_t fair) = 0;

protected:
    ~Draws() = default;
};

/// Each step returns false on a fault, and may then have changed the state in part.
class Stepper {
public:
    Stepper(const Model& model, State& state, Journal& journal, Draws& draws)
        : model_(model), state_(state), journal_(journal), draws_(draws) {}

    // From a stop. The caller has made sure that the command fits it.
    bool advance();
    bool choose(Index choice);
    bool answer(std::int32_t held);
    void write_host(Index variable, std::int32_t held);

    /// One step from a position that is no stop.
    bool step();
    bool run_to_stop();
    bool apply(const model::Effects& effects, model::Ref holder);

    /// After a step returned false.
    const Refusal& fault() const { return fault_; }

private:
    bool enter(Index node);
    bool leave(Index node);
    bool arrive();
    bool follow(model::Target target, model::Ref holder);
    /// Empty if no arm applies.
    std::optional<std::size_t> draw(Index node, const model::Random& random);
    bool fail(Refusal::Cause cause, model::Ref holder, std::string_view problem);

    const Model& model_;
    State& state_;
    Journal& journal_;
    Draws& draws_;
    Refusal fault_{};
};

} // namespace plotproof::play
