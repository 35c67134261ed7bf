#include "validation/proof/search/way_out.hpp"

#include "validation/proof/search/saturation.hpp"

#include <bit>

namespace plotproof::proof {
namespace {

using Scope = WayOut::Scope;
using Status = Lemmas::Status;

/// Thrown when lemmas should be tried before a search goes on.
struct LemmasWanted {
    std::vector<Objective> facts;
};

/// One growth of a winning set, until it covers the states that are asked about.
class Attempt {
public:
    enum class Part : unsigned char { sandbox, elsewhere };

    /// With a fact, it proves that lemma in place of the question.
    Attempt(Searches& searches, const WayOutQuery& query, Part part,
            std::optional<Objective> fact = {})
        : searches_(searches), context_(searches.context), system_(context_.system), query_(query),
          part_(part), fact_(fact), question_(fact ? query.question.for_lemmas() : query.question),
          diagrams_(context_), exact_(context_, diagrams_, question_.game),
          began_(context_.budget.spent()) {
        for (const Closure& closure : query.hopeful) {
            hopeful_.push_back(diagrams_.read(closure.diagram));
        }
        // A quest stays started by itself, so its lemmas serve all quests.
        if (query.question.scope == Scope::stops) {
            context_set_ = diagrams_.meet(hopeful(sandbox()),
                                          exact_.where(query.question.from, Modality::may));
        }
    }

    std::variant<Strategy, Loss> run() {
        // Every third try does without lemmas, as they make it ask about more states.
        const bool has_lemmas = fact_ || (part_ == Part::sandbox && query_.progress.tries % 3 != 2);
        const Set won = fact_ ? diagrams_.meet(context_set_, diagrams_.within(*fact_))
                        : part_ == Part::elsewhere && question_.scope == Scope::stops
                            ? asked_at(sandbox())
                            : nothing;
        if (fact_ && won == nothing) {
            throw Undecided();
        }
        winning_ = std::make_unique<Winning>(context_, diagrams_, searches_.rankings, question_,
                                             has_lemmas ? &query_.lemmas.landmarks : nullptr,
                                             context_set_, won);
        winning_->preimage().is_rough = query_.progress.tries % 2 == 0 && !has_sum(question_.goal);
        const bool asks =
            has_lemmas && query_.progress.tries >= context_.tuning.tries_before_landmarks;
        // Value sets cannot tell how soon a number gets far.
        const float lateness = fact_ && system_.variables[fact_->var].sort != Variable::Sort::number
                                   ? searches_.lateness(*fact_)
                                   : 0;
        const auto delay = [&](const Macro& macro) {
            float surcharge = lateness > 0 && macro.lateness >= lateness ? Macro::late : 0;
            for (const Fact& demand : asks ? std::span(macro.demands) : std::span<const Fact>()) {
                const auto entry = query_.lemmas.entries.find(demand);
                if (entry != query_.lemmas.entries.end() && entry->second.is_pending() &&
                    (!fact_ || (demand.var != fact_->var && entry->second.cause != fact_))) {
                    surcharge = Macro::late;
                }
                context_.budget.spend(8);
            }
            return surcharge;
        };
        Saturation saturation(context_, diagrams_, searches_.macros, *winning_, question_, !fact_,
                              query_.progress.tries / 3,
                              {[&](const std::vector<Objective>& facts) {
                                   return asks ? errands_for(facts) : std::vector<const Errand*>();
                               },
                               delay});
        for (bool is_complete = false;;) {
            const Ticks next_test =
                context_.budget.spent() + spent() + context_.tuning.first_allowance / 8;
            while (context_.budget.spent() < next_test && saturation.grow()) {
            }
            if (part_ == Part::elsewhere) {
                saturation.sweep();
            }
            if (auto answer = test(is_complete)) {
                return std::move(*answer);
            }
            // What lacks a lemma will mostly do better to wait for it.
            if (is_complete ||
                (fact_ && query_.progress.missed && 8 * spent() > query_.allowance)) {
                throw Undecided();
            }
            if (focus_ != none) {
                saturation.focus(searches_.archive.reader(focus_));
            }
            is_complete = !saturation.grow() && !saturation.admit() && !saturation.go_further();
        }
    }

private:
    using Answer = std::optional<std::variant<Strategy, Loss>>;

