#include "validation/proof/trusted/lowering/story_lowerer.hpp"

#include "engine/support/overloaded.hpp"

namespace plotproof::proof {

using Act = Edge::Act;
using Role = Location::Role;
using Way = model::Target::Way;

StoryLowerer::StoryLowerer(Site site)
    : site_(site), model_(site_.words.model()), system_(site_.system),
      uncalled_(model_.nodes.size()) {
    system_.sides.push_back({&model_, site_.add_location({Role::arrival}),
                             site_.add_location({Role::sandbox, false}),
                             site_.add_location({Role::ended, false})});
}

Destination StoryLowerer::start() {
    return model_.start != none ? entry({0, model_.start}) : Destination{side().arrival};
}

Destination StoryLowerer::entry(Position position) {
    if (locations_of(position).entry == none) {
        const model::Node& node = model_.nodes[position.node];
        const Var mark = site_.words.variable(Kind::node, position.node);
        Loc location = body(position);
        const std::vector<Breach> breaches = site_.watches != nullptr
                                                 ? site_.watches->on_entering(position.node)
                                                 : std::vector<Breach>();
        if (mark != none || !node.effects.empty() || !breaches.empty()) {
            const Loc inside = std::exchange(location, add_location(position));
            Track track(site_, {.from = location});
            for (const Breach& breach : breaches) {
                track.watch(breach);
            }
            track.mark(mark).apply(node.effects, {Kind::node, position.node}).end_at({inside});
        }
        locations_of(position).entry = location;
    }
    return {locations_of(position).entry, position.node};
}

Loc StoryLowerer::body(Position position) {
    if (locations_of(position).body == none) {
        const bool is_stop = model_.nodes[position.node].is_stop();
        const Loc location = add_location(position, is_stop ? Role::stop : Role::silent);
        locations_of(position).body = location;
        pending_.push_back(position);
        if (is_stop) {
            stops_.emplace_back(position, location);
        }
    }
    return locations_of(position).body;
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

void StoryLowerer::lay() {
    std::vector<Index> offered;
    for (const Index interaction : model_.interactions) {
        if (model_.choices[interaction].automatic) {
            lay_choice(side().arrival, 0, interaction, Act::choose_automatically);
        } else {
            offered.push_back(interaction);
        }
    }
    Track(site_, {.from = side().arrival, .steps = 1}).end_at({side().sandbox});
    if (!model_.interactions.empty()) {
        lay_menu(side().sandbox, 0, offered, {Kind::story, 0});
    }
    while (!pending_.empty()) {
        const Position position = pending_.back();
        pending_.pop_back();
        lay_exit(position);
    }
}

void StoryLowerer::lay_watches() {
    const auto lay_at = [&](Loc stop, Index node) {
        for (const auto& [watch, when] : site_.watches->at_stop(node)) {
            site_.add_edge({.from = stop,
                            .to = system_.sink,
                            .guard = when,
                            .act = Act::breach,
                            .subject = (*site_.watches)[watch].subject,
                            .arm = watch});
        }
    };
    lay_at(side().sandbox, none);
    for (const auto& [position, stop] : stops_) {
        lay_at(stop, position.node);
    }
}

void StoryLowerer::lay_host_writes(const std::vector<bool>& is_read) {
    for (Index index = 0; index < model_.variables.size(); ++index) {
        if (!model_.variables[index].host || !is_read[input(index).var]) {
            continue;
        }
        const auto lay_write = [&](Loc from, Loc to) {
            Track(site_, {.from = from, .act = Act::write_host, .subject = {Kind::variable, index}})
                .assign(input(index))
                .end_at({to});
        };
        lay_write(side().sandbox, side().arrival);
        for (const auto& stop : stops_) {
            lay_write(stop.second, stop.second);
        }
    }
}

StoryLowerer::Locations& StoryLowerer::locations_of(Position position) {
    return position.stack == 0 ? uncalled_[position.node]
                               : called_[std::uint64_t{position.stack} << 32U | position.node];
}

Loc StoryLowerer::add_location(Position position, Role role) {
    const Loc caller = position.stack != 0 ? locations_of(stacks_[position.stack]).body : none;
    return site_.add_location({role, role == Role::silent, 0, position.node, caller});
}

Assignment StoryLowerer::input(Index variable) const {
    return {site_.words.variable(Kind::variable, variable),
            Assignment::Mode::input,
            {},
            site_.words.inputs(variable)};
}

Destination StoryLowerer::target(Index stack, model::Target to, model::Ref holder) {
    for (; to.way == Way::return_to_caller; stack = stacks_[stack].stack) {
        if (stack == 0) {
            // Only a save from other content can come to this.
            const Loc stray = site_.add_location({});
            Track(site_, {.from = stray, .act = Act::dead_end, .subject = holder})
                .end_at({system_.sink});
            return {stray};
        }
        to = std::get<model::Call>(model_.nodes[stacks_[stack].node].exit).to;
    }
    if (to.way == Way::node) {
        return entry({stack, to.node});
    }
    return {to.way == Way::end_story ? side().ended : side().arrival};
}

FormulaId StoryLowerer::lay_choice(Loc from, Index stack, Index index, Act act) {
    const model::Choice& choice = model_.choices[index];
    const model::Ref holder{Kind::choice, index};
    const FormulaId guard = site_.words.availability(index);
    const Destination to = target(stack, choice.to, holder);
    Track track(site_, {.from = from,
                        .guard = guard,
                        .act = act,
                        .steps = act == Act::choose_automatically,
                        .subject = holder});
    track.mark(site_.words.variable(Kind::choice, index));
    if (choice.cooldown > 0) {
        track.assign({site_.words.cooldowns().at(index), Assignment::Mode::set, {choice.cooldown}});
    }
    track.apply(choice.effects, holder).end_at(to);
    return guard;
}

void StoryLowerer::lay_menu(Loc from, Index stack, std::span<const Index> choices,
                            model::Ref holder) {
    bool can_be_empty = true;
    for (const Index choice : choices) {
        can_be_empty = lay_choice(from, stack, choice, Act::choose) != truth && can_be_empty;
    }
    if (can_be_empty) {
        Track(site_, {.from = from, .act = Act::dead_end, .is_fallback = true, .subject = holder})
            .end_at({system_.sink});
    }
}

Loc StoryLowerer::lay_arms(Position position, const auto& arms, Act act) {
    const model::Ref holder{Kind::node, position.node};
    Loc from = body(position);
    if (system_.locations[from].is_stop()) {
        const Loc line = std::exchange(from, add_location(position));
        Track(site_, {.from = line, .act = Act::advance}).end_at({from});
    }
    std::vector<FormulaId> guards(arms.size());
    std::ranges::transform(arms, guards.begin(),
                           [&](const auto& arm) { return site_.words.formula(arm.when); });
    if (const FormulaId is_empty =
            act == Act::draw ? negation(system_.formulas.any(guards)) : falsity;
        is_empty != falsity) {
        const Loc test = std::exchange(from, add_location(position));
        Track(
            site_,
            {.from = test, .guard = is_empty, .act = Act::dead_end, .steps = 1, .subject = holder})
            .end_at({system_.sink});
        Track(site_, {.from = test}).end_at({from});
    }
    system_.locations[from].is_ordered = act == Act::take_arm;
    for (Index index = 0; index < arms.size(); ++index) {
        const Edge first{.from = from,
                         .guard = guards[index],
                         .act = act,
                         .steps = 1,
                         .subject = holder,
                         .arm = index};
        const Destination to = target(position.stack, arms[index].to, holder);
        Track(site_, first).apply(arms[index].effects, holder).end_at(to);
    }
    return from;
}

void StoryLowerer::lay_exit(Position position) {
    const model::Ref holder{Kind::node, position.node};
    const Loc from = body(position);
    const Edge onward{.from = from,
                      .act = system_.locations[from].is_stop() ? Act::advance : Act::pass,
                      .steps = 1};
    match(
        model_.nodes[position.node].exit,
        [&](const model::Jump& jump) {
            Track(site_, onward).end_at(target(position.stack, jump.to, holder));
        },
        [&](const model::Call& call) {
            Track(site_, onward).end_at(entry({push(position), call.callee}));
        },
        [&](const model::Menu& menu) { lay_menu(from, position.stack, menu.choices, holder); },
        [&](const model::Random& random) { lay_arms(position, random.arms, Act::draw); },
        [&](const model::Branch& branch) {
            const Loc fork = lay_arms(position, branch.arms, Act::take_arm);
            if (!branch.arms.back().when.is_always()) {
                Track(site_, {.from = fork, .act = Act::dead_end, .steps = 1, .subject = holder})
                    .end_at({system_.sink});
            }
        },
        [&](const model::Input& asked) {
            Track(site_, {.from = from, .act = Act::answer, .subject = holder})
                .assign(input(asked.variable))
                .end_at(target(position.stack, asked.to, holder));
        });
}

} // namespace plotproof::proof
