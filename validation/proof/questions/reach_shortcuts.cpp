// The part of Reach that tries other methods where its search is costly.
#include "validation/proof/questions/climb.hpp"
#include "validation/proof/questions/reach_search.hpp"

namespace plotproof::proof {

void Reach::take_turns() {
    constexpr std::uint64_t first_share = 100'000;
    const MomentId start = options_.from != none ? options_.from : Moments::first;
    const std::function<void()> methods[] = {[&] { search_to_the_end(); },
                                             [&] {
                                                 arrival_ = climb(bench_, targets_, start,
                                                                  options_.has_outside_help);
                                                 is_decided_ = arrival_.has_value();
                                             },
                                             [&] { is_decided_ = has_impossible_demand(); }};
    Budget& budget = bench_.budget;
    const auto give_turn = [&](std::size_t method, std::uint64_t share) {
        const std::uint64_t before = budget.spent();
        if (!is_decided_ && budget.attempt(share, methods[method]) && is_decided_) {
            bench_.last_success = {method, budget.spent() - before};
        }
    };
    // A story's questions tend to be alike.
    const auto [favourite, cost] = bench_.last_success;
    const std::uint64_t head_start = std::min(4 * cost, budget.allowed() / 2);
    give_turn(favourite, head_start);
    for (std::uint64_t share = first_share; !is_decided_ && share < budget.allowed(); share *= 3) {
        for (std::size_t method = 0; method < std::size(methods); ++method) {
            give_turn(method, method == favourite && share <= head_start ? 0 : share);
        }
    }
}

bool Reach::has_impossible_demand() {
    Formulas& formulas = bench_.system.formulas;
    const auto demand_of = [&](const Target& target) {
        return formulas.all({target.before, target.edge != none ? system_.edges[target.edge].guard
                                                                : Formulas::truth});
    };
    const FormulaId whole = demand_of(targets_.front());
    if (!std::ranges::all_of(targets_,
                             [&](const Target& each) { return demand_of(each) == whole; })) {
        return false;
    }
    std::vector<FormulaId> parts = formulas.conjuncts(whole);
    std::erase_if(
        parts, [&](FormulaId part) { return part == whole || possible_demands_.contains(part); });
    std::vector<Target> easier(targets_.size());
    bool is_impossible = false;
    for (; !parts.empty() && !is_impossible; parts.pop_back()) {
        std::ranges::transform(targets_, easier.begin(),
                               [&](const Target& each) { return Target{each.spot, parts.back()}; });
        if (bench_.budget.attempt(bench_.budget.allowed() / parts.size(),
                                  [&] { is_impossible = !reach(bench_, easier, options_); })) {
            possible_demands_.insert(parts.back());
        }
    }
    return is_impossible;
}

} // namespace plotproof::proof