    Loc sandbox() const { return system_.today().sandbox; }
    Ticks spent() const { return context_.budget.spent() - began_; }

    Set hopeful(Loc location) {
        Set set = everything;
        for (std::size_t index = 0; index < hopeful_.size(); ++index) {
            set = diagrams_.meet(set,
                                 hopeful_[index][set_at(system_, query_.hopeful[index], location)]);
        }
        return set;
    }

    Set asked_at(Loc location) {
        Set states = diagrams_.meet(hopeful(location), exact_.where(question_.from, Modality::may));
        for (const EdgeId id : question_.spares_dead_ends
                                   ? system_.locations[location].edges()
                                   : std::views::iota(EdgeId{0}, EdgeId{0})) {
            if (system_.edges[id].is_fallback && !context_.is_dead(id)) {
                states = diagrams_.minus(states, exact_.surely_unrivalled(id));
            }
        }
        return states;
    }

    bool has_sum(FormulaId formula) const {
        bool is_found = false;
        for_each_comparison(system_, formula, [&](const Formula& each, bool) {
            is_found = is_found || each.only == none;
        });
        return is_found;
    }

    bool mentions(FormulaId formula, Var wanted) const {
        bool is_found = false;
        for_each_variable(system_, formula, [&](Var var) { is_found = is_found || var == wanted; });
        return is_found;
    }

    /// Throws if some of their lemmas are still to be tried.
    std::vector<const Errand*> errands_for(const std::vector<Objective>& facts) {
        LemmasWanted wanted;
        std::vector<const Errand*> errands;
        for (const Objective& fact : facts) {
            const Variable::Sort sort = system_.variables[fact.var].sort;
            const bool is_own = fact_ && fact_->var == fact.var;
            if ((sort == Variable::Sort::cycle && fact_ &&
                 system_.variables[fact_->var].sort >= sort) ||
                (is_own && (sort != Variable::Sort::place ||
                            searches_.lateness(fact) >= searches_.lateness(*fact_))) ||
                (question_.scope == Scope::sandbox && mentions(question_.goal, fact.var))) {
                continue;
            }
            const Lemmas::Entry& entry =
                query_.lemmas.consider(searches_, question_.game, fact, query_.allowance);
            if (entry.errand != nullptr) {
                errands.push_back(entry.errand);
            } else if (query_.lemmas.is_worth_trying(entry, query_.allowance)) {
                wanted.facts.push_back(fact);
            } else if (entry.is_pending()) {
                const Objective cause =
                    entry.status == Status::failed ? entry.cause.value_or(fact) : fact;
                wanted.facts.resize(wanted.facts.size() +
                                        (query_.lemmas.is_worth_trying(query_.lemmas.entries[cause],
                                                                       query_.allowance)
                                             ? 1
                                             : 0),
                                    cause);
                query_.lemmas.missed.insert(cause);
                query_.progress.missed = query_.progress.missed.value_or(cause);
            }
        }
        if (!wanted.facts.empty()) {
            throw wanted;
        }
        return errands;
    }

    /// For each location, the states that are asked about and not yet known to win.
    std::vector<std::pair<Loc, Set>> uncovered() {
        std::vector<std::pair<Loc, Set>> rest;
        const auto note = [&](Loc location, const auto& asked) {
            const Set winners = winning_->at(location);
            if (const Set states =
                    winners != everything ? diagrams_.minus(asked(), winners) : nothing;
                states != nothing) {
                rest.emplace_back(location, states);
            }
        };
        if (part_ == Part::sandbox) {
            note(sandbox(), [&] {
                if (fact_ || !winning_->preimage().used().empty()) {
                    return diagrams_.meet(context_set_,
                                          exact_.where(question_.lasting, Modality::may));
                }
                return asked_in_sandbox_ ? *asked_in_sandbox_
                                         : asked_in_sandbox_.emplace(asked_at(sandbox()));
            });
            return rest;
        }
        context_.budget.spend(8 * context_.topology.in_order.size());
        for (const Loc location : context_.topology.in_order) {
            if (system_.is_today(location) && location != system_.sink &&
                (system_.locations[location].is_stop() || question_.scope == Scope::silent ||
                 !hopeful_.empty())) {
                note(location, [&] { return asked_at(location); });
            }
        }
        return rest;
    }

