// What the prover finds. docs/proof.md explains how.
#pragma once

#include "engine/api/linked_story.hpp"
#include "validation/proof/witness.hpp"

#include <functional>

namespace plotproof::proof {

inline constexpr std::uint64_t default_budget = 400'000'000;

struct Fault {
    /// Each is reported under the rule of its name.
    enum class Type : unsigned char {
        dead_end,
        endless_loop,
        softlock,
        out_of_range,
        missing_item,
        broken_invariant,
        unreachable_goal,
        lost_goal,
        uncompletable_quest,
        stuck_quest,
        never_available,
        dead_arm,
    };
    Type type;
    model::Ref subject;
    /// Follows the subject's kind and ID in a sentence.
    std::string problem;
    std::optional<Witness> witness = {};
};

std::string_view rule_name(Fault::Type type);

struct OpenQuestion {
    /// Follows "whether".
    std::string question;
    /// Names of what made it hard, the likeliest first.
    std::vector<std::string> suspects;
};

struct Proof {
    std::vector<Fault> faults;
    /// Those that only saves of a recorded release can meet, each with its name.
    std::vector<std::pair<std::string, Fault>> stranded;
    std::vector<OpenQuestion> open;
    /// What is proved to be out of a new game's reach, in ID order.
    std::vector<std::string_view> unreachable_nodes;
    std::vector<std::string_view> unavailable_choices;
    std::uint64_t work = 0;
};

struct Request {
    struct Release {
        std::string name;
        std::shared_ptr<const LinkedStory> story;
    };

    std::shared_ptr<const LinkedStory> story;
    /// Those whose logic differs from today's, and some of whose saves load.
    std::vector<Release> releases = {};
    /// For the new game, and again for each release.
    std::uint64_t budget = default_budget;
    /// Whether such a finding would be reported as an error.
    std::function<bool(Fault::Type, model::Ref)> is_error = {};
    /// Told now and then what is being proved, and how much of the budget is spent.
    std::function<void(std::string_view, double)> progress = {};
};

Proof prove(const Request& request);

} // namespace plotproof::proof
