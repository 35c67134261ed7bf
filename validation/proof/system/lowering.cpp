#include "validation/proof/system/lowering.hpp"

#include "engine/support/overloaded.hpp"

#include <map>

namespace plotproof::proof {
namespace {

using Act = Edge::Act;
using Role = Spot::Role;
using Way = model::Target::Way;

constexpr model::Ref story{Kind::story, 0};

/// A node under one call stack.
struct Position {
    /// 0 is the empty stack.
    Index stack;
    Index node;
};

/// Lowers the parts of one release that are asked for, and all that they lead to.
class StoryLowerer {
public:
    explicit StoryLowerer(Site site)
        : site_(std::move(site)), model_(site_.words.model()), system_(site_.system),
          uncalled_(model_.nodes.size()) {
        side_.arrival = site_.add_spot({Role::arrival});
        side_.sandbox = site_.add_spot({Role::sandbox, false});
        side_.ended = site_.add_spot({Role::ended, false});
    }

    Site& site() { return site_; }
    const Side& side() const { return side_; }
    std::span<const std::pair<Position, SpotId>> stops() const { return stops_; }

    SpotId start() { return model_.start != none ? entry({0, model_.start}) : side_.arrival; }

    SpotId entry(Position position) {
        if (spots_of(position).entry == none) {
            const model::Node& node = model_.nodes[position.node];
            const CellId mark = site_.words.cell(Kind::node, position.node);
            SpotId spot = body(position);
            if (mark != none || !node.effects.empty()) {
                const SpotId inside = std::exchange(spot, site_.add_spot({.node = position.node}));
                Track(site_, {.from = spot})
                    .mark(mark)
                    .apply(node.effects, {Kind::node, position.node})
                    .end_at(inside);
            }
            system_.spots[spot].is_entry = true;
            spots_of(position).entry = spot;
        }
        return spots_of(position).entry;
    }

    /// The node once its effects are done.
    SpotId body(Position position) {
        if (spots_of(position).body == none) {
            const bool is_stop = model_.nodes[position.node].is_stop();
            spots_of(position).body = site_.add_spot(
                {is_stop ? Role::stop : Role::silent, !is_stop, false, position.node});
            pending_.push_back(position);
            if (is_stop) {
                stops_.emplace_back(position, spots_of(position).body);
            }
        }
        return spots_of(position).body;
    }

    Index push(Position caller) {
        const auto [found, is_new] =
            stack_ids_.try_emplace({caller.stack, caller.node}, static_cast<Index>(stacks_.size()));
        if (is_new) {
            stacks_.push_back(caller);
        }
        return found->second;
    }

    /// Outermost first.
    std::vector<Index> callers(Index stack) const {
        std::vector<Index> nodes;
        for (; stack != 0; stack = stacks_[stack].stack) {
            nodes.push_back(stacks_[stack].node);
        }
        return {nodes.rbegin(), nodes.rend()};
    }

    void lay_sandbox() {
        std::vector<Index> offered;
        for (const Index interaction : model_.interactions) {
            if (model_.choices[interaction].automatic) {
                lay_choice(side_.arrival, 0, interaction, Act::choose_automatically);
            } else {
                offered.push_back(interaction);
            }
        }
        Track(site_, {.from = side_.arrival}).end_at(side_.sandbox);
        if (!model_.interactions.empty()) {
            lay_menu(side_.sandbox, 0, offered, story);
        }
    }

    void lay_pending() {
        while (!pending_.empty()) {
            const Position position = pending_.back();
            pending_.pop_back();
            lay_exit(position);
        }
    }

    /// Call once the other edges are in their final order.
    Side with_host_writes() {
        for (Index variable = 0; variable < model_.variables.size(); ++variable) {
            if (model_.variables[variable].host) {
                side_.host_writes.push_back(static_cast<EdgeId>(system_.edges.size()));
                system_.edges.push_back({.act = Act::write_host,
                                         .subject = {Kind::variable, variable},
                                         .assignments = {input(variable)}});
            }
        }
        return side_;
    }

private:
    struct Spots {
        SpotId entry = none;
        SpotId body = none;
    };

    Spots& spots_of(Position position) {
        return position.stack == 0 ? uncalled_[position.node]
                                   : called_[std::uint64_t{position.stack} << 32U | position.node];
    }

    Assignment input(Index variable) const {
        return {site_.words.cell(Kind::variable, variable), Assignment::Mode::input,
                site_.words.inputs(variable)};
    }