    /// Archived states that are not known to win, the likeliest to be lost first.
    std::vector<StateId> counterexamples(const std::vector<std::pair<Loc, Set>>& rest) {
        std::vector<StateId> states(query_.progress.suspects.rbegin(),
                                    query_.progress.suspects.rend());
        states.insert(states.begin(), met_.rbegin(), met_.rend());
        for (const auto& [location, set] : rest) {
            for (const Var var :
                 location == sandbox() ? query_.progress.variables : std::vector<Var>()) {
                std::ranges::copy(searches_.player.samples(var), back_inserter(states));
            }
            states.push_back(searches_.player.first_at(location));
        }
        const std::map<Loc, Set> sets(rest.begin(), rest.end());
        context_.budget.spend(30 * states.size());
        std::erase_if(states, [&](StateId state) {
            const Loc location = state != none ? searches_.archive[state].location : none;
            return !sets.contains(location) ||
                   diagrams_.contains(winning_->at(location), searches_.archive.reader(state)) ||
                   !diagrams_.contains(hopeful(location), searches_.archive.reader(state));
        });
        return states;
    }

    /// A state counts against the question only if it is one that the question asks about.
    bool is_asked_about(StateId state) {
        const Archive::State& where = searches_.archive[state];
        return where.is_real &&
               diagrams_.contains(asked_at(where.location), searches_.archive.reader(state));
    }

    Answer test_for_loss(StateId state, bool is_thorough) {
        if (!searches_.archive[state].is_real && !fact_) {
            return std::nullopt;
        }
        if (fact_) {
            // Only the plain test is worth its cost for a lemma, which may just fail.
            const ValueSets values(context_, searches_.archive, state, question_.game);
            return values.may_hold(*fact_) || values.may_reach(searches_.target_of(question_))
                       ? Answer()
                       : Loss{state, {}};
        }
        std::optional<Closure> closure = searches_.find_plain_loss(question_, state);
        if (!closure && is_thorough) {
            closure = searches_.find_loss(question_, state, loss_precision_);
        }
        // The goal may be lost before the question is about it.
        if (closure && !is_asked_about(state) && context_.tuning.uses_play) {
            searches_.player.load(state);
            state = searches_.explorer.head_for({sandbox(), none, question_.from});
        }
        if (!closure || state == none || !is_asked_about(state) ||
            contains(system_, *closure, searches_.archive[state].location,
                     searches_.archive.reader(state))) {
            return std::nullopt;
        }
        return Loss{state, std::move(*closure)};
    }

