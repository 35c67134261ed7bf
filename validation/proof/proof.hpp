// What the prover is asked, and what it finds. docs/prover.md explains how.
#pragma once

#include "engine/link/linked_story.hpp"
#include "validation/proof/tuning.hpp"
#include "validation/proof/witness.hpp"
#include "validation/proof/wording.hpp"

#include <set>

namespace plotproof::proof {

inline constexpr std::uint64_t default_budget = 400'000'000;
/// Each part of Proof::evidence begins so.
inline constexpr std::string_view evidence_mark = "plotproof evidence";

struct Fault {
    /// Each is reported under the rule of its name.
    enum class Type : unsigned char {
        dead_end,
        endless_loop,
        softlock,
        out_of_range,
        missing_item,
        broken_invariant,
        absent_speaker,
        unmet_expectation,
        reopened_quest,
        identical_choices,
        unset_placeholder,
        endless_gain,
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
    /// If only old saves meet it, the release that such a one was begun in.
    std::string release = {};
};

std::string_view rule_name(Fault::Type type);

/// How much a finding would count. What is `off` is not asked, and what is `allowed` is still
/// looked for, so that an allowance which silences nothing shows.
enum class Weight : unsigned char { off, allowed, warning, error };

struct OpenQuestion {
    Fault::Type type;
    model::Ref subject;
    Weight weight;
    /// Follows "whether".
    std::string question;
    /// How many others cannot be decided before this one is.
    std::size_t behind = 0;
    /// Names of the large numbers that made it hard, the largest first.
    std::vector<std::string> suspects = {};
    /// Whether one playthrough would settle it.
    bool wants_walkthrough = false;
};

/// Content that an old save has lost, and that the same decisions keep within reach in a new game.
struct ClosedContent {
    /// A migration that would give such saves what they lack.
    struct Mend {
        /// The node that they have visited, or the choice that they have chosen.
        model::Ref mark;
        model::Effects effects;
    };
    /// A choice, a node, a goal or a quest.
    model::Ref subject;
    /// Names what it needs, and the save holds otherwise than the new game.
    std::vector<std::string> differences;
    std::optional<Mend> mend;
    Witness witness;
};

struct Proof {
    std::vector<Fault> faults;
    /// Those that only old saves can meet.
    std::vector<Fault> stranded;
    std::vector<ClosedContent> closed;
    std::vector<OpenQuestion> open;
    /// What is proved to be out of a new game's reach, in ID order.
    std::vector<std::string_view> unreachable_nodes;
    std::vector<std::string_view> unavailable_choices;
    std::uint64_t work = 0;
    /// Certificates from this run's searches that the checker refused. Each shows a fault in a
    /// search, and leaves its question to the others.
    std::size_t refusals = 0;
    /// The traces and certificates for the next run; empty if they are not worth keeping.
    std::string evidence;
};

/// Content, and the name that it was released under.
struct Version {
    std::string name;
    std::shared_ptr<const LinkedStory> story;
};

struct Request {
    std::shared_ptr<const LinkedStory> story;
    /// Oldest first.
    std::vector<Version> releases = {};
    /// The releases that allowances name. The saves begun in each get a proof of their own, so that
    /// a fault which is allowed for them cannot stand in for the same fault in others.
    std::set<std::string, std::less<>> singled_out = {};
    /// For the new game, and again for each proof of old saves.
    std::uint64_t budget = default_budget;
    /// The last argument names a release whose saves meet the fault, unless a new game does.
    std::function<Weight(Fault::Type, model::Ref, std::string_view)> weigh = {};
    bool seeks_closed_content = true;
    Wording wording = {};
    /// Playthroughs of a new game. They are played first, and need not fit.
    std::vector<std::vector<Action>> walkthroughs = {};
    /// What an earlier run left in Proof::evidence. Empty for none, and absent if none is kept.
    std::optional<std::string> evidence = {};
    /// Told now and then what is being proved, and how much of the budget is spent.
    std::function<void(std::string_view, double)> progress = {};
    /// Told of each question what decided it, and at what cost.
    std::function<void(std::string_view)> log = {};
    Tuning tuning = {};
};

} // namespace plotproof::proof
