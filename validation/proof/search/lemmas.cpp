#include "validation/proof/search/lemmas.hpp"

namespace plotproof::proof {
namespace {

/// Shows that the fact cannot become false again, if that is so.
std::optional<Closure> refute_undoing(Searches& searches, Game game, const Fact& fact) {
    const Context& context = searches.context;
    Diagrams diagrams(context);
    Preimage preimage(context, diagrams, game);
    const Set holds = diagrams.within(fact.var, fact.range);
    Target target;
    std::unordered_map<Set, Index> numbers;
    for (const EdgeId id : context.system.writers.successors(fact.var)) {
        const Edge& edge = context.system.edges[id];
        Set undone = nothing;
        for (const Assignment& each : edge.assignments | std::views::reverse) {
            undone = preimage.before(each, diagrams.ite(holds, undone, everything), Modality::may);
        }
        undone = diagrams.meet(holds, undone);
        if (undone != nothing && !edge.is_outside_help() && context.system.is_today(edge.from) &&
            !context.is_dead(id, game)) {
            if (context.system.variables[fact.var].sort != Variable::Sort::symbol) {
                return std::nullopt;
            }
            target.seeds.push_back(
                {edge.from, diagrams.write(undone, target.diagram, numbers), id});
        }
    }
    Precision precision = {{fact.var, context.topology.hints.spans[fact.var]}};
    auto found = searches.reach(target, game, precision);
    Closure* closure = std::get_if<Closure>(&found);
    return closure != nullptr ? std::optional(std::move(*closure)) : std::nullopt;
}

/// Whether the variable's own writers allow for the fact to come about again and again.
bool can_recur(Searches& searches, const Fact& fact) {
    const Variable& variable = searches.context.system.variables[fact.var];
    if (variable.sort > Variable::Sort::symbol) {
        return true;
    }
    const int direction = fact.range.low > variable.domain.low ? 1 : -1;
    return std::ranges::any_of(searches.macros.writing(fact.var), [&](const Macro* macro) {
        const auto write = std::ranges::find(macro->writes, fact.var, [](const auto& each) { return each.first; });
        const auto is_setback = [&](const auto& step) { return step.first == fact.var && step.second * direction < 0; };
        searches.context.budget.spend(10);
        return macro->surcharge == 0 && write != macro->writes.end() &&
               (write->second ? fact.range.contains(*write->second) : !std::ranges::any_of(macro->steps, is_setback));
    });
}

} // namespace

void Lemmas::share_out(Ticks waste) {
    for (const Fact& fact : missed) {
        entries[fact].credit += waste / (missed.size() + 1);
    }
    missed.clear();
}

void Lemmas::note_proved(const Fact& fact, const Errand* errand) {
    entries[fact] = {.status = Status::proved, .errand = errand};
    if (errand == nullptr) {
        landmarks[fact.var].push_back(fact);
    }
}

const Lemmas::Entry& Lemmas::consider(Searches& searches, Game game, const Fact& fact, Ticks allowance) {
    const Variable& variable = searches.context.system.variables[fact.var];
    // An errand for more will do, and one for less must be possible.
    for (auto each = entries.lower_bound({fact.var, {INT64_MIN}});
         variable.sort == Variable::Sort::number && each != entries.end() && each->first.var == fact.var; ++each) {
        const auto& [other, entry] = *each;
        if (entry.errand != nullptr ? fact.range.contains(other.range)
                                    : entry.allowance == UINT64_MAX && other.range.contains(fact.range)) {
            return entry;
        }
    }
    const auto [found, is_new] = entries.try_emplace(fact);
    Entry& entry = found->second;
    if (is_new) {
        bool is_hopeful = false;
        searches.context.budget.aside(allowance, [&] {
            if (variable.sort != Variable::Sort::place && !fact.range.contains(variable.initial)) {
                entry.undoing = refute_undoing(searches, game, fact);
            }
        });
        searches.context.budget.aside(searches.context.budget.remaining(), [&] {
            is_hopeful = entry.undoing || (searches.context.tuning.uses_errands && can_recur(searches, fact));
        });
        entry.status = is_hopeful ? Status::untried : Status::failed;
        entry.allowance = is_hopeful ? 0 : UINT64_MAX - 1;
    }
    return entry;
}

} // namespace plotproof::proof
