#pragma once

#include <plotproof/registry.hpp>
#include <plotproof/view.hpp>

namespace plotproof {

/// Why a command was refused. A refused command changes nothing.
struct Refusal {
    enum class Cause : unsigned char {
        // The host's mistakes.
        wrong_command,
        unknown_id,
        unavailable,
        not_a_host_variable,
        invalid_value,
        // The content's faults, which `check` finds.
        out_of_range,
        missing_item,
        dead_end,
        endless_loop,
    };
    Cause cause;
    std::string message;
    /// For a fault: the choice, node or migration to mend.
    std::string subject = {};
};

inline const std::string& describe(const Refusal& refusal) { return refusal.message; }

/// Decides a draw in place of the generator, for tests and walkthroughs. Arms are counted from 0.
struct ForcedDraw {
    std::string node;
    std::size_t arm;
};

/// One player's game. Use it from one thread at a time; any number can share a Registry.
class Playthrough {
public:
    /// The events are valid until the next command.
    using Outcome = Result<std::span<const Event>, Refusal>;

    static constexpr int save_format = 1;
    static constexpr std::size_t usual_history = 1000;

    /// Plays up to the first stop; `events()` tells how it got there.
    static Result<Playthrough, Refusal> start(const Registry& registry, std::uint64_t seed,
                                              std::span<const ForcedDraw> draws = {});
    /// Starts a game and repeats the commands and draws of a trace: all events, from the start.
    static Result<Playthrough, Refusal> replay(const Registry& registry, std::uint64_t seed,
                                               std::span<const Event> trace);
    /// Migrates a save if it was made with other content, and validates it.
    static Result<Playthrough, ReadError> load(const Registry& registry, std::string save,
                                               std::span<const ForcedDraw> draws = {});
    static Result<Playthrough, ReadError> load_file(const Registry& registry,
                                                    const std::string& path);

    Playthrough(const Playthrough& other);
    Playthrough(Playthrough&& other) noexcept;
    Playthrough& operator=(Playthrough other) noexcept;
    ~Playthrough();

    View view() const { return View(*session_); }
    /// Those of the last command that was carried out, or of the start or load.
    std::span<const Event> events() const;

    Outcome advance();
    Outcome choose(IdView<Kind::choice> choice);
    Outcome answer(const NarrativeValue& value);
    Outcome write_host(IdView<Kind::variable> variable, const NarrativeValue& value);
    /// Returns to an earlier stop, exactly as it was left, the generator included.
    Outcome roll_back(std::size_t stops = 1);

    /// How many stops `roll_back` can go.
    std::size_t history() const;
    void set_history_limit(std::size_t stops);
    /// Each is used by the next draw at its node, during the next command only. One whose arm does
    /// not apply there is ignored.
    void force_draws(std::span<const ForcedDraw> draws);

    std::string save() const;
    /// Replaces the file atomically. The error names the path and the cause.
    Result<void, std::string> save_file(const std::string& path) const;

private:
    friend struct play::Session;

    explicit Playthrough(std::unique_ptr<play::Session> session);

    std::unique_ptr<play::Session> session_;
};

} // namespace plotproof
