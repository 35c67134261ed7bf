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
    auto found = searches.reach(target, game, precision, Tactic::spare_numbers);
    Closure* closure = std::get_if<Closure>(&found);
    return closure != nullptr ? std::optional(std::move(*closure)) : std::nullopt;
}

/// Whether the macro can bring the fact nearer, again and again.
bool is_source(const System& system, const Macro& macro, const Fact& fact) {
    const int direction = fact.range.low > system.variables[fact.var].domain.low ? 1 : -1;
    const auto is_setback = [&](const auto& step) {
        return step.first == fact.var && step.second * direction < 0;
    };
    const std::optional<Value> value = macro.value_set(fact.var);
    return macro.surcharge == 0 &&
           (value ? fact.range.contains(*value) : std::ranges::none_of(macro.steps, is_setback));
}

/// Whether play can leave the fact behind for good, as it does a stage of a quest.
bool is_fleeting(Searches& searches, const Fact& fact) {
    const System& system = searches.context.system;
    if (system.variables[fact.var].sort != Variable::Sort::symbol) {
        return false;
    }
    const auto ends_it = [&](const Macro* macro) {
        const auto is_other = [&](const Fact& demand) {
            return demand.var == fact.var && demand.range.meet(fact.range).is_empty();
        };
        const std::optional<Value> value = macro->value_set(fact.var);
        return value && !fact.range.contains(*value) &&
               std::ranges::none_of(macro->demands, is_other);
    };
    const std::vector<const Macro*>& writers = searches.macros.writing(fact.var);
    searches.context.budget.spend(20 * writers.size());
    return std::ranges::any_of(writers, ends_it) &&
           std::ranges::none_of(
               writers, [&](const Macro* macro) { return is_source(system, *macro, fact); });
}

bool can_recur(Searches& searches, const Fact& fact) {
    const System& system = searches.context.system;
    return system.variables[fact.var].sort > Variable::Sort::symbol ||
           std::ranges::any_of(searches.macros.writing(fact.var), [&](const Macro* macro) {
               searches.context.budget.spend(10);
               return is_source(system, *macro, fact) &&
                      std::ranges::none_of(macro->demands, [&](const Fact& each) {
                          return is_fleeting(searches, each);
                      });
           });
}

} // namespace

bool Lemmas::is_worth_trying(const Entry& entry, Ticks usual) const {
    if (entry.status != Status::failed) {
        return entry.status == Status::untried;
    }
    const Entry* cause = entry.cause ? &entries.at(*entry.cause) : nullptr;
    return entry.allowance <= std::max(usual, entry.credit) / 2 ||
           (cause != nullptr &&
            (cause->status == Status::proved || cause->allowance >= Budget::too_much));
}

void Lemmas::share_out(Ticks waste) {
    for (const Objective& fact : missed) {
        entries[fact].credit += waste / (missed.size() + 1);
    }
    missed.clear();
}

void Lemmas::note_proved(const Objective& fact, const Errand* errand) {
    entries[fact] = {.status = Status::proved, .errand = errand};
    if (errand == nullptr) {
        landmarks[fact.var].push_back(fact);
    }
}

const Lemmas::Entry& Lemmas::consider(Searches& searches, Game game, const Objective& fact,
                                      Ticks allowance) {
    const Variable& variable = searches.context.system.variables[fact.var];
    // An errand for more will do, and one for less must be possible.
    for (auto each = entries.lower_bound(Fact{fact.var, {INT64_MIN}});
         variable.sort == Variable::Sort::number && each != entries.end() &&
         each->first.var == fact.var;
         ++each) {
        const auto& [other, entry] = *each;
        if (entry.errand != nullptr
                ? fact.range.contains(other.range)
                : entry.allowance == UINT64_MAX && other.range.contains(fact.range)) {
            return entry;
        }
    }
    const auto [found, is_new] = entries.try_emplace(fact);
    Entry& entry = found->second;
    if (is_new ||
        (entry.status == Status::failed && entry.doubt != 0 && entry.doubt <= allowance / 4)) {
        bool is_hopeful = false;
        // What lasts is mostly seen to at once, while a way to undo it can be very long.
        const bool is_known = searches.context.budget.aside(allowance / 16, [&] {
            if (variable.sort < Variable::Sort::cycle && !fact.range.contains(variable.initial)) {
                entry.undoing = refute_undoing(searches, game, fact);
            }
        });
        searches.context.budget.aside(searches.context.budget.remaining(), [&] {
            is_hopeful = entry.undoing ||
                         (searches.context.tuning.uses_errands && can_recur(searches, fact));
        });
        entry.doubt = is_known ? 0 : allowance;
        if (!is_new && !entry.undoing) {
            return entry;
        }
        entry.status = is_hopeful ? Status::untried : Status::failed;
        entry.allowance = is_hopeful ? 0 : UINT64_MAX - 1;
    }
    return entry;
}

} // namespace plotproof::proof