    Answer test(bool is_complete) {
        const std::vector<std::pair<Loc, Set>> rest = uncovered();
        if (!rest.empty()) {
            query_.progress.variables = diagrams_.support(rest.front().second);
        }
        std::vector<StateId> states = counterexamples(rest);
        const auto refutes = [&](StateId state) {
            const Loc location = searches_.archive[state].location;
            const Set uncovered =
                std::ranges::find(rest, location, &std::pair<Loc, Set>::first)->second;
            return diagrams_.contains(uncovered, searches_.archive.reader(state)) &&
                   std::ranges::all_of(winning_->preimage().used(),
                                       [&](const Fact& fact) { return holds_in(state, fact); });
        };
        if (std::ranges::none_of(states, refutes) &&
            (is_complete || spent_on_closures_ <= spent() / 2)) {
            const Ticks before = context_.budget.spent();
            auto found = reach(rest, is_complete);
            spent_on_closures_ += context_.budget.spent() - before;
            if (Closure* closure = found ? std::get_if<Closure>(&*found) : nullptr) {
                for (const auto& entry : query_.progress.precision) {
                    if (system_.variables[entry.first].sort == Variable::Sort::number &&
                        std::ranges::binary_search(query_.progress.variables, entry.first)) {
                        searches_.precisions[entry.first] = query_.progress.precision;
                    }
                }
                Strategy strategy = winning_->strategy();
                strategy.rest = std::move(*closure);
                return strategy;
            }
            if (found) {
                query_.progress.precision.clear();
                met_.push_back(std::get<StateId>(*found));
                states.insert(states.begin(), met_.back());
            }
        }
        if (const auto lost = std::ranges::find_if(states, refutes); lost != states.end()) {
            // The earliest has done the least, so what it needs is likely to serve the others too.
            focus_ = std::ranges::min(states | std::views::filter(refutes));
            if (is_complete && fact_ && !winning_->preimage().has_rounded) {
                return Loss{*lost, {}};
            }
        }
        // Of those that are asked about, the latest have the least time left.
        std::ranges::stable_sort(
            states.begin() + static_cast<std::ptrdiff_t>(
                                 std::min(states.size(), met_.empty() ? std::size_t{0} : 1)),
            states.end(), std::greater(), [&](StateId state) {
                const Var period = context_.topology.period;
                return question_.scope == Scope::stops && question_.from != truth && refutes(state)
                           ? std::pair(searches_.archive.value(state, system_.day),
                                       period != none ? searches_.archive.value(state, period) : 0)
                           : std::pair<Value, Value>();
            });
        // Testing a state takes a pass over the story, so it gets a third of the work at most.
        for (const StateId state : states) {
            const Ticks before = context_.budget.spent();
            if (!is_complete && 3 * spent_on_losses_ + 5 * system_.edges.size() > spent()) {
                break;
            }
            Answer answer;
            if (is_complete) {
                answer = test_for_loss(state, true);
            } else if (tested_.insert(state).second) {
                context_.budget.attempt(spent() + 40 * system_.edges.size(), [&] {
                    answer = test_for_loss(state, std::has_single_bit(tested_.size()));
                });
            }
            if (answer) {
                return answer;
            }
            spent_on_losses_ += context_.budget.spent() - before;
        }
        return std::nullopt;
    }

