#include "tests/support/random_patch.hpp"

#include "engine/canonical/notation.hpp"
#include "engine/support/strings.hpp"

namespace plotproof::tests {
namespace {

using Exit = Script::Node::Exit;
using Fate = model::IdChange::Fate;

struct Editor {
    Dice& dice;
    Script& script;
    const model::Model& old;
    Script::Migration migration;

    void note(Kind kind, const std::string& old_id, Fate fate, const std::string& new_id = "") {
        if (dice.percent(85)) {
            migration.ids.push_back(notation(model::IdChange{kind, old_id, fate, new_id}));
        }
    }

    Kind saved_kind() {
        return static_cast<Kind>(dice.between(0, static_cast<int>(Kind::weekday)));
    }
    std::string any(Kind kind) {
        const auto ids = old.ids(kind);
        return ids.empty() ? "" : std::string(dice.pick(ids));
    }

    void rename() {
        const Kind kind = saved_kind();
        if (const std::string id = any(kind); !id.empty()) {
            script.rename(id, id + "_x");
            note(kind, id, Fate::renamed, id + "_x");
        }
    }

    /// Removes a definition, and makes whatever named it name another of its kind.
    void merge() {
        const Kind kind = dice.percent(40) ? Kind::node : saved_kind();
        const std::string id = any(kind);
        const std::string other = any(kind);
        if (id == other) {
            return;
        }
        const auto has_id = [&](const auto& definition) { return definition.id == id; };
        std::erase_if(script.nodes, has_id);
        std::erase_if(script.variables, has_id);
        std::erase_if(script.interactions, has_id);
        for (Script::Texts* ids : {&script.locations, &script.periods, &script.weekdays}) {
            std::erase(*ids, id);
        }
        for (Script::Quest& quest : script.quests) {
            std::erase_if(quest.stages, [&](const auto& stage) { return stage.first == id; });
        }
        script.rename(id, other);
        const Fate cut = kind == Kind::node && dice.percent(90) ? Fate::redirected : Fate::dropped;
        note(kind, id, dice.percent(25) ? Fate::renamed : cut, other);
    }

    void narrow() {
        Script::Variable& variable = dice.pick(script.variables);
        if (variable.type == NarrativeValueType::integer && dice.percent(70) &&
            variable.range.max < INT32_MAX - 1) {
            variable.range.max += dice.percent(75) ? -1 : 1;
            migration.when =
                concat(variable.id, " > ", variable.range.max + (dice.percent(85) ? 0 : 1));
            migration.effects = {concat("set(", variable.id, ", 0)")};
        } else if (!script.items.empty()) {
            --script.items[0].limit;
            migration.effects = {
                concat(dice.percent(50) ? "give(" : "take(", script.items[0].id, ')')};
        }
    }

    void reshape() {
        Script::Node& node = dice.pick(script.nodes);
        switch (dice.below(5)) {
        case 0: node.has_line = !node.has_line; break;
        case 1: node.exit = Exit::jump; break;
        case 2: node.effects.clear(); break;
        case 3: dice.shuffle(script.periods); break;
        default: dice.pick(node.ways).effects = {random_effect(dice, script)};
        }
    }

    void add_prerequisite() {
        const std::string flag = concat("pass", script.variables.size());
        script.variables.push_back({flag});
        script.nodes.front().effects.push_back(concat("set(", flag, ", true)"));
        Script::Way& way = dice.pick(!script.interactions.empty() && dice.percent(50)
                                         ? script.interactions
                                         : dice.pick(script.nodes).ways);
        way.when = concat('(', way.when, ") && ", flag);
    }

    void edit() {
        switch (dice.below(9)) {
        case 0:
        case 1: rename(); break;
        case 2: merge(); break;
        case 3: narrow(); break;
        case 4: add_prerequisite(); break;
        case 5:
            dice.pick(dice.pick(script.nodes).ways).when = random_condition(dice, script);
            break;
        case 6:
            migration.when = random_condition(dice, script);
            migration.effects = {random_effect(dice, script)};
            break;
        default: reshape();
        }
    }
};

} // namespace

Script random_patch(Dice& dice, const Script& released) {
    const auto old = released.link();
    for (;;) {
        Script script = released;
        Editor editor{dice, script, old->model(), {concat('m', released.migrations.size() + 1)}};
        for (int edits = dice.between(1, 3);
             edits > 0 && !script.nodes.empty() && !script.variables.empty() && script.link();
             --edits) {
            editor.edit();
        }
        if (!script.migrations.empty() && dice.percent(5)) {
            script.migrations.back().ids.clear();
        }
        script.migrations.push_back(editor.migration);
        if (script.link() && !script.nodes.empty() && !script.variables.empty()) {
            return script;
        }
    }
}

} // namespace plotproof::tests
