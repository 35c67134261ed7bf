#include "validation/proof/questions/unused.hpp"

#include "engine/canonical/notation.hpp"
#include "engine/support/strings.hpp"

namespace plotproof::proof {
namespace {

using Test = model::Condition::Test;

std::vector<std::string> guards_of(const model::Model& model, Index node) {
    std::vector<std::string> guards;
    const model::Exit& exit = model.nodes[node].exit;
    if (const auto* branch = std::get_if<model::Branch>(&exit)) {
        for (const model::Branch::Arm& arm : branch->arms) {
            guards.push_back(notation(model, arm.when));
        }
    } else if (const auto* random = std::get_if<model::Random>(&exit)) {
        for (const model::Random::Arm& arm : random->arms) {
            guards.push_back(notation(model, arm.when));
        }
    }
    return guards;
}

// Arms have no IDs. They keep their place unless some were added or removed.
Index earlier_arm(const model::Model& old, Index node, const model::Model& now, Way way) {
    const std::vector<std::string> before = guards_of(old, node);
    const std::vector<std::string> after = guards_of(now, way.first.index);
    const auto alike = std::ranges::find(before, after[way.second]);
    return before.size() == after.size() ? way.second
           : alike != before.end()       ? static_cast<Index>(alike - before.begin())
                                         : none;
}

// Drops each part of the guard that is not needed to make it impossible.
std::string why_never(Inquiry& inquiry, const model::Condition& when,
                      std::span<const EdgeId> edges) {
    const System& system = inquiry.system;
    Searches& searches = inquiry.searches;
    Precision precision;
    const auto can_hold = [&](const model::Condition& condition) {
        const FormulaId formula = inquiry.lowered.words.back().formula(condition);
        Diagrams diagrams(inquiry.context);
        Target target;
        std::unordered_map<Set, Index> numbers;
        const Index set = diagrams.write(
            Preimage(inquiry.context, diagrams, Game::strict).where(formula, Modality::may),
            target.diagram, numbers);
        for (const EdgeId id : edges) {
            target.seeds.push_back({system.edges[id].from, set});
        }
        return std::holds_alternative<StateId>(searches.reach(target, Game::strict, precision));
    };
    // What a short search cannot rule out is taken to be possible.
    const auto may_hold = [&](const model::Condition& condition) {
        bool is_possible = true;
        precision.clear();
        inquiry.budget.attempt(2 * Tuning().first_allowance,
                               [&] { is_possible = can_hold(condition); });
        return is_possible;
    };
    const Edge& first = system.edges[edges.front()];
    if (std::ranges::all_of(edges, [&](EdgeId id) {
            return searches.player.first_at(system.edges[id].from) == none;
        })) {
        return "play never gets past what comes before it";
    }
    bool is_shadowed = false;
    inquiry.budget.attempt(system.locations[first.from].is_ordered ? 2 * Tuning().first_allowance
                                                                   : 0,
                           [&] { is_shadowed = can_hold(when); });
    if (is_shadowed || when.is_always()) {
        return first.act == Edge::Act::take_arm ? "an earlier arm holds whenever it does"
               : first.act == Edge::Act::choose_automatically
                   ? "an earlier automatic interaction runs whenever it could"
                   : "play never gets past what comes before it";
    }
    model::Condition core = when;
    for (std::size_t part = core.operands.size();
         core.test == Test::all && part-- > 0 && core.operands.size() > 1;) {
        model::Condition rest = core;
        rest.operands.erase(rest.operands.begin() + static_cast<std::ptrdiff_t>(part));
        core = may_hold(rest) ? core : rest;
    }
    const std::size_t parts = core.test == Test::all ? core.operands.size() : 0;
    return concat('`', notation(inquiry.model, parts == 1 ? core.operands.front() : core),
                  parts > 1 ? "` never hold together " : "` never holds ",
                  system.locations[first.from].is_ordered &&
                          core.operands.size() == when.operands.size()
                      ? "when it is its turn"
                      : "there");
}

} // namespace

std::map<Way, Way> ways_in(const model::Model& old, const model::Model& now,
                           const std::set<Way>& ways) {
    const save::Upgrade upgrade(now, old.ids(Kind::migration));
    std::map<Way, Way> found;
    for (const Kind kind : {Kind::node, Kind::choice}) {
        for (Index index = 0; index < old.count(kind) && !ways.empty(); ++index) {
            const save::Landing landing = upgrade.land(kind, old.id(kind, index));
            const model::Ref subject{kind, landing.is_found() ? landing.index : none};
            for (auto way = ways.lower_bound({subject, 0});
                 way != ways.end() && way->first == subject; ++way) {
                const Index arm = kind == Kind::choice ? 0 : earlier_arm(old, index, now, *way);
                if (arm != none) {
                    found.emplace(Way({kind, index}, arm), *way);
                }
            }
        }
    }
    return found;
}

void list_unreachable(const Inquiry& inquiry, Proof& proof) {
    const model::Model& model = inquiry.model;
    std::vector<bool> may_enter(model.nodes.size());
    std::vector<bool> may_choose(model.choices.size());
    for (EdgeId id = 0; id < inquiry.system.edges.size(); ++id) {
        const Edge& edge = inquiry.system.edges[id];
        if (edge.enters != none && !inquiry.context.is_dead(id)) {
            may_enter[edge.enters] = true;
        }
        if (edge.subject.kind == Kind::choice && !edge.is_fault() && !inquiry.context.is_dead(id)) {
            may_choose[edge.subject.index] = true;
        }
    }
    for (Index node = 0; node < model.nodes.size(); ++node) {
        if (!may_enter[node]) {
            proof.unreachable_nodes.push_back(model.nodes[node].id);
        }
    }
    for (Index choice = 0; choice < model.choices.size(); ++choice) {
        if (!may_choose[choice]) {
            proof.unavailable_choices.push_back(model.choices[choice].id);
        }
    }
}

std::map<Way, std::string> explain_unused(Inquiry& inquiry,
                                          const std::map<Way, std::vector<EdgeId>>& dead_ways) {
    const model::Model& model = inquiry.model;
    const Player& player = inquiry.searches.player;
    std::vector<bool> is_entered(model.nodes.size());
    for (EdgeId id = 0; id < inquiry.system.edges.size(); ++id) {
        if (const Index node = inquiry.system.edges[id].enters;
            node != none && player.first_after(id) != none) {
            is_entered[node] = true;
        }
    }
    std::map<Way, std::string> causes;
    for (const auto& entry : dead_ways) {
        const auto [subject, arm] = entry.first;
        const Index node =
            subject.kind == Kind::node ? subject.index : model.choices[subject.index].node;
        if (node == none ? player.first_at(inquiry.system.today().arrival) == none
                         : !is_entered[node]) {
            continue;
        }
        const model::Exit* exit = subject.kind == Kind::node ? &model.nodes[node].exit : nullptr;
        const auto* branch = std::get_if<model::Branch>(exit);
        const model::Condition& when = exit == nullptr ? model.choices[subject.index].when
                                       : branch != nullptr
                                           ? branch->arms[arm].when
                                           : std::get<model::Random>(*exit).arms[arm].when;
        std::string& cause = causes[entry.first] =
            concat('`', notation(model, when), "` never holds when it is its turn");
        inquiry.budget.attempt(inquiry.budget.remaining() / 64,
                               [&] { cause = why_never(inquiry, when, entry.second); });
    }
    return causes;
}

} // namespace plotproof::proof