    /// Looks for a way to an uncovered state, by backward search and by play in turn.
    std::optional<std::variant<Closure, StateId>>
    reach(const std::vector<std::pair<Loc, Set>>& rest, bool is_complete) {
        const std::set<Fact>& used = winning_->preimage().used();
        const Game game = fact_ || !used.empty() ? question_.game : Game::strict;
        // Landmarks are brought in only as states that lack them are found, and first those that
        // come about together with something that matters.
        std::set<Fact> relevant;
        std::set<Fact> related;
        for (const Var var : !used.empty() ? query_.progress.variables : std::vector<Var>()) {
            for (const Macro* macro :
                 searches_.macros.writing(var) | std::views::take(context_.tuning.helpers)) {
                for (const std::vector<Fact>* facts : {&macro->demands, &macro->achievements}) {
                    std::ranges::copy_if(*facts, inserter(related, related.end()),
                                         [&](const Fact& fact) { return used.contains(fact); });
                }
            }
        }
        constexpr std::size_t few = 6;
        relevant = related.size() <= few ? related : relevant;
        if (query_.progress.precision.empty() && rest.size() == 1 &&
            query_.progress.variables.size() <= few) {
            for (const Var var : query_.progress.variables) {
                if (system_.variables[var].sort == Variable::Sort::symbol) {
                    query_.progress.precision.emplace(var, context_.topology.hints.spans[var]);
                }
            }
            for (const Fact& fact : relevant) {
                query_.progress.precision.emplace(fact.var,
                                                  context_.topology.hints.spans[fact.var]);
            }
            for (const Var var : query_.progress.variables) {
                const Precision& helped = searches_.precisions[var];
                query_.progress.precision.insert(helped.begin(), helped.end());
            }
        }
        std::optional<std::variant<Closure, StateId>> found;
        for (Ticks allowance = std::max(spent(), context_.tuning.first_allowance / 4); !found;
             allowance *= 2) {
            context_.budget.attempt(allowance, [&] {
                while (!found) {
                    auto answer = searches_.reach(
                        target_of(rest, relevant), game, query_.progress.precision,
                        query_.progress.tries % 2 == 0 ? Tactic::reveal : Tactic::detour);
                    const std::size_t before = relevant.size();
                    for (const StateId* state = std::get_if<StateId>(&answer);
                         const auto* facts : {&std::as_const(related), &used}) {
                        if (state != nullptr && relevant.size() == before) {
                            std::ranges::copy_if(
                                *facts, inserter(relevant, relevant.end()),
                                [&](const Fact& fact) { return !holds_in(*state, fact); });
                        }
                    }
                    if (relevant.size() == before) {
                        found = std::move(answer);
                    }
                }
            });
            context_.budget.attempt(
                found || rest.empty() || !context_.tuning.uses_play ? 0 : allowance / 2, [&] {
                    while (!found) {
                        const auto& [location, set] = rest[++pursuits_ % rest.size()];
                        pursuit_.aim = {.location = location, .facts = any_facts(set)};
                        pursuit_.aim.facts.insert(pursuit_.aim.facts.end(), used.begin(),
                                                  used.end());
                        if (const StateId state = searches_.explorer.pursue(pursuit_);
                            state != none) {
                            found = state;
                        }
                    }
                });
            context_.budget.spend(1);
            if (!is_complete) {
                break;
            }
        }
        return found;
    }

    Target target_of(const std::vector<std::pair<Loc, Set>>& rest, const std::set<Fact>& facts) {
        Set where_they_hold = everything;
        for (const Fact& fact : facts) {
            where_they_hold =
                diagrams_.meet(where_they_hold, diagrams_.within(fact.var, fact.range));
        }
        Target target;
        std::unordered_map<Set, Index> numbers;
        for (const auto& [location, set] : rest) {
            target.seeds.push_back({location, diagrams_.write(diagrams_.meet(set, where_they_hold),
                                                              target.diagram, numbers)});
        }
        return target;
    }

    bool holds_in(StateId state, const Fact& fact) const {
        return fact.range.contains(searches_.archive.value(state, fact.var));
    }

    /// Facts that together put a state in the set.
    std::vector<Fact> any_facts(Set set) const {
        std::vector<Fact> facts;
        while (set > everything) {
            const Var var = diagrams_.variable(set);
            std::vector<std::pair<Interval, Set>> ways;
            Value low = system_.variables[var].domain.low;
            for (const auto [last, part] : diagrams_.cases(set)) {
                ways.resize(ways.size() + (part != nothing ? 1 : 0),
                            {{std::exchange(low, last + 1), last}, part});
            }
            const auto& way = ways[static_cast<std::size_t>(jitter(pursuits_ / 8, set) *
                                                            static_cast<float>(ways.size()))];
            facts.push_back({var, way.first});
            set = way.second;
        }
        return facts;
    }

