#include "tests/support/random_sandbox.hpp"

#include "engine/support/strings.hpp"

namespace plotproof::tests {
namespace {

using Exit = Script::Node::Exit;

struct Builder {
    Dice& dice;
    Script script = {};
    int quests = dice.between(2, 4);

    std::string quest(int below) { return concat('q', dice.between(0, below - 1)); }

    std::string demand(int below) {
        switch (dice.below(below > 0 ? 12 : 5)) {
        case 0: return concat("has(coin, ", dice.between(1, 3), ')');
        case 1: return concat("at(place", dice.below(2), ')');
        case 2: return dice.percent(40) ? concat("day <= ", dice.between(1, 3)) : "during(dusk)";
        case 3: return concat("fame ", dice.percent(70) ? ">= " : "< ", dice.between(0, 3));
        case 4: return dice.percent(50) ? "always" : "!alarm";
        case 5: return concat("!started(", quest(quests), ')');
        case 6: return "has(key)";
        default: return concat("completed(", quest(dice.percent(90) ? below : quests), ')');
        }
    }

    std::string consequence() {
        constexpr const char* effects[] = {
            "give(coin)",        "give(coin, 2)",    "advance_time()",
            "give(key)",         "add(fame, 1)",     "add(fame, 1)",
            "subtract(fame, 1)", "set(alarm, true)", "move_to(place1)"};
        return dice.pick(effects);
    }

    /// The step happens in the interaction, or after a line, or in a menu.
    void add_step(const std::string& id, const std::string& when, const Script::Texts& effects) {
        Script::Way way{.id = id, .when = when, .to = id + ".talk"};
        Script::Node node{id + ".talk",
                          dice.percent(40) ? Exit::menu : Exit::jump,
                          {{.id = id + ".yes"}},
                          dice.percent(70)};
        if (node.exit == Exit::menu) {
            node.ways[0].effects = effects;
            node.ways.push_back(
                {.id = id + ".no", .when = dice.percent(90) ? "always" : demand(quests)});
        } else {
            (dice.percent(50) ? way.effects : node.effects) = effects;
        }
        script.interactions.push_back(way);
        script.nodes.push_back(node);
    }

    void add_quest(int number) {
        const std::string id = concat('q', number);
        script.quests.push_back(
            {id, {{id + ".open", Outcome::none}, {id + ".won", Outcome::completed}}});
        add_step(id + ".begin", concat("!started(", id, ") && ", demand(number)),
                 {concat("set_stage(", id, ".open)"), consequence()});
        const std::string needs = demand(number);
        Script::Texts effects = {concat("set_stage(", id, ".won)"), consequence()};
        if (needs.starts_with("has(") && dice.percent(70)) {
            effects.insert(effects.begin(), "take" + needs.substr(3));
        }
        add_step(id + ".finish", concat("at_stage(", id, ".open) && ", needs), effects);
        if (dice.percent(6)) {
            add_step(id + ".undo", concat("completed(", id, ") && ", demand(quests)),
                     {concat("set_stage(", id, ".open)")});
        }
    }

    void add_world() {
        script.locations = {"place0", "place1"};
        script.location = "place0";
        script.periods = {"dawn", "dusk"};
        script.variables = {
            {"alarm", NarrativeValueType::boolean, 0, {0, 1}, false, dice.percent(10)},
            {"fame",
             NarrativeValueType::integer,
             0,
             {-2, dice.percent(50) ? 3 : 60},
             dice.percent(50)}};
        script.items = {{"coin", 0, 3, true}, {"key", 0, 1, true}};
        script.interactions = {{.id = "idle"}};
        for (const auto& [id, effect] : {std::pair("go0", "move_to(place0)"),
                                         {"go1", "move_to(place1)"},
                                         {"wait", "advance_time()"},
                                         {"work", "give(coin)"}}) {
            script.interactions.push_back({.id = id,
                                           .when = dice.percent(80) ? "always" : demand(quests),
                                           .effects = {effect}});
        }
        // Enough writers to make the purse and the clock loose. They are few enough states, as
        // taking one rules out the others.
        script.variables.push_back({"lucky"});
        for (int find = dice.percent(60) ? 13 : 0; find > 0; --find) {
            script.interactions.push_back(
                {.id = concat("find", find),
                 .when = "!lucky",
                 .effects = {"set(lucky, true)",
                             find == 1 && dice.percent(30) ? "take(coin, count(coin))"
                                                           : "give(coin)",
                             "advance_time()"}});
        }
        for (int event = dice.between(-1, 2); event > 0; --event) {
            add_step(concat("event", event), demand(quests),
                     {dice.percent(50) ? consequence() : "set(lucky, true)"});
            script.interactions.back().automatic = true;
            script.interactions.back().once = dice.percent(90);
        }
    }

    Script build() {
        add_world();
        std::string ending = "always";
        for (int number = 0; number < quests; ++number) {
            add_quest(number);
            append(ending, dice.percent(60) ? concat(" && completed(q", number, ')') : "");
        }
        script.interactions.push_back({.id = "ending", .when = ending, .to = "<end_story>"});
        if (dice.percent(40)) {
            script.goals.push_back({"aim", concat(demand(quests), " && ", demand(quests)),
                                    concat("!chosen(ending) && ", demand(quests))});
        }
        return script;
    }
};

} // namespace

Script random_sandbox(Dice& dice) { return Builder{dice}.build(); }

} // namespace plotproof::tests
