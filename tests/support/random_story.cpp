#include "tests/support/random_story.hpp"

#include "engine/canonical/notation.hpp"
#include "engine/support/strings.hpp"

#include <algorithm>

namespace plotproof::tests {
namespace {

using Exit = Script::Node::Exit;
using Type = NarrativeValueType;

constexpr std::string_view texts[] = {R"("")", R"("ada")", R"("say \"hi\"")"};

Script::Texts numbered(std::string_view prefix, int count) {
    Script::Texts ids;
    for (int i = 0; i < count; ++i) {
        ids.push_back(concat(prefix, i));
    }
    return ids;
}

std::string simple_number(Dice& dice, const Script& script, int low, int high) {
    if (const auto& variable = dice.pick(script.variables);
        variable.type == Type::integer && dice.percent(40)) {
        return variable.id;
    }
    if (!script.items.empty() && dice.percent(8)) {
        return concat("count(", dice.pick(script.items).id, ')');
    }
    return concat(dice.between(low, high));
}

std::string random_number(Dice& dice, const Script& script, int low, int high) {
    std::string first = simple_number(dice, script, low, high);
    const std::string second = simple_number(dice, script, low, high);
    const int literal = dice.between(2, 3);
    // Literals alone could come to an amount that the linker refuses.
    const bool has_name = (first + second).find_first_of("vc") != std::string::npos;
    switch (has_name ? dice.below(20) : 20) {
    case 0: return concat(first, " + ", second);
    case 1: return concat(first, " - ", second);
    case 2: return concat(literal, " * ", first, " - ", second);
    case 3: return concat('(', first, " - ", second, ") / ", literal);
    case 4: return concat('(', first, " + ", second, ") % ", literal);
    default: return first;
    }
}

std::string random_comparison(Dice& dice, const Script& script, const std::string& left) {
    const std::string_view sign = dice.pick(model::relation_signs);
    return concat(left, ' ', sign, ' ', random_number(dice, script, 0, 3));
}

std::string random_cycle(Dice& dice) {
    constexpr const char* dividends[] = {"day", "day", "(day - 4)", "(3 - day)"};
    const char* dividend = dice.pick(dividends);
    return concat(dividend, " % ", dice.between(2, 3));
}

std::string call_on_any(Dice& dice, std::string_view function, const Script::Texts& ids) {
    return ids.empty() ? "" : concat(function, '(', dice.pick(ids), ')');
}

/// Empty if the story has nothing of the kind drawn.
std::string try_test(Dice& dice, const Script& script) {
    switch (dice.below(14)) {
    case 0: return concat("visited(", dice.pick(script.nodes).id, ')');
    case 1: {
        const auto& node = dice.pick(script.nodes);
        const auto& ways = node.exit == Exit::menu ? node.ways : script.interactions;
        return ways.empty() ? "" : concat("chosen(", dice.pick(ways).id, ')');
    }
    case 2: return call_on_any(dice, "at", script.locations);
    case 3: return call_on_any(dice, "during", script.periods);
    case 4: return call_on_any(dice, "on", script.weekdays);
    case 5:
        return dice.percent(40)   ? random_comparison(dice, script, "day")
               : dice.percent(20) ? random_comparison(dice, script, random_cycle(dice))
                                  : "";
    case 6:
    case 7: {
        if (script.items.empty()) {
            return "";
        }
        const std::string& item = dice.pick(script.items).id;
        return dice.percent(70) ? concat("has(", item, ", ", dice.between(1, 2), ')')
                                : random_comparison(dice, script, concat("count(", item, ')'));
    }
    case 8:
    case 9: {
        if (script.quests.empty()) {
            return "";
        }
        constexpr std::string_view functions[] = {"started(", "completed(", "failed("};
        const auto& quest = dice.pick(script.quests);
        return dice.percent(50) ? concat("at_stage(", dice.pick(quest.stages).first, ')')
                                : concat(dice.pick(functions), quest.id, ')');
    }
    default: break;
    }
    const auto& variable = dice.pick(script.variables);
    if (variable.type == Type::text) {
        return concat(variable.id, " == ", dice.pick(texts));
    }
    return variable.type == Type::boolean ? variable.id
                                          : random_comparison(dice, script, variable.id);
}

std::string try_effect(Dice& dice, const Script& script) {
    switch (dice.below(11)) {
    case 0: return call_on_any(dice, "move_to", script.locations);
    case 1: return call_on_any(dice, "advance_to", script.periods);
    case 2:
        return dice.percent(50) ? concat("advance_time(", random_number(dice, script, 1, 3), ')')
                                : "";
    case 3:
    case 4: {
        if (script.items.empty()) {
            return "";
        }
        const std::string start =
            concat(dice.percent(65) ? "give(" : "take(", script.items[0].id, ", ");
        return concat(start, random_number(dice, script, 1, 2), ')');
    }
    case 5:
    case 6:
        return script.quests.empty()
                   ? ""
                   : concat("set_stage(", dice.pick(dice.pick(script.quests).stages).first, ')');
    default: break;
    }
    const auto& variable = dice.pick(script.variables);
    if (variable.type == Type::text) {
        return concat("set(", variable.id, ", ", dice.pick(texts), ')');
    }
    if (variable.type == Type::boolean) {
        return dice.percent(15)
                   ? concat("set(", variable.id, ", !(", random_condition(dice, script, 1), "))")
                   : concat("set(", variable.id, dice.percent(70) ? ", true)" : ", false)");
    }
    constexpr std::string_view functions[] = {"set(", "add(", "add(", "subtract("};
    const std::string_view function = dice.pick(functions);
    return concat(function, variable.id, ", ", random_number(dice, script, 0, 2), ')');
}

void add_world(Dice& dice, Script& script) {
    for (const std::string& id : numbered("v", dice.between(1, 4))) {
        Script::Variable variable{id};
        variable.host = dice.percent(8);
        if (dice.percent(40)) {
            variable.type = Type::integer;
            variable.range.min = dice.between(-2, 0);
            variable.range.max = dice.between(1, 4);
            variable.clamped = dice.percent(65);
        } else if (dice.percent(15)) {
            variable.type = Type::text;
        }
        script.variables.push_back(variable);
    }
    script.locations = numbered("place", dice.percent(40) ? dice.between(2, 3) : 0);
    script.location = !script.locations.empty() && dice.percent(85) ? script.locations.front() : "";
    script.periods = numbered("hour", dice.percent(35) ? dice.between(1, 3) : 0);
    script.weekdays = numbered("weekday", dice.percent(20) ? 2 : 0);
    if (dice.percent(45)) {
        script.items.push_back({"thing", dice.between(0, 1), dice.between(1, 4), dice.percent(60)});
    }
    for (const std::string& id : numbered("q", dice.percent(45) ? dice.between(1, 2) : 0)) {
        script.quests.push_back(
            {id, {{id + ".open", Outcome::none}, {id + ".won", Outcome::completed}}});
        if (dice.percent(40)) {
            script.quests.back().stages.emplace_back(id + ".lost", Outcome::failed);
        }
        script.quests.back().repeatable = dice.percent(30);
    }
}

void add_outline(Dice& dice, Script& script) {
    constexpr Exit exits[] = {Exit::jump,   Exit::jump,   Exit::jump,  Exit::menu,
                              Exit::menu,   Exit::menu,   Exit::menu,  Exit::branch,
                              Exit::branch, Exit::random, Exit::input, Exit::call};
    for (const std::string& id : numbered("n", dice.between(2, 9))) {
        Script::Node node{id, dice.pick(exits)};
        const bool has_many =
            node.exit == Exit::menu || node.exit == Exit::branch || node.exit == Exit::random;
        for (const std::string& way : numbered(id + ".c", has_many ? dice.between(1, 3) : 1)) {
            node.ways.push_back({way});
        }
        node.has_line =
            dice.percent(node.exit == Exit::branch || node.exit == Exit::random ? 15 : 70);
        script.nodes.push_back(node);
    }
    for (const std::string& id : numbered("i", dice.percent(65) ? dice.between(1, 5) : 0)) {
        script.interactions.push_back({.id = id, .automatic = dice.percent(10)});
    }
    script.start = script.interactions.empty() || dice.percent(40) ? "n0" : "";
}

Script::Texts random_effects(Dice& dice, const Script& script, int chance) {
    Script::Texts effects;
    while (effects.size() < 3 && dice.percent(chance)) {
        effects.push_back(random_effect(dice, script));
    }
    return effects;
}

/// Mostly leads on to a node from `next`, so that stories tend to make progress.
void fill_way(Dice& dice, const Script& script, Script::Way& way, std::size_t next,
              bool has_guard) {
    way.when = has_guard ? random_condition(dice, script) : "always";
    way.effects = random_effects(dice, script, 45);
    way.once = dice.percent(way.automatic ? 70 : 20);
    way.weight = dice.between(1, 3);
    way.cooldown = !way.once && dice.percent(8) ? dice.between(1, 3) : 0;
    if (next < script.nodes.size() && dice.percent(60)) {
        way.to =
            script.nodes[next + dice.below(std::min<std::size_t>(3, script.nodes.size() - next))]
                .id;
    } else if (dice.percent(20)) {
        way.to = dice.pick(script.nodes).id;
    } else if (dice.percent(25)) {
        way.to = next > 2 && dice.percent(40) ? "<return_to_caller>" : "<end_story>";
    }
}

void add_logic(Dice& dice, Script& script) {
    if (dice.percent(15)) {
        script.characters.push_back({"guide", random_condition(dice, script)});
    }
    for (Script::Way& interaction : script.interactions) {
        fill_way(dice, script, interaction, dice.below(script.nodes.size()), dice.percent(60));
    }
    for (std::size_t i = 0; i < script.nodes.size(); ++i) {
        Script::Node& node = script.nodes[i];
        node.effects = random_effects(dice, script, 25);
        node.expects = dice.percent(4) ? random_condition(dice, script) : "always";
        node.speaker =
            node.has_line && !script.characters.empty() && dice.percent(50) ? "guide" : "";
        for (Script::Way& way : node.ways) {
            const bool is_mostly_open = &way == &node.ways.back() || node.exit == Exit::random;
            fill_way(dice, script, way, i + 1, dice.percent(is_mostly_open ? 15 : 65));
        }
        if (node.exit == Exit::input) {
            node.operand = dice.pick(script.variables).id;
        } else if (node.exit == Exit::call) {
            node.operand = script.nodes.back().id;
        }
    }
    if (std::ranges::count(script.nodes, Exit::call, &Script::Node::exit) > 0) {
        script.nodes.back().ways.back().to = "<return_to_caller>";
    }
    if (dice.percent(25)) {
        script.invariants.push_back({"law", random_condition(dice, script)});
    }
    if (dice.percent(35)) {
        script.goals.push_back({"aim", random_condition(dice, script)});
        script.goals.back().open_while =
            dice.percent(50) ? "always" : random_condition(dice, script);
    }
}

} // namespace

std::string random_condition(Dice& dice, const Script& script, int depth) {
    if (depth < 2 && dice.percent(25)) {
        const std::string left = random_condition(dice, script, depth + 1);
        const std::string_view joint = dice.percent(60) ? " && " : " || ";
        return concat('(', left, joint, random_condition(dice, script, depth + 1), ')');
    }
    std::string test;
    while (test.empty()) {
        test = try_test(dice, script);
    }
    return dice.percent(35) ? concat("!(", test, ')') : test;
}

std::string random_effect(Dice& dice, const Script& script) {
    std::string effect;
    while (effect.empty()) {
        effect = try_effect(dice, script);
    }
    if (!dice.percent(10)) {
        return effect;
    }
    const std::string when = random_condition(dice, script, 1);
    return concat("only_if(", when, ", ", effect,
                  dice.percent(30) ? ", " + random_effect(dice, script) : "", ')');
}

Script random_story(Dice& dice) {
    for (;;) {
        Script script;
        add_world(dice, script);
        add_outline(dice, script);
        add_logic(dice, script);
        if (script.link()) {
            return script;
        }
    }
}

} // namespace plotproof::tests
