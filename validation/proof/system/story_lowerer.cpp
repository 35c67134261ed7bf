#include "validation/proof/system/story_lowerer.hpp"

#include "engine/support/overloaded.hpp"

namespace plotproof::proof {

namespace {

using Act = Edge::Act;
using Role = Spot::Role;
using Way = model::Target::Way;

constexpr model::Ref story{Kind::story, 0};

} // namespace

StoryLowerer::StoryLowerer(Site site)
    : site_(std::move(site)), model_(site_.words.model()), system_(site_.system),
      uncalled_(model_.nodes.size()) {
    side_.arrival = site_.add_spot({Role::arrival});
    side_.sandbox = site_.add_spot({Role::sandbox, false});
    side_.ended = site_.add_spot({Role::ended, false});
}

SpotId StoryLowerer::entry(Position position) {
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

SpotId StoryLowerer::body(Position position) {
    if (spots_of(position).body == none) {
        const bool is_stop = model_.nodes[position.node].is_stop();
        spots_of(position).body =
            site_.add_spot({is_stop ? Role::stop : Role::silent, !is_stop, false, position.node});
        pending_.push_back(position);
        if (is_stop) {
            stops_.emplace_back(position, spots_of(position).body);
        }
    }
    return spots_of(position).body;
}

Index StoryLowerer::push(Position caller) {
    const auto [found, is_new] =
        stack_ids_.try_emplace({caller.stack, caller.node}, static_cast<Index>(stacks_.size()));
    if (is_new) {
        stacks_.push_back(caller);
    }
    return found->second;
}

std::vector<Index> StoryLowerer::callers(Index stack) const {
    std::vector<Index> nodes;
    for (; stack != 0; stack = stacks_[stack].stack) {
        nodes.push_back(stacks_[stack].node);
    }
    return {nodes.rbegin(), nodes.rend()};
}

void StoryLowerer::lay_sandbox() {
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

void StoryLowerer::lay_pending() {
    while (!pending_.empty()) {
        const Position position = pending_.back();
        pending_.pop_back();
        lay_exit(position);
    }
}

Side StoryLowerer::with_host_writes() {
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

StoryLowerer::Spots& StoryLowerer::spots_of(Position position) {
    return position.stack == 0 ? uncalled_[position.node]
                               : called_[std::uint64_t{position.stack} << 32U | position.node];
}

Assignment StoryLowerer::input(Index variable) const {
    return {site_.words.cell(Kind::variable, variable), Assignment::Mode::input,
            site_.words.inputs(variable)};
}

SpotId StoryLowerer::target(Index stack, model::Target to, model::Ref holder) {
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

FormulaId StoryLowerer::lay_choice(SpotId from, Index stack, Index index, Act act) {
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

void StoryLowerer::lay_menu(SpotId from, Index stack, std::span<const Index> choices,
                            model::Ref holder) {
    bool can_be_empty = true;
    for (const Index choice : choices) {
        can_be_empty =
            lay_choice(from, stack, choice, Act::choose) != Formulas::truth && can_be_empty;
    }
    if (can_be_empty) {
        site_.add_fault(from, Formulas::truth, Act::dead_end, holder, true);
    }
}

SpotId StoryLowerer::lay_arms(Position position, const auto& arms, Act act) {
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
        Track(site_, {.from = from, .guard = guard, .act = act, .subject = holder, .arm = index})
            .apply(arms[index].effects, holder)
            .end_at(to);
    }
    return from;
}

void StoryLowerer::lay_exit(Position position) {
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

} // namespace plotproof::proof
