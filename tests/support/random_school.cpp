#include "tests/support/random_school.hpp"

#include "engine/support/strings.hpp"

namespace plotproof::tests {

Script random_school(Dice& dice) {
    constexpr int most = 26;
    const int deadline = dice.between(4, 7);
    const bool ends_story = dice.percent(60);
    const auto demand = [&] {
        const int wit = dice.between(0, most);
        return concat("wit >= ", wit, " && grit ", dice.percent(85) ? ">= " : "< ",
                      dice.between(1, most));
    };
    const auto lesson = [&](const char* stat, const char* other) {
        Script::Way way{concat("raise_", stat),
                        "always",
                        {concat("add(", stat, ", ", dice.between(2, 9), ')')}};
        if (dice.percent(30)) {
            way.effects.push_back(concat("subtract(", other, ", 2)"));
        }
        if (dice.percent(80)) {
            way.effects.emplace_back("advance_time()");
        }
        way.when = dice.percent(30) ? concat("day < ", deadline) : way.when;
        return way;
    };
    Script script;
    script.periods = {"dawn", "dusk"};
    script.variables = {{"wit", NarrativeValueType::integer, 0, {0, most}, true},
                        {"grit", NarrativeValueType::integer, 0, {0, most}, true}};
    script.quests = {{"club", {{"joined", Outcome::none}, {"led", Outcome::completed}}}};
    script.interactions = {lesson("wit", "grit"),
                           lesson("grit", "wit"),
                           {"wait", "always", {"advance_time()"}},
                           {"join",
                            dice.percent(50) ? "!started(club)" : "!started(club) && wit >= 9",
                            {"set_stage(joined)"}},
                           {"lead", "at_stage(joined) && " + demand(), {"set_stage(led)"}},
                           {.id = "exam",
                            .when = concat("day >= ", deadline),
                            .to = "result",
                            .automatic = ends_story}};
    script.nodes = {{"result",
                     Script::Node::Exit::branch,
                     {{.when = demand(), .to = "<end_story>"}, {.to = "<end_story>"}}}};
    script.goals = {{"aim", demand(), concat("day < ", dice.between(2, deadline))}};
    return script;
}

} // namespace plotproof::tests
