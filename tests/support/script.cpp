#include "tests/support/script.hpp"

#include "engine/link/link.hpp"
#include "fingerprints/notation_parser.hpp"
#include "tools/support/failure.hpp"

namespace plotproof::tests {
namespace {

using namespace model;
using tools::or_fail;

struct Drafter {
    Draft draft;

    Labelled named(const std::string& id) { return {{draft.keep(id)}}; }
    Index refer(const std::string& id) { return id.empty() ? none : draft.refer(draft.keep(id)); }
    Condition condition(const std::string& text) {
        return or_fail(parse_condition(draft.keep(text), draft));
    }
    Target target(const Script::Way& way) { return parse_target(draft.keep(way.to), draft); }
    Effects effects(const Script::Texts& texts) {
        Effects list;
        for (const std::string& text : texts) {
            list.push_back(or_fail(parse_effect(draft.keep(text), draft)));
        }
        return list;
    }

    void add_choice(const Script::Way& way, Index node) {
        draft.choices.push_back({named(way.id),
                                 node,
                                 way.once,
                                 way.automatic,
                                 {},
                                 condition(way.when),
                                 Condition::never(),
                                 effects(way.effects),
                                 target(way),
                                 way.cooldown});
    }

    Exit exit(const Script::Node& node) {
        using Form = Script::Node::Exit;
        Branch branch;
        Random random;
        for (const Script::Way& way : node.ways) {
            if (node.exit == Form::menu) {
                add_choice(way, static_cast<Index>(draft.nodes.size()));
            } else if (node.exit == Form::branch) {
                branch.arms.push_back({condition(way.when), effects(way.effects), target(way)});
            } else if (node.exit == Form::random) {
                random.arms.push_back(
                    {way.weight, effects(way.effects), target(way), condition(way.when)});
            }
        }
        switch (node.exit) {
        case Form::menu: return Menu{};
        case Form::branch: return branch;
        case Form::random: return random;
        case Form::input: return Input{refer(node.operand), {}, target(node.ways.front())};
        case Form::call: return Call{refer(node.operand), target(node.ways.front())};
        default: return Jump{target(node.ways.front())};
        }
    }

    void add_world(const Script& script) {
        draft.story = {"test"};
        draft.start = refer(script.start);
        draft.start_location = refer(script.location);
        for (const auto& [ids, table] : {std::pair(&script.locations, &draft.locations),
                                         std::pair(&script.periods, &draft.periods),
                                         std::pair(&script.weekdays, &draft.weekdays)}) {
            for (const std::string& id : *ids) {
                table->push_back(named(id));
            }
        }
        for (const auto& each : script.variables) {
            draft.variables.push_back({named(each.id), each.type, each.initial,
                                       each.type == NarrativeValueType::text ? "" : nullptr,
                                       each.range, each.clamped, each.host});
        }
        for (const auto& item : script.items) {
            draft.items.push_back({named(item.id), item.initial, item.limit, item.clamped});
        }
        for (const auto& quest : script.quests) {
            for (const auto& [id, outcome] : quest.stages) {
                draft.stages.push_back(
                    {named(id), static_cast<Index>(draft.quests.size()), outcome});
            }
            draft.quests.push_back({named(quest.id), quest.repeatable});
        }
        for (const auto& character : script.characters) {
            draft.characters.push_back({named(character.id), condition(character.condition)});
        }
    }

    void add_play(const Script& script) {
        for (const auto& interaction : script.interactions) {
            add_choice(interaction, none);
        }
        for (const auto& node : script.nodes) {
            draft.nodes.push_back({named(node.id),
                                   refer(node.speaker),
                                   node.has_line,
                                   false,
                                   {},
                                   effects(node.effects),
                                   exit(node)});
            if (node.expects != "always") {
                draft.nodes.back().expects = Box(condition(node.expects));
            }
        }
        for (const auto& invariant : script.invariants) {
            draft.invariants.push_back({named(invariant.id), condition(invariant.condition)});
        }
        for (const auto& goal : script.goals) {
            draft.goals.push_back(
                {named(goal.id), condition(goal.condition), condition(goal.open_while)});
        }
        for (const auto& migration : script.migrations) {
            std::vector<IdChange> ids;
            ids.reserve(migration.ids.size());
            for (const std::string& text : migration.ids) {
                ids.push_back(or_fail(parse_id_change(draft.keep(text), draft)));
            }
            draft.migrations.push_back(
                {named(migration.id), ids, condition(migration.when), effects(migration.effects)});
        }
    }
};

struct Renamer {
    const std::string& old_id;
    const std::string& new_id;

    void operator()(std::string& text) const {
        const auto is_in_id = [&](std::size_t at) {
            return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 ||
                                        text[at] == '_' || text[at] == '.');
        };
        for (std::size_t at = text.find(old_id); at != std::string::npos;
             at = text.find(old_id, at + 1)) {
            if (!is_in_id(at - 1) && !is_in_id(at + old_id.size())) {
                text.replace(at, old_id.size(), new_id);
            }
        }
    }
    void operator()(Script::Way& way) const { all(way.id, way.when, way.effects, way.to); }
    void operator()(Script::Node& node) const {
        all(node.id, node.ways, node.effects, node.operand, node.expects);
    }
    void operator()(Script::Variable& variable) const { all(variable.id); }
    void operator()(Script::Item& item) const { all(item.id); }
    void operator()(Script::Quest& quest) const { all(quest.id, quest.stages); }
    void operator()(std::pair<std::string, Outcome>& stage) const { all(stage.first); }
    void operator()(Script::Claim& claim) const { all(claim.condition, claim.open_while); }
    void operator()(Script::Migration& migration) const { all(migration.when, migration.effects); }
    template <class T> void operator()(std::vector<T>& list) const {
        for (T& each : list) {
            all(each);
        }
    }
    template <class... Parts> void all(Parts&... parts) const { ((*this)(parts), ...); }
};

} // namespace

std::shared_ptr<const LinkedStory> Script::link() const {
    Drafter drafter;
    drafter.add_world(*this);
    drafter.add_play(*this);
    Linked linked = model::link(std::move(drafter.draft));
    return linked.defects.empty() ? std::make_shared<const LinkedStory>(std::move(linked.model))
                                  : nullptr;
}

void Script::rename(const std::string& old_id, const std::string& new_id) {
    Renamer{old_id, new_id}.all(start, location, locations, periods, weekdays, variables, items,
                                quests, interactions, nodes, characters, invariants, goals,
                                migrations);
}

} // namespace plotproof::tests
