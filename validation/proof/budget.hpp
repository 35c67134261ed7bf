#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>

namespace plotproof::proof {

/// One tick is about as much work as testing one comparison.
using Ticks = std::uint64_t;

/// The `proof-budget` setting counts in these.
inline constexpr Ticks ticks_per_unit = 12;

/// Thrown when an attempt has spent its allowance, or needs more than the prover can represent.
struct Undecided {};

/// Counts work, not seconds, so that a verdict is the same on every machine.
class Budget {
public:
    /// More than any budget has.
    static constexpr Ticks too_much = Ticks{1} << 62U;

    /// `watcher` is told now and then what share is spent.
    explicit Budget(Ticks total, std::function<void(double)> watcher = {})
        : total_(total), limit_(total), watcher_(std::move(watcher)) {}

    void spend(Ticks work) {
        spent_ += work != too_much ? work : 0;
        if (work == too_much || spent_ > limit_) {
            throw Undecided();
        }
    }
    /// Between attempts: gives back what has been spent since then.
    void refund_since(Ticks spent) { limit_ = total_ += spent_ - spent; }
    Ticks total() const { return total_; }
    Ticks spent() const { return spent_; }
    Ticks remaining() const { return total_ - std::min(total_, spent_); }

    /// Runs `work` with at most this much to spend. Returns whether it finished.
    template <class Work> bool attempt(Ticks allowance, Work&& work) {
        return run(std::min(allowance, limit_ - std::min(limit_, spent_)), false, work);
    }
    /// The same, for work that is not to count against the attempts around it.
    template <class Work> bool aside(Ticks allowance, Work&& work) {
        return run(std::min(allowance, remaining()), true, work);
    }

private:
    /// Puts the outer limit back, however an attempt ends.
    struct Scope {
        Budget& budget;
        Ticks outer_limit;
        Ticks granted;
        Ticks spent_before;
        bool is_aside;

        ~Scope() {
            const Ticks aside = is_aside ? budget.spent_ - spent_before : budget.limit_ - granted;
            budget.limit_ = std::min(budget.total_, outer_limit + aside);
        }
    };

    template <class Work> bool run(Ticks allowance, bool is_aside, Work& work) {
        if (watcher_ && spent_ >= next_report_) {
            next_report_ = spent_ + report_interval;
            watcher_(static_cast<double>(std::min(spent_, total_)) / static_cast<double>(total_));
        }
        const Ticks granted = std::min(total_, spent_ + allowance);
        const Scope scope{*this, std::exchange(limit_, granted), granted, spent_, is_aside};
        try {
            spend(1);
            work();
        } catch (const Undecided&) {
            return false;
        }
        return true;
    }

    static constexpr Ticks report_interval = 60'000'000;

    Ticks total_;
    Ticks limit_;
    std::function<void(double)> watcher_;
    Ticks spent_ = 0;
    Ticks next_report_ = report_interval;
};

} // namespace plotproof::proof
