// Facts that play can always bring about. Each is proved once, and then serves every way out.
//
// A landmark (Hoffmann and others, 2004) holds for good once it is reached, so it is simply taken
// for granted. Any other is an errand, such as to earn a sum or to go to a place. It stands for all
// of its steps, as a procedure's summary does: its fact will hold, and only its frame may change.
//
// Limits: a lemma bounds one variable or names a time of the week, and has no precondition other
// than landmarks.
#pragma once

#include "validation/proof/search/searches.hpp"

namespace plotproof::proof {

/// The lemmas of all questions that have the same game, havens, exits and context.
class Lemmas {
public:
    enum class Status : unsigned char { untried, under_way, proved, failed };
    struct Entry {
        Status status = Status::untried;
        /// For a landmark: shows that it lasts.
        std::optional<Closure> undoing = {};
        /// For one that failed: with how much to spend.
        Ticks allowance = 0;
        const Errand* errand = nullptr;
        /// If it is not known whether it lasts: with how much that was asked.
        Ticks doubt = 0;
        /// What questions have spent in vain without it.
        Ticks credit = 0;

        /// For one that failed for want of another: the first that failed by itself.
        std::optional<Objective> cause = {};

        /// Whether it was tried, and may yet be proved.
        bool is_pending() const {
            return status == Status::under_way ||
                   (status == Status::failed && allowance < Budget::too_much);
        }
    };

    /// Has a lemma checked and, if it holds, noted. Returns whether it does.
    std::function<bool(const WayOut&, const Lemma&)> admit;
    std::map<Objective, Entry> entries = {};
    Assumptions landmarks = {};
    /// Those that the present try has had to do without.
    std::set<Objective> missed = {};

    /// `usual` is what a lemma may cost unless it has credit.
    bool is_worth_trying(const Entry& entry, Ticks usual) const;
    /// Credits the missed ones with what the try has spent in vain.
    void share_out(Ticks waste);
    /// The errand is null for a landmark.
    void note_proved(const Objective& fact, const Errand* errand);
    /// The entry that answers for the fact. For a new one it finds out which kind of lemma that may
    /// be, if any.
    const Entry& consider(Searches& searches, Game game, const Objective& fact, Ticks allowance);
};

} // namespace plotproof::proof
