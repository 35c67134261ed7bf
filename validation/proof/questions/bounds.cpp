#include "validation/proof/questions/bounds.hpp"

namespace plotproof::proof {

void bound(Inquiry& inquiry, Game game, Var var, Ticks allowance) {
    constexpr int most_guesses = 4;
    const Interval domain = inquiry.system.variables[var].domain;
    const Interval span = inquiry.topology.hints.spans[var];
    const Interval seen = inquiry.searches.player.seen(var).hull(
        Interval::just(inquiry.system.variables[var].initial));
    const auto& bounds = inquiry.verified.bounds[static_cast<std::size_t>(game)];
    const Interval known = bounds.contains(var) ? bounds.at(var).meet(domain) : domain;
    for (const bool is_upper : {false, true}) {
        // A date that has been left far behind will be left further.
        if (is_upper ? known.high < domain.high || seen.high >= span.high
                     : known.low > domain.low) {
            continue;
        }
        inquiry.budget.aside(allowance, [&] {
            Value edge = is_upper ? seen.high : seen.low;
            for (int guess = 0; guess < most_guesses && domain.contains(edge); ++guess) {
                const Fact fact{var, is_upper ? Interval{domain.low, edge}
                                              : Interval{edge, domain.high}};
                Target target{.seeds = {{inquiry.system.today().sandbox, 2}}};
                target.diagram.nodes.push_back(
                    {var, {{fact.range.low - 1, 1}, {fact.range.high, 0}, {Interval::far, 1}}});
                Precision precision = {
                    {var, span.hull({edge - span.size(), edge + 1}).meet(domain)}};
                auto found = inquiry.searches.reach(target, game, precision, Tactic::reveal);
                if (Closure* closure = std::get_if<Closure>(&found)) {
                    inquiry.refute({game, std::move(*closure), {}, {}, {fact}});
                    return;
                }
                edge += (inquiry.searches.archive.value(std::get<StateId>(found), var) - edge) *
                        (guess + 1) * (guess + 1);
            }
        });
    }
}

} // namespace plotproof::proof
