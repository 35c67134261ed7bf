#include "tests/support/random_economy.hpp"

#include "engine/support/strings.hpp"

namespace plotproof::tests {
namespace {

using Exit = Script::Node::Exit;
using Type = NarrativeValueType;

/// The effects happen in the interaction, after a line, or behind a menu.
void add_step(Dice& dice, Script& script, Script::Way way) {
    if (dice.percent(50)) {
        Script::Node node{way.id + ".talk",
                          dice.percent(40) ? Exit::menu : Exit::jump,
                          {{.id = way.id + ".yes", .to = way.to}},
                          dice.percent(70)};
        std::swap(node.exit == Exit::menu ? node.ways[0].effects : node.effects, way.effects);
        if (node.exit == Exit::menu && dice.percent(70)) {
            node.ways.push_back({.id = way.id + ".no"});
        }
        way.to = node.id;
        script.nodes.push_back(node);
    }
    script.interactions.push_back(way);
}

void add_claims(Dice& dice, Script& script, const std::function<std::string()>& condition) {
    script.quests = {{"job", {{"job.open", Outcome::none}, {"job.done", Outcome::completed}}}};
    add_step(dice, script,
             {"job.begin", "!started(job) && " + condition(), {"set_stage(job.open)"}});
    add_step(dice, script,
             {"job.finish", "at_stage(job.open) && " + condition(), {"set_stage(job.done)"}});
    if (dice.percent(30)) {
        script.goals.push_back({"aim", condition(), condition()});
    }
    if (dice.percent(20)) {
        script.invariants.push_back({"law", concat(condition(), " || ", condition())});
    }
}

} // namespace

Script random_economy(Dice& dice) {
    Script script;
    const int unit = dice.percent(50) ? 1 : dice.between(1, 4) * 50;
    const int periods = dice.percent(40) ? dice.between(36, 48) : dice.between(1, 3);
    const int most =
        unit * dice.between(3, periods > 3 ? 6 : 30) + (dice.percent(30) ? unit - 1 : 0);
    for (int period = 0; period < periods; ++period) {
        script.periods.push_back(concat('p', period));
    }
    script.weekdays =
        periods <= 3 && dice.percent(40) ? Script::Texts{"w0", "w1", "w2"} : Script::Texts();
    script.variables = {{"gold", Type::integer, 0, {0, most}, dice.percent(40)}, {"hired"}};
    script.variables.push_back(
        {"alive", Type::boolean, 1, {0, 1}, false, periods <= 3 && dice.percent(20)});
    const auto amount = [&] { return unit * dice.between(1, 3); };
    const auto condition = [&]() -> std::string {
        switch (dice.below(8)) {
        case 0: return concat("gold >= ", amount() * dice.between(1, 3));
        case 1: return concat("gold < ", amount());
        case 2:
            return concat("!(day >= ", dice.between(2, 3), " && during(", dice.pick(script.periods),
                          "))");
        case 3:
            return script.weekdays.empty() ? concat("during(", dice.pick(script.periods), ')')
                                           : "on(w2)";
        case 4: return dice.percent(70) ? "hired" : "!hired";
        case 5: return "alive";
        default: return "always";
        }
    };
    for (int writer = dice.between(periods > 3 ? 3 : 10, periods > 3 ? 6 : 18); writer > 0;
         --writer) {
        const int price = amount();
        const bool is_income = dice.percent(30);
        Script::Way way{concat("deal", writer),
                        is_income || dice.percent(5) ? condition() : concat("gold >= ", price),
                        {concat(is_income ? "add(gold, " : "subtract(gold, ", price, ')')}};
        if (dice.percent(40)) {
            way.effects.push_back(
                concat("advance_time(",
                       dice.between(1, 2) * (periods > 3 ? dice.between(1, 12) : 1), ')'));
        }
        way.once = writer <= 2 && dice.percent(50);
        way.automatic = dice.percent(4);
        add_step(dice, script, way);
    }
    add_step(dice, script, {"apply", "!hired && " + condition(), {"set(hired, true)"}});
    script.interactions.push_back(
        {"wait", condition(), {concat("advance_time(", dice.between(1, 2), ')')}});
    script.interactions.push_back({"idle"});
    script.interactions.push_back(
        {"leave", concat(condition(), " && ", condition()), {}, "<end_story>"});
    if (periods <= 3) {
        add_claims(dice, script, condition);
    }
    return script;
}

Script random_calendar(Dice& dice) {
    Script script;
    const int deadline = dice.between(4, 8);
    const auto date = [&](const char* id) {
        const IntegerRange ranges[] = {{}, {}, {0, INT32_MAX}, {0, deadline + dice.between(-1, 3)}};
        return Script::Variable{id, Type::integer, dice.between(0, 3), dice.pick(ranges),
                                dice.percent(30)};
    };
    script.periods = dice.percent(50) ? Script::Texts{"am", "pm"} : Script::Texts();
    script.variables = {date("next"),
                        date("due"),
                        {"love", Type::integer, 0, {}},
                        {"mood", Type::integer, 0, {0, 3}, true}};
    const auto condition = [&]() -> std::string {
        constexpr const char* tests[] = {"day >= next",      "day > due", "next == day",
                                         "due <= next",      "love >= 2", "love > mood",
                                         "mood >= 2",        "next > 2",  "day - next >= 2",
                                         "due + mood > day", "always",    "always"};
        return dice.pick(tests);
    };
    const auto cooldown = [&](const char* id) {
        Script::Texts effects = {concat("set(", id, dice.percent(80) ? ", day)" : ", due)"),
                                 concat("add(", id, ", ", dice.between(1, 3), ')')};
        if (dice.percent(30)) {
            effects = {concat("set(", id, ", day + ", dice.between(1, 3), ')'),
                       "only_if(love > 1, add(mood, 1))"};
        }
        effects.insert(effects.begin() + dice.between(0, 2),
                       dice.percent(50) ? "add(mood, 1)" : "advance_time()");
        return effects;
    };
    add_step(dice, script, {"date", "day >= next", cooldown("next")});
    add_step(dice, script, {"gift", "love < 3 && " + condition(), {"add(love, 1)"}});
    script.interactions.back().cooldown = dice.percent(40) ? dice.between(1, 3) : 0;
    add_step(dice, script,
             {"snub", "love > -2 && " + condition(), {"subtract(love, 1)", "subtract(mood, 1)"}});
    add_step(dice, script,
             {"rent", "day >= due",
              dice.percent(60) ? Script::Texts{concat("add(due, ", dice.between(1, 3), ')')}
                               : cooldown("due")});
    script.interactions.back().automatic = dice.percent(70);
    script.interactions.push_back({"sleep",
                                   dice.percent(80) ? "always" : condition(),
                                   {dice.percent(80) ? "advance_time()" : "advance_time(mood)"}});
    script.interactions.push_back(
        {"wed", concat(condition(), " && ", condition()), {}, "<end_story>"});
    // With no quests, nothing is asked about the endless days beyond it.
    script.interactions.push_back(
        {.id = "a_deadline", .when = concat("day >= ", deadline), .to = "last", .automatic = true});
    script.nodes.push_back(
        {"last",
         Exit::menu,
         {{"last.go", dice.percent(70) ? "always" : condition(), {}, "<end_story>"},
          {"last.stay", "always", {}, "last"}}});
    if (dice.percent(50)) {
        script.goals.push_back({"aim", concat(condition(), " && ", condition()),
                                concat("day < ", dice.between(2, deadline))});
    }
    return script;
}

} // namespace plotproof::tests
