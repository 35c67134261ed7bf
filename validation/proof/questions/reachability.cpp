#include "validation/proof/questions/reachability.hpp"

#include "engine/canonical/notation.hpp"
#include "engine/support/strings.hpp"
#include "validation/proof/questions/breaches.hpp"
#include "validation/proof/search/value_sets.hpp"

namespace plotproof::proof {
namespace {

using Act = Edge::Act;
using Type = Fault::Type;

/// Whether play that shows it is a fault, rather than play that cannot.
bool is_hazard(Type type) { return type <= Type::endless_gain; }

} // namespace

ReachQuestions::ReachQuestions(Inquiry& inquiry, const std::set<Way>& ways)
    : inquiry_(inquiry), system_(inquiry.system), player_(inquiry.searches.player) {
    const bool is_new_game = !inquiry.is_about_old_saves();
    std::vector<std::tuple<Type, Way, EdgeId>> parts;
    for (EdgeId id = 0; id < system_.edges.size(); ++id) {
        const Edge& edge = system_.edges[id];
        const Way way(edge.subject, edge.arm);
        if (!system_.is_today(edge.from)) {
            continue;
        }
        if (edge.is_fault()) {
            parts.emplace_back(type_of(edge), way, id);
        } else if (edge.act == Act::breach) {
            parts.emplace_back(type_of((*inquiry.lowered.watches)[edge.arm]), way, id);
        } else if (edge.act >= Act::choose && edge.act <= Act::draw &&
                   (is_new_game || ways.contains(way))) {
            parts.emplace_back(edge.subject.kind == Kind::choice ? Type::never_available
                                                                 : Type::dead_arm,
                               way, id);
        }
    }
    std::ranges::sort(parts);
    for (auto first = parts.begin(), end = first; first != parts.end(); first = end) {
        std::vector<EdgeId> edges;
        for (; end != parts.end() && std::get<0>(*end) == std::get<0>(*first) &&
               std::get<1>(*end) == std::get<1>(*first);
             ++end) {
            edges.push_back(std::get<2>(*end));
        }
        ask(std::get<0>(*first), std::get<1>(*first), std::move(edges));
    }
    for (Index claim = 0; claim < system_.claims.size(); ++claim) {
        const model::Ref subject = system_.claims[claim].subject;
        if (subject.kind == Kind::invariant || is_new_game) {
            ask(subject.kind == Kind::invariant ? Type::broken_invariant
                : subject.kind == Kind::goal    ? Type::unreachable_goal
                                                : Type::uncompletable_quest,
                {subject, 0}, {}, claim);
        }
    }
}

void ReachQuestions::ask(Type type, Way way, std::vector<EdgeId> edges, Index claim) {
    // No finding rests on entering a node, or on what old saves can take.
    const bool is_aside = way.second == none || (inquiry_.is_about_old_saves() && !is_hazard(type));
    const Weight weight =
        std::min(inquiry_.weight(type, way.first), is_aside ? Weight::allowed : Weight::error);
    if (weight != Weight::off && (is_aside || !inquiry_.is_reported(type, way.first))) {
        open_.push_back(static_cast<Index>(questions_.size()));
        questions_.push_back({type, way, weight, std::move(edges), claim});
    }
}

// A node can be out of reach although every way before it is taken: behind an effect that always
// faults, or behind a call that returns only to other callers.
void ReachQuestions::ask_about_nodes() {
    std::vector<bool> is_entered(inquiry_.model.nodes.size());
    std::map<Index, std::vector<EdgeId>> entrances;
    for (const bool is_second_pass : {false, true}) {
        for (EdgeId id = 0; id < system_.edges.size(); ++id) {
            const Index node = system_.edges[id].enters;
            if (node != none && player_.first_after(id) != none) {
                is_entered[node] = true;
            } else if (node != none && is_second_pass && !is_entered[node] &&
                       !inquiry_.context.is_dead(id)) {
                entrances[node].push_back(id);
            }
        }
    }
    for (auto& [node, edges] : entrances) {
        ask(Type::never_available, {{Kind::node, node}, none}, std::move(edges));
    }
    has_new_dead_edges_ = true;
}

std::string ReachQuestions::text(const Question& question) const {
    const std::string name = inquiry_.name(question.way.first);
    switch (question.type) {
    case Type::broken_invariant: return name + " can be broken";
    case Type::unreachable_goal: return name + " can be reached";
    case Type::uncompletable_quest: return name + " can be completed";
    case Type::never_available:
        return concat("play can ", question.way.second == none ? "enter " : "take ", name);
    case Type::dead_arm: return concat("play can take arm ", question.way.second + 1, " of ", name);
    default: return concat(name, " can meet ", rule_name(question.type));
    }
}

StateId ReachQuestions::trace(const Question& question) const {
    StateId first = question.claim != none ? player_.sighting(question.claim) : none;
    for (const EdgeId id : question.edges) {
        first = std::min(first, player_.first_after(id));
    }
    return first;
}

bool ReachQuestions::is_refuted(const Question& question) const {
    return question.claim != none ? inquiry_.verified.claims[question.claim] == false
                                  : std::ranges::all_of(question.edges, [this](EdgeId id) {
                                        return inquiry_.context.is_dead(id);
                                    });
}

bool ReachQuestions::settle(Question& question, std::string_view method) {
    const StateId state = trace(question);
    if (state == none && !is_refuted(question)) {
        return false;
    }
    if (is_hazard(question.type) == (state != none)) {
        try {
            report(question, state);
        } catch (const Undecided&) {
            return false;
        }
    }
    if (state != none) {
        evidence_.push_back(state);
        if (question.claim != none) {
            sightings_.emplace_back(state, question.claim);
        } else if (inquiry_.is_about_old_saves()) {
            taken_ways_.insert(question.way);
        }
    }
    inquiry_.log([&] { return text(question); }, state != none ? "yes" : "no",
                 question.method.empty() ? method : question.method, question.cost);
    return true;
}

void ReachQuestions::report(const Question& question, StateId state) {
    const model::Ref subject = question.way.first;
    const model::Model& model = inquiry_.model;
    if (question.type == Type::broken_invariant) {
        state = inquiry_.shortened(state, [&](Cursor& cursor) {
            return system_.locations[cursor.location()].is_stop() &&
                   system_.is_today(cursor.location()) &&
                   cursor.holds(system_.claims[question.claim].condition);
        });
        inquiry_.report(
            {question.type, subject,
             "does not always hold: " + notation(model, model.invariants[subject.index].holds),
             inquiry_.witness(state)});
    } else if (question.type == Type::unreachable_goal) {
        inquiry_.report({question.type, subject,
                         "holds at no stop: " + notation(model, model.goals[subject.index].reach)});
    } else if (question.type == Type::uncompletable_quest) {
        inquiry_.report({question.type, subject,
                         system_.claims[question.claim].condition == falsity
                             ? "has no stage that completes it"
                             : "is completed in no playthrough"});
    } else if (is_about_watches(question.type)) {
        // The state after the breach is archived, so the way to it is played again up to there.
        const Path path = inquiry_.searches.archive.path(state);
        const auto is_breach = [&](Move move) {
            return std::ranges::binary_search(question.edges, move.edge);
        };
        Cursor& cursor = inquiry_.searches.cursor;
        inquiry_.require([&] {
            cursor.load(Archive::start);
            std::for_each(path.begin(), std::ranges::find_if(path, is_breach),
                          [&](Move move) { cursor.take(move); });
            const StateId before = inquiry_.shortened(cursor.save(), [&](Cursor& each) {
                return std::ranges::any_of(question.edges,
                                           [&](EdgeId id) { return each.is_enabled(id); });
            });
            report_breach(inquiry_, before, question.edges.front());
            return true;
        });
    } else if (is_hazard(question.type)) {
        const auto enabled = [&](Cursor& cursor) {
            return std::ranges::find_if(question.edges,
                                        [&](EdgeId id) { return cursor.is_enabled(id); });
        };
        const StateId before = inquiry_.shortened(
            state, [&](Cursor& cursor) { return enabled(cursor) != question.edges.end(); });
        Cursor& cursor = inquiry_.searches.cursor;
        inquiry_.budget.aside(before != state ? inquiry_.budget.remaining() : 0, [&] {
            cursor.load(before);
            cursor.take({*enabled(cursor)});
            state = cursor.save();
        });
        Witness witness = inquiry_.witness(state);
        std::string problem = subject.kind == Kind::story
                                  ? "can leave the player in the sandbox with nothing to do"
                                  : "can be reached with no choice available";
        // The engine's own words, which begin with the subject.
        const std::string name = inquiry_.name(subject);
        if (const std::size_t at = witness.outcome.find(name);
            witness.is_refused && at != std::string::npos) {
            problem = witness.outcome.substr(at + name.size() + 1);
        }
        inquiry_.report({question.type, subject, std::move(problem), std::move(witness)});
    }
}

void ReachQuestions::update(std::string_view method) {
    std::erase_if(open_, [&](Index index) { return settle(questions_[index], method); });
    if (open_.empty() && !std::exchange(has_asked_about_nodes_, true) &&
        !inquiry_.is_about_old_saves()) {
        ask_about_nodes();
    }
}

void ReachQuestions::refute_by_value_sets(Game game) {
    const Context& context = inquiry_.context;
    const ValueSets values(context, inquiry_.searches.archive, Archive::start, game);
    Target target;
    std::vector<EdgeId> edges;
    for (EdgeId id = 0; id < system_.edges.size(); ++id) {
        if (!values.may_take(id) && !context.is_dead(id, game)) {
            target.seeds.push_back({system_.edges[id].from, 1, id});
            edges.push_back(id);
        }
    }
    if (!edges.empty()) {
        inquiry_.refute({game, values.certificate(target), std::move(edges), {}});
    }
    for (const Index index : open_) {
        const Index claim = questions_[index].claim;
        if (claim != none && !is_refuted(questions_[index]) &&
            !values.may_hold(system_.claims[claim].condition)) {
            inquiry_.refute({game,
                             values.certificate({.at_stops = system_.claims[claim].condition}),
                             {},
                             {claim}});
        }
    }
}

// One fault can have an edge for each stop of each release, or for each chain of callers.
bool ReachQuestions::is_sought_as_one(const Question& question) const {
    return is_hazard(question.type) && question.edges.size() > inquiry_.request.tuning.few_edges;
}

void ReachQuestions::refute_cheaply() {
    if (inquiry_.request.tuning.uses_value_sets) {
        inquiry_.budget.attempt(inquiry_.budget.remaining() / 8,
                                [&] { refute_by_value_sets(Game::strict); });
        update("value sets");
    }
    inquiry_.budget.attempt(inquiry_.budget.remaining() / 8, [&] {
        for (const Index index : open_) {
            for (const EdgeId id : is_hazard(questions_[index].type)
                                       ? std::span(questions_[index].edges)
                                       : std::span<EdgeId>()) {
                Task task{{{system_.edges[id].from, id}}, none, index};
                if (is_open(task)) {
                    search(task);
                }
                if (is_sought_as_one(questions_[index])) {
                    break;
                }
            }
        }
    });
    update("backward search");
}

// The edges by which play would first leave the locations that it has come to, on a way to the
// question's. `walked` tells for each location which question's walk has passed it.
std::vector<EdgeId> ReachQuestions::frontier(const Question& question,
                                             std::unordered_map<Loc, Index>& walked,
                                             Index walker) const {
    std::vector<EdgeId> found;
    for (std::vector<EdgeId> pending = question.edges; !pending.empty();) {
        const EdgeId id = pending.back();
        const Loc from = system_.edges[id].from;
        pending.pop_back();
        if (inquiry_.context.is_dead(id) || system_.edges[id].act == Act::write_host) {
            continue;
        }
        if (player_.first_at(from) != none) {
            found.push_back(id);
        } else if (walked.try_emplace(from, walker).second) {
            std::ranges::copy(system_.incoming.successors(from), back_inserter(pending));
        }
    }
    return found;
}

// A question with very many edges must not starve the others.
void ReachQuestions::keep_least_tried(std::vector<EdgeId>& edges) const {
    const std::size_t most = inquiry_.request.tuning.few_edges;
    std::erase_if(edges, [&](EdgeId id) { return inquiry_.context.is_dead(id); });
    if (edges.size() > most) {
        inquiry_.budget.spend(10 * edges.size());
        std::ranges::stable_sort(edges, {}, [&](EdgeId id) {
            const auto task = tasks_.find(id);
            return task != tasks_.end() ? task->second.searches + task->second.pursuit.tries : 0;
        });
        edges.resize(most);
    }
}

void ReachQuestions::plan_tasks() {
    update("play");
    if (std::exchange(has_new_dead_edges_, false) && inquiry_.request.tuning.uses_value_sets &&
        !open_.empty()) {
        inquiry_.budget.attempt(inquiry_.budget.remaining() / 8,
                                [&] { refute_by_value_sets(Game::strict); });
        update("value sets");
    }
    agenda_.clear();
    std::unordered_map<Loc, Index> walked;
    std::set<Index> planned;
    const auto plan = [&](Index key, Aim aim, Index claim, Index question) {
        if (planned.insert(key).second) {
            Task& task =
                tasks_.try_emplace(key, Task{{std::move(aim)}, claim, question}).first->second;
            task.question = question;
            agenda_.push_back(&task);
        }
    };
    for (const Index index : open_) {
        const Question& question = questions_[index];
        if (is_sought_as_one(question)) {
            const auto live = std::ranges::find_if(
                question.edges, [this](EdgeId id) { return !inquiry_.context.is_dead(id); });
            if (live != question.edges.end()) {
                plan(*live, {system_.edges[*live].from, *live}, none, index);
            }
        }
        if (question.claim != none) {
            plan(static_cast<Index>(system_.edges.size()) + question.claim,
                 {none, none, system_.claims[question.claim].condition}, question.claim, index);
        }
        const std::size_t walked_before = walked.size();
        std::vector<EdgeId> edges = frontier(question, walked, index);
        // A fault is often ruled out on the spot, however hard the way there is.
        if (is_hazard(question.type) || (edges.empty() && walked.size() > walked_before)) {
            edges.insert(edges.end(), question.edges.begin(), question.edges.end());
        }
        keep_least_tried(edges);
        for (const EdgeId id : edges) {
            plan(id, {system_.edges[id].from, id}, none, index);
        }
    }
    inquiry_.budget.spend(50 * (open_.size() + walked.size()));
}

bool ReachQuestions::is_open(const Task& task) const {
    const EdgeId edge = task.pursuit.aim.edge;
    return trace(questions_[task.question]) == none &&
           (task.claim != none
                ? !is_refuted(questions_[task.question])
                : player_.first_after(edge) == none && !inquiry_.context.is_dead(edge));
}

ReachQuestions::Task* ReachQuestions::next_task(std::size_t& position) {
    for (; position < agenda_.size(); ++position) {
        if (is_open(*agenda_[position])) {
            return agenda_[position++];
        }
    }
    // The other kind of work goes on about where it was.
    const std::size_t before = std::max<std::size_t>(agenda_.size(), 1);
    plan_tasks();
    for (std::size_t* each : {&next_to_play_, &next_to_search_}) {
        *each = each == &position ? 0 : *each * agenda_.size() / before;
    }
    return nullptr;
}

void ReachQuestions::play() {
    Explorer& explorer = inquiry_.searches.explorer;

    Task* task = next_task(next_to_play_);
    const Loc location = task != nullptr ? task->pursuit.aim.location : none;
    if (task != nullptr && (location == none || player_.first_at(location) != none)) {
        const Ticks before = inquiry_.budget.spent();
        inquiry_.budget.attempt(inquiry_.budget.remaining() / 8,
                                [&] { explorer.pursue(task->pursuit); });
        questions_[task->question].cost += inquiry_.budget.spent() - before;
    }
}

void ReachQuestions::search() {
    if (Task* task = next_task(next_to_search_)) {
        search(*task);
    }
}

void ReachQuestions::search(Task& task) {
    constexpr unsigned most_doublings = 40;
    Budget& budget = inquiry_.budget;
    const Aim& aim = task.pursuit.aim;
    const Ticks before = budget.spent();
    // The tactics take turns, beginning with the best for the likelier answer. Each keeps what it
    // has learned.
    const bool has_sandbox = !system_.locations[system_.today().sandbox].edges().empty();
    const unsigned turn = has_sandbox ? task.searches : 3 * task.searches;
    const auto tactic =
        !has_sandbox ? Tactic::reveal
                     : static_cast<Tactic>(
                           (2 * turn + (is_hazard(questions_[task.question].type) ? 2 : 0)) % 3);
    const Ticks allowance = inquiry_.request.tuning.first_allowance
                            << std::min(2 * turn / 3, most_doublings);
    Precision& precision = task.precisions[static_cast<std::size_t>(tactic)];
    ++task.searches;
    if (precision.empty() && tactic != Tactic::detour) {
        for_each_variable(
            system_, task.claim != none ? aim.condition : system_.edges[aim.edge].guard,
            [&](Var var) { precision.emplace(var, inquiry_.topology.hints.spans[var]); });
    }
    budget.attempt(std::min(allowance, budget.remaining() / 4), [&] {
        const Question& question = questions_[task.question];
        const bool is_whole =
            task.claim != none ||
            (is_sought_as_one(question) && std::ranges::binary_search(question.edges, aim.edge));
        std::vector<EdgeId> edges = is_whole ? question.edges : std::vector{aim.edge};
        Target target{.at_stops = task.claim != none ? aim.condition : falsity};
        for (const EdgeId id : edges) {
            target.seeds.push_back({system_.edges[id].from, 1, id});
        }
        auto found = inquiry_.searches.reach(target, Game::strict, precision, tactic);
        if (Closure* closure = std::get_if<Closure>(&found)) {
            inquiry_.refute({Game::strict, std::move(*closure), std::move(edges),
                             std::vector<Index>(task.claim != none ? 1 : 0, task.claim)});
            has_new_dead_edges_ =
                has_new_dead_edges_ || (task.claim == none && !system_.edges[aim.edge].is_fault() &&
                                        system_.edges[aim.edge].act != Act::breach);
        } else if (inquiry_.request.tuning.uses_play) {
            inquiry_.searches.explorer.wander();
        }
    });
    Question& question = questions_[task.question];
    question.cost += budget.spent() - before;
    if (trace(question) != none || is_refuted(question)) {
        question.method = "backward search";
    }
}

void ReachQuestions::finish() {
    update("play");
    const Archive& archive = inquiry_.searches.archive;
    std::vector<Index> numbers;
    Traces traces{archive.tree(evidence_, numbers), {}};
    for (const auto& [state, claim] : sightings_) {
        traces.sightings.emplace(numbers[archive[state].step], claim);
    }
    const auto is_confirmed = [&](const Question& question) {
        return trace(question) == none ||
               std::ranges::binary_search(open_, &question - questions_.data()) ||
               (question.claim != none ? inquiry_.verified.claims[question.claim] == true
                                       : std::ranges::any_of(question.edges, [this](EdgeId id) {
                                             return inquiry_.verified.taken[id];
                                         }));
    };
    if (!checker::admit(inquiry_.verified, traces) ||
        !std::ranges::all_of(questions_, is_confirmed)) {
        throw std::logic_error("the checker refuses a trace that was played");
    }
    // A question is folded into the one that it waits for, unless that weighs less.
    std::unordered_map<EdgeId, Index> askers;
    for (const Index index : open_) {
        for (const EdgeId id : questions_[index].edges) {
            askers.try_emplace(id, index);
        }
    }
    std::unordered_map<Loc, Index> walked;
    std::map<Index, Index> waits_for;
    std::map<Index, std::size_t> listed;
    for (const Index index : open_) {
        const Question& question = questions_[index];
        Index& first = waits_for[index] = index;
        for (const EdgeId id : question.edges) {
            const auto passed = walked.find(system_.edges[id].from);
            first = passed != walked.end() ? waits_for[passed->second] : first;
        }
        for (const EdgeId id : frontier(question, walked, index)) {
            first = askers.contains(id) && (first != index || askers[id] == index ||
                                            std::ranges::count(question.edges, id) == 0)
                        ? askers[id]
                        : first;
            if (first == index) {
                break;
            }
        }
        ++listed[questions_[first].weight >= question.weight ? first : index];
    }
    for (const auto& [index, count] : listed) {
        const Question& question = questions_[index];
        std::vector<Var> vars;
        for (const Task* task : agenda_) {
            for (const auto& entry : task->question == index ? task->precisions[1] : Precision()) {
                vars.resize(vars.size() + (std::ranges::count(vars, entry.first) == 0 ? 1 : 0),
                            entry.first);
            }
        }
        inquiry_.open.push_back({question.type, question.way.first, question.weight, text(question),
                                 count - 1, inquiry_.large_numbers(vars),
                                 !is_hazard(question.type)});
    }
}

std::map<Way, std::vector<EdgeId>> ReachQuestions::dead_ways() const {
    std::map<Way, std::vector<EdgeId>> ways;
    for (const Question& question : questions_) {
        if (question.type >= Type::never_available && question.way.second != none &&
            is_refuted(question)) {
            ways.emplace(question.way, question.edges);
        }
    }
    return ways;
}

bool ReachQuestions::is_taken(const Way& way) const { return taken_ways_.contains(way); }

} // namespace plotproof::proof