    Searches& searches_;
    const Context& context_;
    const System& system_;
    const WayOutQuery& query_;
    Part part_;
    std::optional<Objective> fact_;
    WayOut question_;
    Diagrams diagrams_;
    /// Takes no landmark for granted.
    Preimage exact_;
    Ticks began_;
    std::vector<std::vector<Set>> hopeful_;
    Set context_set_ = everything;
    std::optional<Set> asked_in_sandbox_;
    std::unique_ptr<Winning> winning_;
    /// Uncovered states that a search has come to, and states already tested for being lost.
    std::vector<StateId> met_;
    std::set<StateId> tested_;
    StateId focus_ = none;
    Precision loss_precision_;
    Pursuit pursuit_{{none}};
    std::size_t pursuits_ = 0;
    Ticks spent_on_closures_ = 0;
    Ticks spent_on_losses_ = 0;
};

/// Tries the facts as lemmas, each after those that it wants in turn. A state from which one of
/// them is out of reach may be lost for the question too.
std::optional<Loss> try_lemmas(Searches& searches, const WayOutQuery& query,
                               std::vector<Objective> pending) {
    Budget& budget = searches.context.budget;
    Lemmas& lemmas = query.lemmas;
    std::set<StateId> tested;
    const auto give_up = [&] {
        for (const Objective& each : pending) {
            Status& status = lemmas.entries[each].status;
            status = status == Status::under_way ? Status::untried : status;
        }
    };
    while (!pending.empty()) {
        if (budget.spent() > query.deadline) {
            give_up();
            throw Undecided();
        }
        const Objective fact = pending.back();
        Lemmas::Entry& entry = lemmas.entries[fact];
        if (entry.status != Status::under_way && !lemmas.is_worth_trying(entry, query.allowance)) {
            pending.pop_back();
            continue;
        }
        std::optional<std::variant<Strategy, Loss>> found;
        const Ticks allowance = std::max(query.allowance, entry.credit);
        entry.status = Status::under_way;
        WayOutProgress progress{query.progress.tries};
        try {
            const WayOutQuery lemma{query.question, query.hopeful,   lemmas,
                                    progress,       query.allowance, query.deadline};
            budget.aside(allowance, [&] {
                found = Attempt(searches, lemma, Attempt::Part::sandbox, fact).run();
            });
        } catch (const LemmasWanted& wanted) {
            pending.insert(pending.end(), wanted.facts.begin(), wanted.facts.end());
            continue;
        }
        Strategy* strategy = found ? std::get_if<Strategy>(&*found) : nullptr;
        if (strategy != nullptr &&
            lemmas.admit(query.question, {fact, std::move(*strategy), entry.undoing})) {
            continue;
        }
        entry.status = Status::failed;
        entry.allowance = found ? UINT64_MAX : allowance;
        entry.cause = found || progress.missed == fact ? std::nullopt : progress.missed;
        const Loss* loss = found ? std::get_if<Loss>(&*found) : nullptr;
        if (loss == nullptr || !searches.archive[loss->state].is_real ||
            !tested.insert(loss->state).second ||
            !holds(searches.context.system, query.question.from,
                   searches.archive.reader(loss->state))) {
            continue;
        }
        query.progress.suspects.push_back(loss->state);
        std::optional<Closure> closure;
        budget.aside(query.allowance + 50 * searches.context.system.edges.size(),
                     [&] { closure = searches.find_plain_loss(query.question, loss->state); });
        if (closure) {
            give_up();
            return Loss{loss->state, std::move(*closure)};
        }
    }
    return std::nullopt;
}

} // namespace

std::variant<Escape, Loss> find_way_out(Searches& searches, const WayOutQuery& query) {
    Escape escape;
    const Closure empty{.elsewhere = std::vector<Index>(searches.context.system.sides.size())};
    escape.from_sandbox.rest = escape.from_elsewhere.rest = escape.fatal = empty;
    for (const Attempt::Part part : {Attempt::Part::sandbox, Attempt::Part::elsewhere}) {
        if (query.question.scope ==
            (part == Attempt::Part::sandbox ? Scope::silent : Scope::sandbox)) {
            continue;
        }
        std::optional<std::variant<Strategy, Loss>> found;
        while (!found) {
            try {
                found = Attempt(searches, query, part).run();
            } catch (const LemmasWanted& wanted) {
                if (std::optional<Loss> loss = try_lemmas(searches, query, wanted.facts)) {
                    found = std::move(*loss);
                }
            }
        }
        if (Loss* loss = std::get_if<Loss>(&*found)) {
            return std::move(*loss);
        }
        query.progress.precision.clear();
        (part == Attempt::Part::sandbox ? escape.from_sandbox : escape.from_elsewhere) =
            std::get<Strategy>(std::move(*found));
    }
    return escape;
}

} // namespace plotproof::proof
