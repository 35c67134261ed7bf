#include "validation/proof/questions/ways_out.hpp"

#include "engine/support/strings.hpp"
#include "validation/proof/questions/bounds.hpp"
#include "validation/proof/questions/losses.hpp"

namespace plotproof::proof {
namespace {

using Scope = WayOut::Scope;
using Type = Fault::Type;

constexpr model::Ref story{Kind::story, 0};

void add_exits(WayOut& question, const std::vector<EdgeId>& edges) {
    question.exits.insert(question.exits.end(), edges.begin(), edges.end());
    std::ranges::sort(question.exits);
}

WayOut finishing(const Inquiry& inquiry) {
    const System& system = inquiry.system;
    WayOut question{
        .scope = Scope::stops, .havens = finishes(system.today()), .spares_dead_ends = true};
    // Where a softlock is meant, a save that was already in it is not stranded by an update.
    question.spares_lost_saves = !inquiry.reported(Type::softlock).empty();
    for (std::size_t side = 0; side + 1 < system.sides.size() && question.spares_lost_saves;
         ++side) {
        std::ranges::copy(finishes(system.sides[side]), back_inserter(question.havens));
    }
    for (const EdgeId id : system.incoming.successors(system.sink)) {
        const Edge& edge = system.edges[id];
        if (system.is_today(edge.from) &&
            (!edge.is_fault() || edge.subject.kind == Kind::migration ||
             inquiry.weight(type_of(edge), edge.subject) == Weight::error)) {
            question.exits.push_back(id);
        }
    }
    std::ranges::sort(question.exits);
    return question;
}

bool has_context_of(const Context& context, const WayOut& question, const Lemma& lemma) {
    Diagrams diagrams(context);
    const FormulaId within = question.scope == Scope::stops ? question.from : truth;
    return diagrams.read(lemma.strategy.diagram)[lemma.strategy.context] ==
           Preimage(context, diagrams, question.game).where(within, Modality::may);
}

std::vector<bool> marks_of(const Winners& winners, std::size_t count) {
    std::vector<bool> marks(count);
    for (const Index state : winners) {
        marks[state] = true;
    }
    return marks;
}

} // namespace

WayOutQuestions::WayOutQuestions(Inquiry& inquiry, std::vector<Evidence::WayOuts> kept,
                                 const std::vector<StateId>& kept_states)
    : inquiry_(inquiry), system_(inquiry.system), searches_(inquiry.searches),
      left_for_more_softlocks_(inquiry.request.tuning.further_softlocks) {
    ask(Type::endless_loop, story,
        {.scope = Scope::silent, .goal = truth, .havens = {system_.sink}});
    ask(Type::softlock, story, finishing(inquiry));
    for (const auto& [subject, way_out] : system_.promises) {
        const Type type = subject.kind == Kind::goal ? Type::lost_goal : Type::stuck_quest;
        if (!inquiry.is_reported(type, subject)) {
            ask(type, subject, way_out);
        }
    }
    for (const model::Ref subject : inquiry.reported(Type::endless_loop)) {
        note_loop(subject);
    }
    if (Question* softlock = find(Type::softlock); softlock != nullptr && has_softlock_error()) {
        softlock->is_decided = true;
    }
    std::unordered_map<std::uint64_t, Question*> by_key;
    for (Question& question : questions_) {
        by_key[question.found.key] = &question;
    }
    for (Evidence::WayOuts& each : kept) {
        if (const auto question = by_key.find(each.key); question != by_key.end()) {
            std::ranges::transform(each.losses, each.losses.begin(),
                                   [&](Index step) { return kept_states[step]; });
            question->second->kept = std::move(each);
        }
    }
}

void WayOutQuestions::ask(Type type, model::Ref subject, WayOut way_out) {
    Question question{type, subject, std::move(way_out)};
    if (weight(question) != Weight::off) {
        question.found.key = key_of(concat(rule_name(type), ' ', inquiry_.name(subject)));
        renew_lemmas(questions_.emplace_back(std::move(question)));
    }
}

void WayOutQuestions::renew_lemmas(Question& question) {
    question.lemmas = std::make_shared<Lemmas>();
    question.lemmas->admit = [this, &question](const WayOut& way_out, const Lemma& lemma) {
        return inquiry_.budget.aside(inquiry_.budget.remaining(), [&] {
            inquiry_.require([&] { return checker::admit(inquiry_.verified, way_out, lemma); });
            note_lemma(question, lemma);
        });
    };
    if (const WayOut& asked = question.way_out; question.subject != story) {
        const FormulaId context = asked.scope == Scope::stops ? asked.from : truth;
        question.lemmas =
            shared_lemmas_.try_emplace({asked.game, context}, question.lemmas).first->second;
    }
}

// The checker has just admitted it.
void WayOutQuestions::note_lemma(Question& question, const Lemma& lemma) {
    const auto& errand =
        get<3>(std::prev(inquiry_.verified.lemmas.upper_bound(lemma.fact))->second);
    question.lemmas->note_proved(lemma.fact, errand ? &*errand : nullptr);
    if (inquiry_.request.evidence && question.hopeful.empty()) {
        question.found.lemmas.push_back(lemma);
    }
}

WayOutQuestions::Question* WayOutQuestions::find(Type type) {
    const auto found = std::ranges::find(questions_, type, &Question::type);
    return found != questions_.end() ? &*found : nullptr;
}

std::string WayOutQuestions::text(const Question& question) const {
    switch (question.type) {
    case Type::endless_loop: return "silent steps can go on for ever";
    case Type::softlock: return "play can come to a softlock";
    case Type::lost_goal: return inquiry_.name(question.subject) + " can be lost while it is open";
    default: return inquiry_.name(question.subject) + " can get stuck";
    }
}

// The first two stand for findings about any subject, so no allowance applies to them.
Weight WayOutQuestions::weight(const Question& question) const {
    const model::Ref any{Kind::story, none};
    return inquiry_.weight(question.type, question.subject == story ? any : question.subject);
}

bool WayOutQuestions::has_softlock_error() const {
    return std::ranges::any_of(inquiry_.reported(Type::softlock), [this](model::Ref subject) {
        return inquiry_.weight(Type::softlock, subject) == Weight::error;
    });
}

// The softlock may then be one that only the softening has revealed.
bool WayOutQuestions::has_softened_cause() const {
    const auto is_softened = [this](Type type) {
        return inquiry_.weight(type, {Kind::story, none}) == Weight::off ||
               std::ranges::any_of(inquiry_.reported(type), [&](model::Ref subject) {
                   return inquiry_.weight(type, subject) != Weight::error;
               });
    };
    return std::ranges::any_of(
        std::array{Type::dead_end, Type::endless_loop, Type::out_of_range, Type::missing_item},
        is_softened);
}

bool WayOutQuestions::is_waiting(const Question& question) const {
    const Type cause =
        question.type == Type::lost_goal ? Type::unreachable_goal : Type::uncompletable_quest;
    return question.subject != story &&
           ((has_softlock_error() && !has_softened_cause()) ||
            (inquiry_.is_reported(cause, question.subject) &&
             inquiry_.weight(cause, question.subject) == Weight::error));
}

bool WayOutQuestions::is_done() const {
    return !waits_for(Game::strict) && !waits_for(Game::patient);
}

bool WayOutQuestions::waits_for(Game game) const {
    const auto is_open = [&](const Question& question) {
        return !question.is_decided && question.way_out.game == game && !is_waiting(question);
    };
    if (game == Game::patient && !inquiry_.has_patient_game) {
        return false;
    }
    const auto next =
        questions_.begin() + static_cast<std::ptrdiff_t>(std::min(next_, questions_.size()));
    return std::any_of(next, questions_.end(), is_open) ||
           std::any_of(questions_.begin(), next, is_open);
}

checker::IsReported WayOutQuestions::is_reported() const {
    return [this](EdgeId edge) { return is_softlock_reported(inquiry_, edge); };
}

void WayOutQuestions::decide(Question& question, std::string_view method) {
    question.is_decided = true;
    question.hopeful = {};
    const bool is_violated = question.subject == story
                                 ? !inquiry_.reported(question.type).empty()
                                 : inquiry_.is_reported(question.type, question.subject);
    inquiry_.log([&] { return text(question); }, is_violated ? "yes" : "no", method,
                 question.cost + inquiry_.budget.spent() - began_);
}

void WayOutQuestions::note_loop(model::Ref subject) {
    const std::vector<EdgeId> edges = edges_of_loop(system_, subject);
    if (Question* loops = find(Type::endless_loop)) {
        if (std::ranges::includes(loops->way_out.exits, edges) && !edges.empty()) {
            throw Undecided();
        }
        add_exits(loops->way_out, edges);
    }
    Question* softlock = find(Type::softlock);
    if (softlock != nullptr && inquiry_.weight(Type::endless_loop, subject) == Weight::error) {
        add_exits(softlock->way_out, edges);
        softlock->hopeful.clear();
        renew_lemmas(*softlock);
    }
}

bool WayOutQuestions::find_runaway(Question& question, std::span<const StateId> states) {
    for (const StateId state : states) {
        if (runs_away(inquiry_, state)) {
            const std::size_t before = inquiry_.faults.size();
            const model::Ref subject = report_loop(inquiry_, state);
            if (inquiry_.faults.size() == before) {
                continue;
            }
            Precision precision;
            bool is_endless = false;
            inquiry_.budget.attempt(Tuning().first_allowance, [&] {
                is_endless = searches_.find_loss(question.way_out, state, precision).has_value();
            });
            has_excused_runaway_ =
                has_excused_runaway_ ||
                (!is_endless && inquiry_.weight(Type::endless_loop, subject) != Weight::error);
            note_loop(subject);
            return true;
        }
    }
    return false;
}

// Value sets from one played state can show at once that it is lost, for any of the questions.
void WayOutQuestions::patrol() {
    const std::vector<StateId>& played = searches_.player.novel_states();
    const float luck = jitter(++patrols_, 0);
    const StateId state =
        played[static_cast<std::size_t>((1 - luck * luck) * static_cast<float>(played.size() - 1))];
    std::array<std::optional<ValueSets>, 2> values;
    searches_.cursor.load(state);
    for (std::size_t index = questions_.size(); index-- > 0;) {
        Question& question = questions_[index];
        const WayOut& asked = question.way_out;
        inquiry_.budget.spend(10);
        if (question.is_decided || question.type == Type::endless_loop ||
            !is_asked_about(inquiry_, asked, searches_.cursor) ||
            searches_.cursor.holds(asked.goal) ||
            !all_contain(system_, question.hopeful, searches_.cursor)) {
            continue;
        }
        std::optional<ValueSets>& each = values[static_cast<std::size_t>(asked.game)];
        if (!each) {
            each.emplace(inquiry_.context, searches_.archive, state, asked.game);
        }
        if (!each->may_reach(searches_.target_of(asked))) {
            question.kept.losses.push_back(state);
            next_ = index;
        }
    }
}

void WayOutQuestions::search() {
    constexpr unsigned most_doublings = 40;
    Budget& budget = inquiry_.budget;
    if (inquiry_.request.tuning.uses_value_sets && 5 * spent_on_patrols_ < spent_on_tries_) {
        const Ticks before = budget.spent();
        budget.attempt(budget.remaining() / 8, [&] { patrol(); });
        spent_on_patrols_ += budget.spent() - before + 100;
        return;
    }
    // The softlock gets as much as all others together, as they may turn out to wait for it.
    Question* softlock = find(Type::softlock);
    const bool is_due = softlock != nullptr && !softlock->is_decided && !has_softlock_error() &&
                        softlock->progress.tries > 0 && 2 * softlock->cost < spent_on_tries_;
    for (std::size_t count = 0; count < questions_.size(); ++count) {
        Question& question = is_due ? *softlock : questions_[next_ %= questions_.size()];
        next_ += is_due ? 0 : 1;
        if (question.is_decided || is_waiting(question)) {
            continue;
        }
        const bool is_extra = question.type == Type::softlock && has_softlock_error();
        const Ticks allowance = std::min(inquiry_.request.tuning.first_allowance << std::min(
                                             2 * question.progress.tries, most_doublings),
                                         budget.remaining() / 3);
        const Ticks for_one_pass =
            question.way_out.scope != Scope::sandbox ? 600 * system_.edges.size() : 0;
        const Ticks before = began_ = budget.spent();
        budget.attempt(allowance + for_one_pass, [&] { search(question, allowance); });
        ++question.progress.tries;
        began_ = budget.spent();
        question.cost += began_ - before;
        spent_on_tries_ += question.is_decided ? 0 : began_ - before;
        question.lemmas->share_out(question.is_decided ? 0 : began_ - before);
        left_for_more_softlocks_ -=
            is_extra ? std::min(left_for_more_softlocks_, budget.spent() - before) : 0;
        if (is_extra && !question.is_decided && left_for_more_softlocks_ <= 4 * allowance) {
            decide(question, "a state that is lost");
        }
        return;
    }
}

// Each goes on from where the last try stopped.
void WayOutQuestions::bound_dates(Ticks allowance) {
    const Ticks deadline = inquiry_.budget.spent() + 8 * allowance;
    const Game game = waits_for(Game::patient) ? Game::patient : Game::strict;
    for (; next_date_ < system_.variables.size() && inquiry_.budget.spent() < deadline;
         ++next_date_) {
        if (system_.variables[next_date_].sort == Variable::Sort::date &&
            next_date_ != system_.day) {
            bound(inquiry_, game, next_date_, 4 * allowance);
        }
    }
}

bool WayOutQuestions::use_kept(Question& question) {
    Budget& budget = inquiry_.budget;
    budget.aside(budget.remaining() / 4, [&] {
        for (const Lemma& lemma : std::exchange(question.kept.lemmas, {})) {
            if (!question.lemmas->entries.contains(lemma.fact) &&
                checker::admit(inquiry_.verified, question.way_out, lemma) &&
                has_context_of(inquiry_.context, question.way_out, lemma)) {
                note_lemma(question, lemma);
            }
        }
        for (const StateId state : std::exchange(question.kept.losses, {})) {
            question.progress.suspects.push_back(state);
            Cursor& cursor = searches_.cursor;
            cursor.load(state);
            if (!question.is_decided && all_contain(system_, question.hopeful, cursor) &&
                is_asked_about(inquiry_, question.way_out, cursor)) {
                if (auto closure = searches_.find_plain_loss(question.way_out, state)) {
                    note_loss(question, {state, std::move(*closure)});
                }
            }
        }
        for (Escape& escape : std::exchange(question.kept.escapes, {})) {
            if (!question.is_decided &&
                checker::proves(inquiry_.verified, question.way_out, escape, is_reported())) {
                question.found.escapes.push_back(std::move(escape));
                decide(question, "a certificate of the last run");
            }
        }
    });
    return question.is_decided;
}

void WayOutQuestions::search(Question& question, Ticks allowance) {
    const bool had_error = has_softlock_error();
    if (use_kept(question) || has_softlock_error() != had_error) {
        return;
    }
    // A run that seems endless usually is, and is then found below at far less cost.
    if (question.type == Type::endless_loop && question.progress.tries > 0) {
        std::vector<StateId> states(searches_.player.runaways.begin() +
                                        static_cast<std::ptrdiff_t>(runaways_tested_),
                                    searches_.player.runaways.end());
        runaways_tested_ += states.size();
        inquiry_.budget.aside(inquiry_.budget.remaining() / 2,
                              [&] { find_runaway(question, states); });
    }
    if (question.type != Type::endless_loop || question.progress.tries > 0) {
        bound_dates(allowance);
    }
    const Ticks deadline =
        inquiry_.budget.spent() + std::min(32 * allowance + 1000 * system_.edges.size(),
                                           had_error ? left_for_more_softlocks_ : UINT32_MAX);
    while (!question.is_decided && has_softlock_error() == had_error) {
        auto found = find_way_out(searches_, {question.way_out, question.hopeful, *question.lemmas,
                                              question.progress,
                                              4 * allowance + 60 * system_.edges.size(), deadline});
        if (Loss* loss = std::get_if<Loss>(&found)) {
            const bool is_noted = inquiry_.budget.aside(
                inquiry_.budget.remaining(), [&] { note_loss(question, std::move(*loss)); });
            if (!is_noted) {
                throw Undecided();
            }
        } else if (accept(question, std::get<Escape>(std::move(found)))) {
            decide(question, "a way out");
        }
    }
}

// With softlocks reported, it remains to show that no other step leads to the states they lose.
bool WayOutQuestions::accept(Question& question, Escape escape) {
    const std::size_t known_losses = question.hopeful.size();
    while (!question.hopeful.empty()) {
        Diagrams diagrams(inquiry_.context);
        Preimage preimage(inquiry_.context, diagrams, Game::strict);
        std::vector<std::vector<Set>> sets;
        sets.reserve(question.hopeful.size());
        for (const Closure& closure : question.hopeful) {
            sets.push_back(diagrams.read(closure.diagram));
        }
        const auto hopeful = [&](Loc location) {
            Set set = everything;
            for (std::size_t index = 0; index < sets.size(); ++index) {
                set = diagrams.meet(
                    set, sets[index][set_at(system_, question.hopeful[index], location)]);
            }
            return system_.is_today(location) || question.way_out.spares_lost_saves ? set
                                                                                    : everything;
        };
        Target target;
        std::unordered_map<Set, Index> numbers;
        for (EdgeId id = 0; id < system_.edges.size(); ++id) {
            const Edge& edge = system_.edges[id];
            if (edge.to != system_.sink && !inquiry_.context.is_dead(id) &&
                !is_softlock_reported(inquiry_, id)) {
                const Set losing = diagrams.meet(
                    hopeful(edge.from),
                    preimage.before(edge, diagrams.minus(everything, hopeful(edge.to)),
                                    Modality::may));
                if (losing != nothing) {
                    target.seeds.push_back(
                        {edge.from, diagrams.write(losing, target.diagram, numbers), id});
                }
            }
        }
        Precision precision;
        auto found = searches_.reach(target, Game::strict, precision);
        if (Closure* closure = std::get_if<Closure>(&found)) {
            escape.fatal = std::move(*closure);
            escape.hopeful = question.hopeful;
            break;
        }
        note_fatal_step(question, std::get<StateId>(found));
        if (question.is_decided) {
            return false;
        }
    }
    const bool is_loop_question = question.type == Type::endless_loop;
    // It may lead through states that have since turned out to be lost.
    const bool is_outdated = question.hopeful.size() > known_losses;
    bool holds = false;
    inquiry_.require([&] {
        return (holds =
                    checker::proves(inquiry_.verified, question.way_out, escape, is_reported())) ||
               is_loop_question || is_outdated;
    });
    if (!holds && is_outdated) {
        return false;
    }
    // The way out of a silent loop can be too long for the engine.
    if (!holds) {
        std::vector<StateId> states;
        for (Loc location = 0; location < system_.locations.size(); ++location) {
            if (inquiry_.topology.is_on_silent_loop[location] &&
                searches_.player.first_at(location) != none) {
                states.push_back(searches_.player.first_at(location));
            }
        }
        if (!find_runaway(question, states)) {
            throw Undecided();
        }
    } else if (inquiry_.request.evidence) {
        question.found.escapes.push_back(std::move(escape));
    }
    return holds;
}

// The state has a step to one that is lost. It is lost itself, or that step is a new finding.
void WayOutQuestions::note_fatal_step(Question& question, StateId state) {
    WayOut finishing = question.way_out;
    finishing.exits.clear();
    Precision precision;
    const Loc location = searches_.archive[state].location;
    if (system_.is_today(location) || finishing.spares_lost_saves) {
        if (std::optional<Closure> closure = searches_.find_loss(finishing, state, precision)) {
            question.hopeful.push_back(std::move(*closure));
            renew_lemmas(question);
            return;
        }
    }
    Cursor& cursor = searches_.cursor;
    for (const EdgeId id : system_.locations[location].edges()) {
        const Edge& edge = system_.edges[id];
        std::vector<Value> values = {0};
        for (const Closure& closure :
             edge.takes_value() ? std::span(question.hopeful) : std::span<Closure>()) {
            for (const Diagram::Node& node : closure.diagram.nodes) {
                for (const Diagram::Case& each : node.var == edge.assignments[0].var
                                                     ? std::span(node.cases)
                                                     : std::span<const Diagram::Case>()) {
                    values.insert(values.end(), {Interval::int32().clamp(each.last),
                                                 Interval::int32().clamp(each.last + 1)});
                }
            }
        }
        for (const Value value : values) {
            cursor.load(state);
            if (edge.to == system_.sink || is_softlock_reported(inquiry_, id) ||
                !cursor.is_enabled(id)) {
                break;
            }
            cursor.take({id, static_cast<std::int32_t>(value)});
            if (all_contain(system_, question.hopeful, cursor)) {
                continue;
            }
            const StateId lost = cursor.save();
            if (std::optional<Closure> closure =
                    searches_.find_loss(question.way_out, lost, precision)) {
                note_loss(question, {lost, std::move(*closure)});
                return;
            }
        }
    }
    throw Undecided();
}

void WayOutQuestions::note_loss(Question& question, Loss loss) {
    if (question.type == Type::softlock) {
        note_softlock(question, std::move(loss));
        return;
    }
    const StateId state = shortened(inquiry_, question.way_out, loss);
    question.found.losses.push_back(state);
    if (question.type == Type::endless_loop) {
        note_loop(report_loop(inquiry_, state));
        return;
    }
    std::vector<Closure> hopeful = {std::move(loss.hopeful)};
    report_broken_promise(inquiry_, question.subject, state,
                          point_of_no_return(inquiry_, question.way_out, state, hopeful, false));
    decide(question, "a state that is lost");
}

void WayOutQuestions::note_softlock(Question& question, Loss loss) {
    // Whatever follows is lost too, so any stop where play can go on shows the softlock.
    Cursor& cursor = searches_.cursor;
    cursor.load(loss.state);
    for (unsigned steps = 0; !is_asked_about(inquiry_, question.way_out, cursor); ++steps) {
        const Location& here = system_.locations[cursor.location()];
        if (here.is_stop() || here.edges().empty() || steps > inquiry_.request.tuning.silent_run) {
            throw Undecided();
        }
        cursor.take({cursor.any_silent_edge(jitter(question.progress.tries, steps))});
    }
    loss.state = cursor.save();
    const std::size_t before = inquiry_.faults.size();
    // Beside a first one, a softlock is worth reporting only with its cause.
    const bool is_further = !inquiry_.reported(Type::softlock).empty();
    const StateId shortest = shortened(inquiry_, question.way_out, loss);
    searches_.explorer.hopeful.push_back(loss.hopeful);
    question.hopeful.push_back(std::move(loss.hopeful));
    renew_lemmas(question);
    for (const StateId state : {shortest, loss.state}) {
        if (inquiry_.faults.size() == before) {
            report_softlock(inquiry_, state,
                            point_of_no_return(inquiry_, question.way_out, state, question.hopeful,
                                               is_further));
            question.found.losses.push_back(state);
        }
    }
    // With no way to finish at all, every state is lost for the one reason.
    if (!inquiry_.is_about_old_saves() && inquiry_.is_reported(Type::softlock, story) &&
        has_softlock_error()) {
        decide(question, "a state that is lost");
    }
}

void WayOutQuestions::answer_from(PlainSearch& graph) {
    for (Question& question : questions_) {
        if (!question.is_decided && !is_waiting(question) &&
            question.way_out.game == graph.graph()->game) {
            began_ = inquiry_.budget.spent();
            if (inquiry_.budget.attempt(inquiry_.budget.remaining(),
                                        [&] { answer_from(graph, question); })) {
                decide(question, "plain search");
            }
        }
    }
}

void WayOutQuestions::answer_from(PlainSearch& search, Question& question) {
    const WayOut& asked = question.way_out;
    const StateGraph& graph = *search.graph();
    const auto count = static_cast<Index>(search.size());
    const Winners winners = search.winners(asked, true);
    const std::vector<bool> wins = marks_of(winners, count);
    // Plays the moves, and gives the position in the whole way of the one that is `fatal`.
    const auto play = [&](std::span<const Index> moves, std::size_t fatal) {
        const auto turn = fatal < moves.size()
                              ? std::optional(Turn{
                                    searches_.archive.path(search.play(moves.first(fatal))).size()})
                              : std::nullopt;
        return std::pair(search.play(moves), turn);
    };
    std::vector<bool> doomed(count);
    for (Index state = 0; state < count; ++state) {
        const Loc location = graph.locations[state];
        const bool is_asked =
            asked.scope == Scope::silent
                ? system_.is_today(location)
                : (asked.scope == Scope::stops || location == system_.today().sandbox) &&
                      search.holds(state, asked.from);
        if (wins[state] || !is_asked ||
            (asked.spares_dead_ends && !search.moves(state).empty() &&
             system_.edges[search.moves(state)[0].edge].is_fallback)) {
            continue;
        }
        doomed[state] = true;
        const auto way = question.type != Type::softlock ? search.way_to(state) : std::nullopt;
        if (way && question.type == Type::endless_loop) {
            note_loop(report_loop(inquiry_, search.play(*way)));
            return answer_from(search, question);
        }
        if (way) {
            const auto last = std::find_if(way->rbegin(), way->rend(), [&](Index move) {
                return wins[search.source_of(move)];
            });
            const bool is_start = last == way->rend() ||
                                  system_.edges[graph.moves[*last].edge].act == Edge::Act::begin;
            const auto [lost, turn] = play(
                *way, is_start ? way->size() : static_cast<std::size_t>(way->rend() - last - 1));
            report_broken_promise(inquiry_, question.subject, lost, turn);
            return;
        }
    }
    Winners finishers;
    if (question.type == Type::softlock && std::ranges::count(doomed, true) > 0) {
        finishers = search.winners(asked, false);
        const std::vector<bool> finishes = marks_of(finishers, count);
        const std::vector<Index> onward = search.spread(doomed, finishes);
        const auto show = [&](std::vector<Index> moves, Index state, std::size_t fatal) {
            for (; onward[state] != none; state = graph.moves[moves.back()].to) {
                moves.push_back(onward[state]);
            }
            const auto [stuck, turn] = play(moves, fatal);
            report_softlock(inquiry_, stuck, turn);
        };
        if (doomed[0]) {
            show({}, 0, SIZE_MAX);
        }
        for (Index move = 0; move < graph.moves.size(); ++move) {
            const auto [to, edge] = graph.moves[move];
            if (to != none && doomed[to] && finishes[search.source_of(move)] &&
                !is_softlock_reported(inquiry_, edge)) {
                std::vector<Index> way =
                    search.way_to(search.source_of(move)).value_or(std::vector<Index>());
                way.push_back(move);
                show(way, to, way.size() - 1);
            }
        }
    } else {
        doomed.clear();
    }
    bool holds = false;
    inquiry_.require([&] {
        return (holds = checker::proves(inquiry_.verified, asked,
                                        GraphEscape{winners, finishers, doomed}, is_reported())) ||
               question.type == Type::endless_loop;
    });
    if (!holds) {
        // The last winner is the furthest from a stop.
        const std::vector<StateId> furthest = {
            search.play(search.way_to(winners.back()).value_or(std::vector<Index>()))};
        if (!find_runaway(question, furthest)) {
            throw Undecided();
        }
        answer_from(search, question);
    }
}

// A move may have been blamed before it was known that no ending can be reached at all.
void WayOutQuestions::absolve_moves() {
    const Question* softlock = find(Type::softlock);
    const auto is_blamed = [](const Fault& fault) {
        return fault.type == Type::softlock && fault.subject != story;
    };
    const auto blamed = std::ranges::find_if(inquiry_.faults, is_blamed);
    if (blamed == inquiry_.faults.end() || inquiry_.is_about_old_saves() ||
        softlock->way_out.havens.size() > 1 ||
        !std::ranges::all_of(system_.incoming.successors(system_.today().ended),
                             [this](EdgeId id) { return inquiry_.context.is_dead(id); })) {
        return;
    }
    Witness witness = blamed->witness.value_or(Witness());
    witness.turn = Witness::Turn::none;
    std::erase_if(inquiry_.faults, is_blamed);
    report_no_ending(inquiry_, std::move(witness));
}

void WayOutQuestions::finish() {
    absolve_moves();
    for (const Question& question : questions_) {
        if (is_waiting(question)) {
            std::erase_if(inquiry_.faults, [&](const Fault& fault) {
                return fault.type == question.type && fault.subject == question.subject;
            });
        } else if (!question.is_decided ||
                   (has_excused_runaway_ && question.type != Type::endless_loop &&
                    !inquiry_.is_reported(question.type, question.subject))) {
            const bool is_further = question.type == Type::softlock && has_softlock_error();
            inquiry_.open.push_back(
                {question.type, question.subject, is_further ? Weight::allowed : weight(question),
                 text(question), 0, inquiry_.large_numbers(question.progress.variables)});
        }
    }
}

std::vector<Evidence::WayOuts> WayOutQuestions::take_evidence() {
    std::vector<Evidence::WayOuts> all;
    all.reserve(questions_.size());
    for (Question& question : questions_) {
        all.push_back(std::move(question.found));
    }
    return all;
}

} // namespace plotproof::proof