    SpotId target(Index stack, model::Target to, model::Ref holder) {
        for (; to.way == Way::return_to_caller; stack = stacks_[stack].stack) {
            if (stack == 0) {
                // Only a save from other content can come to this.
                const SpotId stray = site_.add_spot({});
                site_.add_fault(stray, Formulas::truth, Act::dead_end, holder);
                return stray;
            }
            to = std::get<model::Call>(model_.nodes[stacks_[stack].node].exit).to;
        }
        if (to.way == Way::node) {
            return entry({stack, to.node});
        }
        return to.way == Way::end_story ? side_.ended : side_.arrival;
    }

    FormulaId lay_choice(SpotId from, Index stack, Index index, Act act) {
        const model::Choice& choice = model_.choices[index];
        const model::Ref holder{Kind::choice, index};
        const FormulaId guard = site_.words.availability(index);
        const SpotId to = target(stack, choice.to, holder);
        Track(site_, {.from = from, .guard = guard, .act = act, .subject = holder})
            .mark(site_.words.cell(Kind::choice, index))
            .apply(choice.effects, holder)
            .end_at(to);
        return guard;
    }

    void lay_menu(SpotId from, Index stack, std::span<const Index> choices, model::Ref holder) {
        bool can_be_empty = true;
        for (const Index choice : choices) {
            can_be_empty =
                lay_choice(from, stack, choice, Act::choose) != Formulas::truth && can_be_empty;
        }
        if (can_be_empty) {
            site_.add_fault(from, Formulas::truth, Act::dead_end, holder, true);
        }
    }

    /// Returns the spot that the arms leave.
    SpotId lay_arms(Position position, const auto& arms, Act act) {
        const model::Ref holder{Kind::node, position.node};
        SpotId from = body(position);
        if (system_.spots[from].is_stop()) {
            const SpotId line = std::exchange(from, site_.add_spot({.node = position.node}));
            Track(site_, {.from = line, .act = Act::advance}).end_at(from);
        }
        system_.spots[from].is_ordered = act == Act::take_arm;
        for (Index index = 0; index < arms.size(); ++index) {
            FormulaId guard = Formulas::truth;
            if constexpr (requires { arms[index].when; }) {
                guard = site_.words.formula(arms[index].when);
            }
            const SpotId to = target(position.stack, arms[index].to, holder);
            Track(site_,
                  {.from = from, .guard = guard, .act = act, .subject = holder, .arm = index})
                .apply(arms[index].effects, holder)
                .end_at(to);
        }
        return from;
    }

    void lay_exit(Position position) {
        const model::Ref holder{Kind::node, position.node};
        const SpotId from = body(position);
        const Act onward = system_.spots[from].is_stop() ? Act::advance : Act::pass;
        match(
            model_.nodes[position.node].exit,
            [&](const model::Jump& jump) {
                Track(site_, {.from = from, .act = onward})
                    .end_at(target(position.stack, jump.to, holder));
            },
            [&](const model::Call& call) {
                Track(site_, {.from = from, .act = onward})
                    .end_at(entry({push(position), call.callee}));
            },
            [&](const model::Menu& menu) { lay_menu(from, position.stack, menu.choices, holder); },
            [&](const model::Random& random) { lay_arms(position, random.arms, Act::draw); },
            [&](const model::Branch& branch) {
                const SpotId fork = lay_arms(position, branch.arms, Act::take_arm);
                if (!branch.arms.back().when.is_always()) {
                    site_.add_fault(fork, Formulas::truth, Act::dead_end, holder);
                }
            },
            [&](const model::Input& asked) {
                Track(site_, {.from = from, .act = Act::answer, .subject = holder})
                    .assign(input(asked.variable))
                    .end_at(target(position.stack, asked.to, holder));
            });
    }

