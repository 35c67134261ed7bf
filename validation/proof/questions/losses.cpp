#include "validation/proof/questions/losses.hpp"

#include "engine/model/references.hpp"
#include "engine/play/stepper.hpp"
#include "engine/support/strings.hpp"

namespace plotproof::proof {
namespace {

using Act = Edge::Act;
using Type = Fault::Type;

constexpr model::Ref story{Kind::story, 0};

std::optional<std::size_t> to_mark(std::optional<Turn> turn) {
    return turn && turn->is_sure ? std::optional(turn->position) : std::nullopt;
}

std::string what_is_lost(const model::Model& model) {
    constexpr std::size_t most = 5;
    std::vector<std::string_view> endings;
    visit_logic(model, [&](model::Ref, const auto& definition) {
        visit_parts(definition, [&](const auto& part) {
            if constexpr (std::same_as<decltype(part), const model::Target&>) {
                if (part.way == model::Target::Way::end_story &&
                    (endings.empty() || endings.back() != definition.id)) {
                    endings.push_back(definition.id);
                }
            }
        });
    });
    if (endings.empty()) {
        return "the conversation cannot be left";
    }
    const std::string more =
        endings.size() > most ? concat(" and ", endings.size() - most, " more") : "";
    endings.resize(std::min(endings.size(), most));
    return concat("no ending can be reached (", join(endings, ", "), more, ')');
}

} // namespace

// Plays on until only the loop itself is left, and takes its first interaction, or else node.
model::Ref report_loop(Inquiry& inquiry, StateId trapped) {
    const System& system = inquiry.system;
    const std::size_t steps = 2000;
    Cursor& cursor = inquiry.searches.cursor;
    cursor.load(trapped);
    std::set<std::pair<bool, model::Ref>> subjects;
    for (std::size_t step = 0; step < 2 * steps || subjects.empty(); ++step) {
        const Location& here = system.locations[cursor.location()];
        if (here.is_stop() || here.edges().empty()) {
            throw Undecided();
        }
        const EdgeId id = cursor.any_silent_edge(jitter(step, 0));
        const Edge& edge = system.edges[id];
        if (step >= steps && inquiry.topology.is_on_silent_loop[edge.from]) {
            if (edge.act == Act::choose_automatically) {
                subjects.emplace(false, edge.subject);
            } else if (edge.enters != none) {
                subjects.emplace(true, model::Ref{Kind::node, edge.enters});
            }
        }
        cursor.take({id});
    }
    const model::Ref subject = subjects.begin()->second;
    inquiry.report({Type::endless_loop, subject, std::string(play::endless_loop_problem),
                    inquiry.witness(trapped)});
    return subject;
}

std::vector<EdgeId> edges_of_loop(const System& system, model::Ref subject) {
    std::vector<EdgeId> edges;
    for (EdgeId id = 0; id < system.edges.size(); ++id) {
        const Edge& edge = system.edges[id];
        if (system.is_today(edge.from) && !system.locations[edge.from].is_stop() &&
            (subject.kind == Kind::node
                 ? edge.enters == subject.index
                 : edge.act == Act::choose_automatically && edge.subject == subject)) {
            edges.push_back(id);
        }
    }
    return edges;
}

bool runs_away(Inquiry& inquiry, StateId state) {
    const System& system = inquiry.system;
    const Archive& archive = inquiry.searches.archive;
    std::uint64_t steps = 0;
    for (Index step = archive[state].step; step != none; step = archive.steps()[step].parent) {
        const Edge& edge = system.edges[archive.steps()[step].edge];
        steps += edge.steps;
        if (system.locations[edge.from].is_stop()) {
            break;
        }
    }
    Cursor& cursor = inquiry.searches.cursor;
    for (cursor.load(state); steps <= system.silent_step_limit;) {
        const Location& here = system.locations[cursor.location()];
        if (!here.is_ordered || here.edges().empty()) {
            return false;
        }
        const EdgeId edge = cursor.forced();
        steps += system.edges[edge].steps;
        cursor.take({edge});
    }
    return system.is_today(archive[state].location);
}

bool is_softlock_reported(const Inquiry& inquiry, EdgeId id) {
    if (id == none) {
        return inquiry.is_about_old_saves() || inquiry.is_reported(Type::softlock, story);
    }
    const Edge& edge = inquiry.system.edges[id];
    if (edge.act == Act::update) {
        return inquiry.is_reported(Type::softlock, story);
    }
    return !inquiry.system.is_today(edge.from) ||
           (is_decision(inquiry.system, id) && inquiry.is_reported(Type::softlock, edge.subject));
}

void report_no_ending(Inquiry& inquiry, Witness witness) {
    inquiry.report(
        {Type::softlock, story,
         "cannot be finished at all: whatever the player does, " + what_is_lost(inquiry.model),
         std::move(witness)});
}

void report_softlock(Inquiry& inquiry, StateId stuck, std::optional<Turn> fatal) {
    const EdgeId id = fatal ? inquiry.searches.archive.path(stuck)[fatal->position].edge : none;
    if (is_softlock_reported(inquiry, id)) {
        return;
    }
    if (!fatal) {
        report_no_ending(inquiry, inquiry.witness(stuck));
        return;
    }
    const model::Ref subject = inquiry.system.edges[id].subject;
    const std::string_view lead =
        subject == story ? "can be left where "
        : fatal->is_sure ? "can pass a point of no return: after it, "
                         : "can be taken at or after a point of no return: from there, ";
    inquiry.report({Type::softlock, subject, concat(lead, what_is_lost(inquiry.model)),
                    inquiry.witness(stuck, to_mark(fatal))});
}

void report_broken_promise(Inquiry& inquiry, model::Ref subject, StateId lost,
                           std::optional<Turn> fatal) {
    const bool is_goal = subject.kind == Kind::goal;
    inquiry.report({is_goal ? Type::lost_goal : Type::stuck_quest, subject,
                    is_goal ? "can be lost for good while it is open"
                            : "can be left under way with no way to complete or fail it",
                    inquiry.witness(lost, to_mark(fatal))});
}

bool is_asked_about(const Inquiry& inquiry, const WayOut& question, Cursor& cursor) {
    const System& system = inquiry.system;
    const Loc here = cursor.location();
    const Location& location = system.locations[here];
    const bool is_in_scope =
        question.scope == WayOut::Scope::sandbox ? here == system.today().sandbox
        : question.scope == WayOut::Scope::stops ? location.is_stop()
                                                 : inquiry.topology.is_on_silent_loop[here];
    const auto is_dead_end = [&](EdgeId id) {
        return system.edges[id].is_fallback && cursor.is_enabled(id);
    };
    return is_in_scope && system.is_today(here) && cursor.holds(question.from) &&
           !(question.spares_dead_ends && std::ranges::any_of(location.edges(), is_dead_end));
}

StateId shortened(Inquiry& inquiry, const WayOut& question, const Loss& loss) {
    return inquiry.shortened(loss.state, [&](Cursor& cursor) {
        return !contains(inquiry.system, loss.hopeful, cursor.location(), cursor) &&
               is_asked_about(inquiry, question, cursor);
    });
}

std::optional<Turn> point_of_no_return(Inquiry& inquiry, const WayOut& question, StateId lost,
                                       std::vector<Closure>& hopeful, bool must_be_sure) {
    const System& system = inquiry.system;
    Searches& searches = inquiry.searches;
    const Path path = searches.archive.path(lost);
    std::vector<std::pair<std::size_t, StateId>> decisions;
    searches.cursor.load(Archive::start);
    for (std::size_t position = 0; position < path.size(); ++position) {
        if (is_decision(system, path[position].edge) &&
            system.edges[path[position].edge].act != Act::begin) {
            decisions.emplace_back(position, searches.cursor.save());
        }
        searches.cursor.take(path[position]);
    }
    WayOut finishing = question;
    finishing.exits.clear();
    Precision precision;
    for (const auto& [position, before] : decisions | std::views::reverse) {
        const StateId state = before;
        const Loc location = searches.archive[state].location;
        if (!system.is_today(location) && !question.spares_lost_saves) {
            return Turn{position};
        }
        if (std::ranges::any_of(hopeful, [&](const Closure& closure) {
                return !contains(system, closure, location, searches.archive.reader(state));
            })) {
            continue;
        }
        std::optional<Closure> closure;
        const auto search = [&](Ticks most) {
            return inquiry.budget.aside(
                most, [&] { closure = searches.find_loss(finishing, state, precision); });
        };
        bool is_sure = search(inquiry.request.tuning.first_allowance);
        if (!is_sure) {
            inquiry.budget.aside(inquiry.budget.remaining(),
                                 [&] { closure = searches.find_plain_loss(finishing, state); });
            is_sure =
                closure ||
                search(std::min(inquiry.budget.remaining() / 16,
                                (question.spares_dead_ends ? 100 : 10) * Tuning().first_allowance));
        }
        if (!is_sure && must_be_sure) {
            throw Undecided();
        }
        if (!closure) {
            return Turn{position, is_sure};
        }
        hopeful.push_back(std::move(*closure));
    }
    return std::nullopt;
}

} // namespace plotproof::proof
