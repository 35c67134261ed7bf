// Turns a compiled story into a draft, and reports the exits that only this form can get wrong.
#include "engine/link/authored_logic.hpp"
#include "engine/link/link.hpp"
#include "engine/support/reserve.hpp"

#include <set>

namespace plotproof::model {
namespace {

template <Kind K> Named named(const authoring::Defined<K>& id) {
    return {text_of(id.text), {id.file, id.line}};
}

template <Kind K>
Labelled labelled(const authoring::Defined<K>& id, authoring::LocalizationKey key) {
    return {named(id), key.text};
}

class StoryReader {
public:
    Draft read(const authoring::Story& story) {
        reserve(story);
        draft_.story = named(story.id);
        draft_.start = refer_if_given(story.start.text);
        draft_.start_location = refer_if_given(story.location.text);
        for (const auto& period : story.periods) {
            draft_.periods.push_back({named(period)});
        }
        for (const auto& weekday : story.weekdays) {
            draft_.weekdays.push_back({named(weekday)});
        }
        std::set<const authoring::Module*> seen;
        for (const authoring::Module* module : story.modules) {
            if (module == nullptr) {
                report(Kind::story, draft_.story, InvalidValue{"lists a null module"});
                continue;
            }
            // A module listed twice is one duplicate, not one for each thing in it.
            draft_.modules.push_back(named(module->id));
            if (seen.insert(module).second) {
                read_world(*module);
                read_play(*module);
                draft_.extents.push_back(
                    {draft_.modules.back().place, draft_.nodes.size(), draft_.choices.size()});
            }
        }
        return std::move(draft_);
    }

private:
    void reserve(const authoring::Story& story) {
        std::size_t nodes = 0;
        std::size_t choices = 0;
        for (const authoring::Module* module : story.modules) {
            if (module != nullptr) {
                nodes += module->nodes.size();
                choices += module->interactions.size();
                for (const authoring::Node& node : module->nodes) {
                    choices += node.choices.size();
                }
            }
        }
        reserve_large(draft_.nodes, nodes);
        reserve_large(draft_.choices, choices);
        reserve_large(draft_.references, 3 * (nodes + choices));
    }

    void read_world(const authoring::Module& module) {
        for (const auto& [declared] : module.variables) {
            const bool is_text = declared.type == NarrativeValueType::text;
            draft_.variables.push_back({named(declared.id),
                                        declared.type,
                                        declared.initial,
                                        is_text ? text_of(declared.initial_text).data() : nullptr,
                                        {declared.min, declared.max},
                                        declared.clamped,
                                        declared.host,
                                        named(module.id),
                                        declared.read_by_host});
        }
        for (const auto& constant : module.constants) {
            draft_.constants.push_back({named(constant.id), constant.value});
        }
        for (const auto& character : module.characters) {
            const Labelled name = labelled(character.id, character.name);
            draft_.characters.push_back(
                {name, LogicReader(draft_, Kind::character, name).condition(character.present)});
        }
        for (const auto& location : module.locations) {
            draft_.locations.push_back(labelled(location.id, location.name));
        }
        for (const auto& item : module.items) {
            draft_.items.push_back(
                {labelled(item.id, item.name), item.initial, item.limit, item.clamped});
        }
        for (const auto& quest : module.quests) {
            for (const auto& stage : quest.stages) {
                draft_.stages.push_back({labelled(stage.id, stage.journal),
                                         static_cast<Index>(draft_.quests.size()), stage.outcome});
            }
            draft_.quests.push_back({labelled(quest.id, quest.name), quest.repeatable});
        }
        for (const auto& allowance : module.allow) {
            const Named rule = named(allowance.rule);
            draft_.allowances.push_back({rule.id, text_of(allowance.subject),
                                         text_of(allowance.reason), text_of(allowance.release),
                                         named(module.id), rule.place});
        }
    }

    void read_play(const authoring::Module& module) {
        following_ = nullptr;
        for (const auto& interaction : module.interactions) {
            read_choice(interaction, none);
        }
        for (const auto* node = module.nodes.begin(); node != module.nodes.end(); ++node) {
            following_ = node + 1 != module.nodes.end() ? node + 1 : nullptr;
            read_node(*node);
        }
        for (const auto& invariant : module.invariants) {
            const Named name = named(invariant.id);
            draft_.invariants.push_back(
                {name, LogicReader(draft_, Kind::invariant, name).condition(invariant.holds)});
        }
        for (const auto& goal : module.goals) {
            const Named name = named(goal.id);
            draft_.goals.push_back(
                {name, LogicReader(draft_, Kind::goal, name).condition(goal.reach),
                 LogicReader(draft_, Kind::goal, name).condition(goal.open_while)});
        }
        for (const auto& migration : module.migrations) {
            const Named name = named(migration.id);
            std::vector<IdChange> ids;
            for (const auto& change : migration.ids) {
                ids.push_back({change.kind, text_of(change.old_id),
                               static_cast<IdChange::Fate>(change.fate), text_of(change.new_id)});
            }
            draft_.migrations.push_back(
                {name, std::move(ids),
                 LogicReader(draft_, Kind::migration, name).condition(migration.when),
                 LogicReader(draft_, Kind::migration, name).effects(migration.effects)});
        }
    }

