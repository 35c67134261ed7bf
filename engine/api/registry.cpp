#include "engine/link/linked_story.hpp"

#include "engine/link/link.hpp"
#include "engine/model/references.hpp"
#include "engine/support/overloaded.hpp"

#include <algorithm>

namespace plotproof {
namespace {

using model::Index;
using model::Model;
using model::none;

template <Kind K> StableId<K> id_of(const Model& model, Index index) {
    return *StableId<K>::create(model.id(K, index));
}

LocalizationKey key_of(const Model& model, Kind kind, Index index) {
    return LocalizationKey::of(model.key({kind, index}));
}

Destination destination_of(const Model& model, model::Target target) {
    switch (target.way) {
    case model::Target::Way::node: return id_of<Kind::node>(model, target.node);
    case model::Target::Way::return_to_caller: return Departure::return_to_caller;
    case model::Target::Way::end_story: return Departure::end_story;
    default: return Departure::end_conversation;
    }
}

ChoiceDefinition choice_at(const Model& model, Index index) {
    return {id_of<Kind::choice>(model, index), key_of(model, Kind::choice, index),
            destination_of(model, model.choices[index].to)};
}

DialogueExit exit_of(const Model& model, const model::Exit& exit) {
    std::vector<Destination> ways;
    visit_ways(exit, [&](const auto& way) { ways.push_back(destination_of(model, way.to)); });
    return match(
        exit,
        [&](const model::Jump& jump) {
            return jump.to.way == model::Target::Way::end_conversation
                       ? DialogueExit{DialogueExit::End{}}
                       : DialogueExit{DialogueExit::Next{ways.front()}};
        },
        [&](const model::Menu& menu) {
            DialogueExit::Choices choices;
            for (const Index index : menu.choices) {
                choices.in_order.push_back(choice_at(model, index));
            }
            return DialogueExit{choices};
        },
        [&](const model::Branch&) { return DialogueExit{DialogueExit::Branch{ways}}; },
        [&](const model::Random&) { return DialogueExit{DialogueExit::Random{ways}}; },
        [&](const model::Input& input) {
            return DialogueExit{
                DialogueExit::Input{id_of<Kind::variable>(model, input.variable), ways.front()}};
        },
        [&](const model::Call& call) {
            return DialogueExit{
                DialogueExit::Call{id_of<Kind::node>(model, call.callee), ways.front()}};
        });
}

/// make(index) for the definition with this ID, if there is one.
template <Kind K> auto look_up(const Model& model, IdView<K> id, auto make) {
    const Index index = model.find(K, id.str());
    return index != none ? std::optional(make(index)) : std::nullopt;
}

} // namespace

Result<Registry, std::vector<Defect>> Registry::link(const authoring::Story& story) {
    model::Linked linked = model::link(model::draft_of(story));
    if (!linked.defects.empty()) {
        return std::move(linked.defects);
    }
    return Registry(std::make_shared<const LinkedStory>(std::move(linked.model)));
}

std::string_view Registry::story_id() const { return story_->model().story.id; }

std::string Registry::fingerprint() const { return std::string(story_->fingerprint().hex()); }

std::vector<std::string_view> Registry::ids(Kind kind) const {
    if (kind >= Kind::story) {
        return kind == Kind::story ? std::vector{story_id()} : std::vector<std::string_view>();
    }
    const auto listed = story_->model().ids(kind);
    std::vector sorted(listed.begin(), listed.end());
    if (kind == Kind::period || kind == Kind::weekday) {
        std::sort(sorted.begin(), sorted.end());
    }
    return sorted;
}

std::optional<SourcePlace> Registry::place_of(Kind kind, std::string_view id) const {
    const Model& model = story_->model();
    if (kind == Kind::story && id == story_id()) {
        return model.story.place;
    }
    const Index index = kind < Kind::story ? model.find(kind, id) : none;
    return index != none ? std::optional(model.named({kind, index}).place) : std::nullopt;
}

std::optional<DialogueNodeDefinition> Registry::node(IdView<Kind::node> id) const {
    const Model& model = story_->model();
    return look_up(model, id, [&](Index index) {
        const model::Node& node = model.nodes[index];
        return DialogueNodeDefinition(
            id_of<Kind::node>(model, index),
            node.speaker != none ? std::optional(id_of<Kind::character>(model, node.speaker))
                                 : std::nullopt,
            node.has_line ? std::optional(key_of(model, Kind::node, index)) : std::nullopt,
            exit_of(model, node.exit));
    });
}

std::optional<ChoiceDefinition> Registry::choice(IdView<Kind::choice> id) const {
    const Model& model = story_->model();
    return look_up(model, id, [&](Index index) { return choice_at(model, index); });
}

std::optional<CharacterDefinition> Registry::character(IdView<Kind::character> id) const {
    const Model& model = story_->model();
    return look_up(model, id, [&](Index index) {
        return CharacterDefinition{id_of<Kind::character>(model, index),
                                   key_of(model, Kind::character, index)};
    });
}

std::optional<LocationDefinition> Registry::location(IdView<Kind::location> id) const {
    const Model& model = story_->model();
    return look_up(model, id, [&](Index index) {
        return LocationDefinition{id_of<Kind::location>(model, index),
                                  key_of(model, Kind::location, index)};
    });
}

std::optional<ItemDefinition> Registry::item(IdView<Kind::item> id) const {
    const Model& model = story_->model();
    return look_up(model, id, [&](Index index) {
        const model::Item& item = model.items[index];
        return ItemDefinition{id_of<Kind::item>(model, index), key_of(model, Kind::item, index),
                              item.initial, item.limit, item.clamped};
    });
}

std::optional<QuestDefinition> Registry::quest(IdView<Kind::quest> id) const {
    const Model& model = story_->model();
    return look_up(model, id, [&](Index index) {
        QuestDefinition quest{
            id_of<Kind::quest>(model, index), key_of(model, Kind::quest, index), {}};
        for (const Index stage : model.quests[index].stages) {
            quest.stages.push_back({id_of<Kind::stage>(model, stage),
                                    key_of(model, Kind::stage, stage),
                                    model.stages[stage].outcome});
        }
        return quest;
    });
}

NarrativeVariableSchema Registry::variable_schema() const {
    const Model& model = story_->model();
    std::vector<NarrativeVariableDefinition> definitions;
    definitions.reserve(model.variables.size());
    for (Index index = 0; index < model.variables.size(); ++index) {
        definitions.push_back(model.variable_definition(index));
    }
    return *NarrativeVariableSchema::create(definitions);
}

} // namespace plotproof
