#include "validation/release/succession.hpp"

#include "engine/model/references.hpp"
#include "engine/support/speller.hpp"
#include "engine/support/strings.hpp"

#include <algorithm>

namespace plotproof::validation {
namespace {

using model::Index;
using model::Model;
using model::none;
using model::Ref;

constexpr Kind renamable_kinds[] = {Kind::node,     Kind::choice, Kind::variable, Kind::character,
                                    Kind::location, Kind::item,   Kind::quest,    Kind::stage,
                                    Kind::period,   Kind::weekday};

/// What a definition names, in order. A menu's choices and a quest's stages are not among them.
std::vector<Ref> references_of(const Model& model, Ref ref) {
    std::vector<Ref> named;
    if (ref.kind == Kind::story) {
        return {{Kind::node, model.start}, {Kind::location, model.start_location}};
    }
    if (ref.kind == Kind::stage) {
        return {{Kind::quest, model.stages[ref.index].quest}};
    }
    with_table(model, ref.kind, [&](const auto& table) {
        visit_own_references(table[ref.index], [&](model::Use use, Index index) {
            named.push_back({use.kind, index});
        });
    });
    return named;
}

std::span<const Index> menu_of(const Model& model, Ref ref) {
    const auto* menu =
        ref.kind == Kind::node ? std::get_if<model::Menu>(&model.nodes[ref.index].exit) : nullptr;
    return menu != nullptr ? std::span(menu->choices) : std::span<const Index>();
}

} // namespace

bool can_any_save_load(const Model& old, const Model& now) {
    const save::Upgrade upgrade(now, old.ids(Kind::migration));
    for (const Kind kind : {Kind::migration, Kind::variable, Kind::item}) {
        std::vector<bool> is_taken(now.count(kind));
        for (Index index = 0; index < old.count(kind); ++index) {
            const save::Landing landing = upgrade.land(kind, old.id(kind, index));
            if (landing.how == save::Landing::How::dropped) {
                continue;
            }
            if (!landing.is_found() || is_taken[landing.index] ||
                (kind == Kind::variable &&
                 old.variables[index].type != now.variables[landing.index].type)) {
                return false;
            }
            is_taken[landing.index] = true;
        }
    }
    return old.story.id == now.story.id;
}

Succession::Succession(const Model& old, const Model& now)
    : old_(old), now_(now), upgrade_(now, old.ids(Kind::migration)),
      old_history_(model::IdHistory::of_all(old)), new_history_(model::IdHistory::of_all(now)) {
    bool is_any_lost = false;
    for (const Kind kind : model::tabled_kinds) {
        Table& kept = table(kind);
        kept.guesses.assign(old.count(kind), none);
        kept.is_taken.resize(now.count(kind));
        for (const std::string_view id : old.ids(kind)) {
            const save::Landing landing = kept.landings.emplace_back(upgrade_.land(kind, id));
            if (landing.is_found()) {
                kept.is_taken[landing.index] = true;
            }
            is_any_lost = is_any_lost ||
                          (kind <= Kind::weekday && landing.how == save::Landing::How::unknown);
        }
    }
    if (!is_any_lost) {
        return;
    }
    // The best sign of a rename is that what named the old ID now names the new one in its place.
    align({Kind::story, 0}, 0);
    for (const Kind kind : model::tabled_kinds) {
        for (Index index = 0; index < old.count(kind); ++index) {
            if (const save::Landing kept = landing({kind, index}); kept.is_found()) {
                align({kind, index}, kept.index);
            }
        }
    }
    follow_matches();
    for (const Kind kind : renamable_kinds) {
        match_by_shape(kind);
        follow_matches();
    }
    for (const Kind kind : renamable_kinds) {
        match_leftovers(kind);
        follow_matches();
    }
}

Index Succession::successor(Ref old) const {
    return landing(old).is_found() ? landing(old).index : guess(old);
}

Renames Succession::renames() const {
    Renames renames;
    if (old_.story.id != now_.story.id) {
        renames[{Kind::story, old_.story.id}] = now_.story.id;
    }
    for (const Kind kind : renamable_kinds) {
        for (Index index = 0; index < old_.count(kind); ++index) {
            if (const save::Landing next = landing({kind, index});
                next.is_found() && now_.id(kind, next.index) != old_.id(kind, index)) {
                renames[{kind, old_.id(kind, index)}] = now_.id(kind, next.index);
            }
        }
    }
    return renames;
}

bool Succession::is_lost(Ref old) const {
    return landing(old).how == save::Landing::How::unknown && guess(old) == none;
}

void Succession::propose(Ref old, Index now) {
    if (old.index == none || now == none || !is_lost(old) || table(old.kind).is_taken[now] ||
        (old.kind == Kind::variable &&
         old_.variables[old.index].type != now_.variables[now].type)) {
        return;
    }
    table(old.kind).guesses[old.index] = now;
    table(old.kind).is_taken[now] = true;
    to_align_.push_back(old);
}

void Succession::follow_matches() {
    while (!to_align_.empty()) {
        const Ref old = to_align_.back();
        to_align_.pop_back();
        align(old, guess(old));
    }
}

void Succession::align(Ref old, Index now) {
    const std::vector<Ref> before = references_of(old_, old);
    const std::vector<Ref> after = references_of(now_, {old.kind, now});
    if (std::ranges::equal(before, after, {}, &Ref::kind, &Ref::kind)) {
        for (std::size_t i = 0; i < before.size(); ++i) {
            propose(before[i], after[i].index);
        }
    }
    const auto old_menu = menu_of(old_, old);
    const auto new_menu = menu_of(now_, {old.kind, now});
    for (std::size_t i = 0; old_menu.size() == new_menu.size() && i < old_menu.size(); ++i) {
        const Ref choice{Kind::choice, old_menu[i]};
        // Another choice in the same place is a rename only if it does something alike.
        if (is_lost(choice) && does_alike(old_.choices[old_menu[i]], now_.choices[new_menu[i]])) {
            propose(choice, new_menu[i]);
        }
    }
}

bool Succession::does_alike(const model::Choice& old, const model::Choice& now) const {
    if (!old.effects.empty() || !now.effects.empty()) {
        return std::ranges::equal(
            old.effects, now.effects, [&](const model::Effect& before, const model::Effect& after) {
                const Ref target{kind_changed(before.action), before.target};
                return before.action == after.action && (target.index == none || is_lost(target) ||
                                                         successor(target) == after.target);
            });
    }
    const Ref target{Kind::node, old.to.node};
    return old.to.way == now.to.way &&
           (target.index == none || is_lost(target) || successor(target) == now.to.node);
}

// What a definition names, with old names brought up to date and unmatched ones left blank.
std::string Succession::shape(const Model& model, Ref ref) const {
    std::vector<Ref> named = references_of(model, ref);
    std::string text;
    if (ref.kind == Kind::choice) {
        named.push_back({Kind::node, model.choices[ref.index].node});
        append(text, static_cast<int>(model.choices[ref.index].to.way));
    } else if (ref.kind == Kind::stage) {
        append(text, static_cast<int>(model.stages[ref.index].outcome));
    } else if (ref.kind == Kind::variable) {
        const model::Variable& variable = model.variables[ref.index];
        append(text, describe(model.default_value(ref.index)), ' ', variable.range.min, ' ',
               variable.range.max);
    } else if (ref.kind == Kind::period || ref.kind == Kind::weekday) {
        append(text, ref.index);
    }
    for (const Index choice : menu_of(model, ref)) {
        named.push_back({Kind::choice, choice});
    }
    for (const Ref each : named) {
        Index today = each.index;
        if (today != none) {
            today = &model == &old_                    ? successor(each)
                    : table(each.kind).is_taken[today] ? today
                                                       : none;
        }
        append(text, ' ', name_of(each.kind), today);
    }
    return text;
}

void Succession::match_by_shape(Kind kind) {
    std::map<std::string, std::pair<std::vector<Index>, std::vector<Index>>> alike;
    for (Index index = 0; index < old_.count(kind); ++index) {
        if (is_lost({kind, index})) {
            alike[shape(old_, {kind, index})].first.push_back(index);
        }
    }
    for (Index index = 0; !alike.empty() && index < now_.count(kind); ++index) {
        if (!table(kind).is_taken[index]) {
            alike[shape(now_, {kind, index})].second.push_back(index);
        }
    }
    for (const auto& [text, sides] : alike) {
        // IDs that change together, by a new prefix say, keep their order.
        for (std::size_t i = 0; sides.first.size() == sides.second.size() && i < sides.first.size();
             ++i) {
            propose({kind, sides.first[i]}, sides.second[i]);
        }
    }
}

// What changed in shape too may still be spelled almost as before.
void Succession::match_leftovers(Kind kind) {
    std::vector<Index> lost;
    for (Index index = 0; index < old_.count(kind); ++index) {
        if (is_lost({kind, index})) {
            lost.push_back(index);
        }
    }
    std::vector<std::string_view> fresh;
    for (Index index = 0; !lost.empty() && index < now_.count(kind); ++index) {
        if (!table(kind).is_taken[index]) {
            fresh.push_back(now_.id(kind, index));
        }
    }
    const Speller speller(fresh, lost.size());
    for (const Index index : lost) {
        const auto nearest = speller.nearest(old_.id(kind, index));
        const Index next = nearest.size() == 1 ? now_.find(kind, fresh[nearest.front()]) : none;
        if (next != none &&
            (kind != Kind::choice || does_alike(old_.choices[index], now_.choices[next]))) {
            propose({kind, index}, next);
        }
    }
}

} // namespace plotproof::validation
