#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

namespace plotproof::proof {

/// Thrown when the current question cannot be decided: its allowance is spent, or it needs more
/// than the prover can represent.
struct Undecided {};

/// Counts work, not seconds, so that a verdict is the same on every machine.
class Budget {
public:
    /// `watcher` is told now and then what share is spent.
    Budget(std::uint64_t total, std::function<void(double)> watcher)
        : total_(total), limit_(total), watcher_(std::move(watcher)) {}

    void spend(std::uint64_t work) {
        spent_ += work;
        if (spent_ > limit_) {
            throw Undecided();
        }
        if (spent_ >= next_report_) {
            next_report_ = spent_ + report_interval;
            watcher_(static_cast<double>(spent_) / static_cast<double>(total_));
        }
    }
    std::uint64_t total() const { return total_; }
    std::uint64_t spent() const { return spent_; }
    std::uint64_t remaining() const { return total_ - std::min(total_, spent_); }

    /// What the present attempt may still spend.
    std::uint64_t allowed() const { return limit_ - std::min(limit_, spent_); }

    /// Runs `work` with at most this much to spend. Returns whether it finished.
    template <class Work> bool attempt(std::uint64_t allowance, Work&& work) {
        const std::uint64_t outer = limit_;
        limit_ = spent_ + std::min(allowance, allowed());
        bool is_finished = true;
        try {
            spend(1);
            work();
        } catch (const Undecided&) {
            is_finished = false;
        }
        limit_ = outer;
        return is_finished;
    }

private:
    static constexpr std::uint64_t report_interval = 5'000'000;

    std::uint64_t total_;
    std::uint64_t limit_;
    std::function<void(double)> watcher_;
    std::uint64_t spent_ = 0;
    std::uint64_t next_report_ = report_interval;
};

} // namespace plotproof::proof
