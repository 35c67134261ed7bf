// The part of Inquiry about getting stuck: silent loops and softlocks.
#include "engine/model/references.hpp"
#include "engine/play/stepper.hpp"
#include "engine/support/strings.hpp"
#include "validation/proof/inquiry.hpp"

namespace plotproof::proof {
namespace {

constexpr model::Ref story{Kind::story, 0};

/// The nodes and interactions that end the story.
std::vector<std::string_view> endings_of(const model::Model& model) {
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
    return endings;
}

bool finishes_in_sandbox(const model::Model& model) {
    return model.interactions.empty() || endings_of(model).empty();
}

std::string what_is_lost(const model::Model& model) {
    constexpr std::size_t most = 5;
    std::vector<std::string_view> endings = endings_of(model);
    if (endings.empty()) {
        return "the conversation cannot be left";
    }
    const std::string more =
        endings.size() > most ? concat(" and ", endings.size() - most, " more") : "";
    endings.resize(std::min(endings.size(), most));
    return concat("no ending can be reached (", join(endings, ", "), more, ')');
}

} // namespace

void Inquiry::ask_about_loops() {
    std::vector<bool> is_safe;
    if (!attempt([&] {
            is_safe = bench_.surely_leading_to(
                [](const Spot& spot) { return spot.role >= Spot::Role::sink; });
        })) {
        note_open("silent nodes can loop for ever", {});
        return;
    }
    std::vector<Digraph::Edge> silent;
    for (const Edge& edge : system_.edges) {
        if (edge.from != none && system_.spots[edge.from].role < Spot::Role::sink &&
            !system_.spots[edge.from].is_old && bench_.may_be_reached(edge.from)) {
            silent.push_back({edge.from, edge.to});
        }
    }
    const std::vector<Index> component = Digraph(system_.spots.size(), silent).components();
    std::map<Index, std::set<SpotId>> loops;
    for (const Digraph::Edge& edge : silent) {
        if (component[edge.from] == component[edge.to]) {
            loops[component[edge.from]].insert(edge.from);
        }
    }
    for (const auto& [number, spots] : loops) {
        if (std::ranges::all_of(spots, [&](SpotId spot) { return is_safe[spot]; })) {
            continue;
        }
        const auto with_node =
            std::ranges::min(spots, {}, [&](SpotId spot) { return system_.spots[spot].node; });
        const Index node = system_.spots[with_node].node;
        ask(concat(node != none ? name({Kind::node, node}) : "automatic interactions",
                   " can loop silently for ever"),
            [this, loop = std::vector(spots.begin(), spots.end())] { decide_loop(loop); });
    }
}

void Inquiry::decide_loop(const std::vector<SpotId>& loop) {
    WayOut way(bench_, milestones_,
               {.scope = WayOut::Scope::loop,
                .goal = [](SpotId) { return Formulas::falsity; },
                .from = [](SpotId) { return Formulas::truth; },
                .loop = loop});
    const auto trapped = way.find_lost();
    if (!trapped) {
        // The engine takes a silent run that is too long for an endless one.
        if (way.longest_way() >= play::silent_step_limit) {
            throw Undecided();
        }
        return;
    }
    const MomentId moment = shortened(*trapped).moment;
    const model::Ref subject = blame_loop(moment);
    if (is_wanted(Type::endless_loop, subject)) {
        report({Type::endless_loop, subject,
                "is part of a silent loop from which no stop can be reached", witness(moment)});
    }
    if (request_.is_error(Type::endless_loop, subject)) {
        traps_.push_back(loop);
    } else {
        has_allowed_trap_ = true;
    }
}

// Plays on until only the loop itself is left, and takes its first interaction, or else node.
model::Ref Inquiry::blame_loop(MomentId trapped) {
    constexpr std::size_t steps = 2000;
    Moments& moments = bench_.moments;
    const Moments::Trial trial(moments);
    std::set<Index> interactions;
    std::set<Index> nodes;
    for (std::size_t step = 0; step < steps; ++step) {
        const Spot& spot = system_.spots[moments.spot(trapped)];
        const auto edges = spot.edges();
        const EdgeId taken =
            !spot.is_ordered
                ? edges[static_cast<std::ptrdiff_t>((step * 2654435761U >> 16U) % edges.size())]
                : *std::ranges::find_if(edges, [&](EdgeId edge) {
                      return system_.formulas.holds(system_.edges[edge].guard,
                                                    moments.reader(trapped));
                  });
        if (step >= steps / 2) {
            nodes.insert(spot.node);
            interactions.insert(system_.edges[taken].act == Edge::Act::choose_automatically
                                    ? system_.edges[taken].subject.index
                                    : none);
        }
        trapped = moments.after(trapped, {taken});
    }
    return *interactions.begin() != none ? model::Ref{Kind::choice, *interactions.begin()}
                                         : model::Ref{Kind::node, *nodes.begin()};
}

void Inquiry::decide_softlocks() {
    const bool is_known = std::ranges::find(known_, Type::softlock, &Fault::type) != known_.end();
    if (content_.released && (has_softlock_error() || !request_.is_error(Type::softlock, story))) {
        return;
    }
    const bool finishes[] = {finishes_in_sandbox(model_),
                             content_.released && finishes_in_sandbox(content_.released->model())};
    const auto finish = [&](SpotId id) {
        const Spot& spot = system_.spots[id];
        const bool is_finish = spot.role == Spot::Role::ended || id == system_.error_sink ||
                               (spot.role == Spot::Role::sandbox && finishes[spot.is_old ? 1 : 0]);
        return is_finish ? Formulas::truth : Formulas::falsity;
    };
    // Where an allowed softlock exists, a save that was already in it is not stranded by the
    // update.
    WayOut way(bench_, milestones_,
               {.scope = is_known ? WayOut::Scope::both_releases : WayOut::Scope::today,
                .goal = finish,
                .from =
                    [&](SpotId spot) {
                        return system_.spots[spot].role == Spot::Role::sink ? Formulas::falsity
                                                                            : Formulas::truth;
                    },
                .traps = traps_});
    if (!way.find_lost()) {
        return;
    }
    way.decide_all();
    if (!content_.released || is_known) {
        const bool has_refusals = has_allowed_trap_ || bench_.may_be_reached(system_.refusal_sink);
        while (!blame_steps(way, has_refusals)) {
            way.look_closer();
        }
    }
    if (reported_.lower_bound({Type::softlock, {}}) !=
        reported_.lower_bound({Type::out_of_range, {}})) {
        return;
    }
    // No step of the story is to blame, so outside help is.
    if (const auto stuck = reach(bench_, way.stuck_stops())) {
        const MomentId moment = shortened(*stuck).moment;
        const std::vector<Move> path = bench_.moments.path(moment);
        const auto help =
            std::ranges::find(path.rbegin(), path.rend(),
                              content_.released ? Edge::Act::update : Edge::Act::write_host,
                              [&](const Move& move) { return system_.edges[move.edge].act; });
        const bool is_host = help != path.rend() && !content_.released;
        report_softlock(is_host ? system_.edges[help->edge].subject : story, moment,
                        is_host ? std::optional(static_cast<std::size_t>(path.rend() - help - 1))
                                : std::nullopt);
    }
}

// Returns false if a step's loss turns out to end only in allowed faults, and needs a closer look.
bool Inquiry::blame_steps(WayOut& way, bool has_refusals) {
    const std::vector<Target> stuck_stops = way.stuck_stops();
    for (const Target& step : way.steps_into_loss(has_refusals)) {
        const bool is_start = step.edge == none;
        const model::Ref subject = is_start ? story : system_.edges[step.edge].subject;
        const bool is_in_old_story =
            system_.spots[step.spot].is_old &&
            (is_start || system_.edges[step.edge].act != Edge::Act::update);
        if (is_in_old_story || !is_wanted(Type::softlock, subject) ||
            (is_start &&
             !system_.formulas.holds(step.before, bench_.moments.reader(Moments::first)))) {
            continue;
        }
        std::optional<Arrival> fatal =
            is_start ? Arrival{Moments::first, step} : reach(bench_, {step});
        if (!fatal) {
            continue;
        }
        fatal = is_start ? fatal : shortened(*fatal);
        const MomentId lost = is_start
                                  ? Moments::first
                                  : bench_.moments.after(fatal->moment, {step.edge, fatal->value});
        const auto stuck = reach(bench_, stuck_stops, {.from = lost, .has_outside_help = false});
        if (!stuck) {
            return false;
        }
        report_softlock(subject, stuck->moment,
                        is_start ? std::nullopt
                                 : std::optional(bench_.moments.path(fatal->moment).size()));
    }
    return true;
}

void Inquiry::report_softlock(model::Ref subject, MomentId stuck,
                              std::optional<std::size_t> fatal_move) {
    const std::string_view lead = subject != story    ? "can pass a point of no return: after it, "
                                  : content_.released ? "can be left where "
                                                      : "begins in a softlock: ";
    report({Type::softlock, subject, concat(lead, what_is_lost(model_)),
            witness(stuck, fatal_move ? Witness::Turn::point_of_no_return : Witness::Turn::none,
                    fatal_move.value_or(0))});
}

} // namespace plotproof::proof