    void read_choice(const authoring::Choice& choice, Index node) {
        const Labelled name = labelled(choice.id, choice.label);
        LogicReader logic(draft_, Kind::choice, name);
        draft_.choices.push_back({name, node, choice.once, choice.automatic,
                                  logic.cues(choice.cues), logic.condition(choice.when),
                                  logic.condition(choice.shown), logic.effects(choice.effects),
                                  read_target(choice.to, Kind::choice, name), choice.cooldown,
                                  static_cast<Index>(draft_.choices.size())});
    }

    void read_node(const authoring::Node& source) {
        const Named name = named(source.id);
        const std::size_t position = draft_.nodes.size();
        std::string_view first_exit;
        const auto add = [&](std::string_view field, Exit exit) {
            Node& node = draft_.nodes.emplace_back(Node{{name}});
            node.exit = std::move(exit);
            node.is_surplus_exit = !first_exit.empty();
            if (draft_.nodes.size() == position + 2) {
                report(Kind::node, name, ConflictingExits{first_exit, field});
            }
            first_exit = node.is_surplus_exit ? first_exit : field;
        };
        if (source.choices.size() != 0) {
            add("choices", Menu{});
            for (const auto& choice : source.choices) {
                read_choice(choice, static_cast<Index>(position));
            }
        }
        if (source.branch.size() != 0) {
            add("branch", read_branch(source, name));
        }
        if (source.random.size() != 0) {
            add("random", read_random(source, name));
        }
        const bool needs_target = first_exit.empty() || source.to != nullptr;
        const auto target = [&] {
            return needs_target ? read_target(source.to, Kind::node, name) : Target{};
        };
        if (source.input.name != nullptr) {
            add("input", Input{draft_.refer(source.input.name), source.input.type, target()});
        }
        if (source.call.text != nullptr) {
            const bool has_input = source.input.name != nullptr;
            add("call", Call{draft_.refer(source.call.text), has_input ? Target{} : target()});
        }
        if (needs_target && source.input.name == nullptr && source.call.text == nullptr) {
            add("to", Jump{target()});
        }

        Node& node = draft_.nodes[position];
        node.key = source.line.key;
        node.has_line =
            !source.line.is_silent && (node.key != nullptr || node.has_line_by_default());
        node.speaker = refer_if_given(source.speaker.text);
        LogicReader logic(draft_, Kind::node, name);
        node.cues = logic.cues(source.cues);
        node.effects = logic.effects(source.effects);
        if (Condition expected = logic.condition(source.expects); !expected.is_always()) {
            node.expects = Box(std::move(expected));
        }
        node.order = static_cast<Index>(position);
    }

    Branch read_branch(const authoring::Node& source, const Named& name) {
        Branch branch;
        LogicReader logic(draft_, Kind::node, name);
        for (const auto& arm : source.branch) {
            branch.arms.push_back({logic.condition(arm.when), logic.effects(arm.effects),
                                   read_arm_target(arm.to, name)});
        }
        return branch;
    }

    Random read_random(const authoring::Node& source, const Named& name) {
        Random random;
        LogicReader logic(draft_, Kind::node, name);
        for (const auto& arm : source.random) {
            random.arms.push_back({arm.weight, logic.effects(arm.effects),
                                   read_arm_target(arm.to, name), logic.condition(arm.when)});
        }
        return random;
    }

    Target read_arm_target(authoring::Target to, const Named& node) {
        if (to == nullptr) {
            report(Kind::node, node, MissingExit{MissingExit::Why::arm_without_target});
            return {};
        }
        return read_target(to, Kind::node, node);
    }

    Target read_target(authoring::Target to, Kind kind, const Named& holder) {
        using Special = authoring::detail::Special;
        if (to == nullptr) {
            report(kind, holder, MissingExit{MissingExit::Why::no_target});
            return {};
        }
        const std::string_view text = to;
        switch (text.size() == 1 ? static_cast<Special>(text.front()) : Special{}) {
        case Special::end_conversation: return {Target::Way::end_conversation};
        case Special::return_to_caller: return {Target::Way::return_to_caller};
        case Special::end_story: return {Target::Way::end_story};
        case Special::following:
            if (following_ == nullptr) {
                report(kind, holder, MissingExit{MissingExit::Why::nothing_follows});
                return {};
            }
            return Target::to_node(draft_.refer(text_of(following_->id.text)));
        }
        return Target::to_node(draft_.refer(text));
    }

    Index refer_if_given(const char* id) { return id != nullptr ? draft_.refer(id) : none; }

    void report(Kind kind, const Named& holder, Defect::Cause cause) {
        draft_.defects.push_back({{kind, std::string(holder.id), holder.place}, std::move(cause)});
    }

    Draft draft_;
    const authoring::Node* following_ = nullptr;
};

} // namespace

Draft draft_of(const authoring::Story& story) { return StoryReader().read(story); }

} // namespace plotproof::model