    Site site_;
    const model::Model& model_;
    System& system_;
    Side side_;
    std::vector<Spots> uncalled_;
    std::unordered_map<std::uint64_t, Spots> called_;
    std::vector<Position> stacks_ = {{0, none}};
    std::map<std::pair<Index, Index>, Index> stack_ids_;
    std::vector<Position> pending_;
    std::vector<std::pair<Position, SpotId>> stops_;
};

/// Where a save at this old position goes on; none if it is refused.
SpotId landing_spot(StoryLowerer& today, const StoryLowerer& old, const model::Model& old_model,
                    const save::Upgrade& upgrade, Position position) {
    std::vector<std::string_view> callers;
    for (const Index caller : old.callers(position.stack)) {
        callers.push_back(old_model.nodes[caller].id);
    }
    const auto landed = upgrade.land_position(callers, old_model.nodes[position.node].id);
    if (!landed) {
        return none;
    }
    Index stack = 0;
    for (const Index caller : landed->callers) {
        stack = today.push({stack, caller});
    }
    return landed->is_redirected ? today.entry({stack, landed->node})
                                 : today.body({stack, landed->node});
}

void lay_update(StoryLowerer& today, const Vocabulary& old_words, const save::Upgrade& upgrade,
                FormulaId out_of_range, SpotId from, SpotId to) {
    const Vocabulary& words = today.site().words;
    Track track(today.site(), {.from = from, .act = Act::update});
    for (const Vocabulary::Conversion& conversion : old_words.conversions()) {
        if (const auto& assignment = conversion.assignment) {
            track.detour(conversion.when, [&](Track& aside) { aside.assign(*assignment); });
        } else {
            track.refuse(conversion.when);
        }
    }
    for (const Index index : upgrade.pending()) {
        if (const model::Migration& migration = words.model().migrations[index];
            !migration.effects.empty()) {
            track.detour(words.formula(migration.when), [&](Track& aside) {
                aside.apply(migration.effects, {Kind::migration, index});
            });
        }
    }
    if (out_of_range != Formulas::falsity) {
        track.refuse(out_of_range);
    }
    track.end_at(to);
}

/// What the loader refuses last: values that only the old release's ranges admit.
FormulaId out_of_range(System& system, const Vocabulary& words) {
    std::vector<FormulaId> outside;
    const auto require = [&](CellId id, Interval range) {
        if (Cell& cell = system.cells[id]; !range.contains(cell.domain)) {
            cell.tested =
                cell.tested.hull({range.low > cell.domain.low ? range.low : cell.initial,
                                  range.high < cell.domain.high ? range.high : cell.initial});
            outside.push_back(system.formulas.negation(system.formulas.within(id, range)));
        }
    };
    for (Index variable = 0; variable < words.model().variables.size(); ++variable) {
        require(words.cell(Kind::variable, variable), words.inputs(variable));
    }
    for (Index item = 0; item < words.model().items.size(); ++item) {
        require(words.cell(Kind::item, item), {0, words.model().items[item].limit});
    }
    return system.formulas.any(outside);
}

void group_edges(System& system) {
    for (const Edge& edge : system.edges) {
        ++system.spots[edge.from].end_edge;
    }
    EdgeId next = 0;
    for (Spot& spot : system.spots) {
        spot.first_edge = next;
        next += std::exchange(spot.end_edge, next);
    }
    std::vector<Edge> grouped(system.edges.size());
    for (Edge& edge : system.edges) {
        grouped[system.spots[edge.from].end_edge++] = std::move(edge);
    }
    system.edges = std::move(grouped);
}

} // namespace

Lowered::Lowered(const model::Model& model, const model::Model* old, Budget& budget,
                 const std::function<bool(Act, model::Ref)>& is_error)
    : words(system, model) {
    StoryLowerer today({system, words, budget, false, is_error});
    system.error_sink = today.site().add_spot({Role::sink});
    system.refusal_sink = today.site().add_spot({Role::sink});
    std::optional<save::Upgrade> upgrade;
    std::optional<Vocabulary> old_words;
    std::optional<StoryLowerer> released;
    if (old == nullptr) {
        system.start = today.start();
    } else {
        old_words.emplace(system, *old, words, upgrade.emplace(model, old->ids(Kind::migration)));
        released.emplace(Site{system, *old_words, budget, true, is_error});
        system.start = released->start();
        released->lay_sandbox();
        released->lay_pending();
        const FormulaId refused = out_of_range(system, words);
        lay_update(today, *old_words, *upgrade, refused, released->side().sandbox,
                   today.side().arrival);
        lay_update(today, *old_words, *upgrade, refused, released->side().ended,
                   today.side().ended);
        for (const auto& [position, stop] : released->stops()) {
            if (const SpotId to = landing_spot(today, *released, *old, *upgrade, position);
                to != none) {
                lay_update(today, *old_words, *upgrade, refused, stop, to);
            }
        }
    }
    today.lay_sandbox();
    today.lay_pending();
    // Their constants and texts must be known before the domains are final.
    for (const model::Invariant& invariant : model.invariants) {
        words.formula(invariant.holds);
    }
    for (const model::Goal& goal : model.goals) {
        words.formula(goal.reach);
        words.formula(goal.open_while);
    }
    group_edges(system);
    system.sides.push_back(today.with_host_writes());
    if (released) {
        system.sides.push_back(released->with_host_writes());
    }
    for (Edge& edge : system.edges) {
        for (Assignment& assignment : edge.assignments) {
            assignment.bounds = assignment.bounds.meet(system.cells[assignment.cell].domain);
        }
    }
}

} // namespace plotproof::proof
