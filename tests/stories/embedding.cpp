#include <plotproof/authoring.hpp>
#include <plotproof/playthrough.hpp>

#include <iostream>

namespace game {
using namespace plotproof::authoring;

constinit const Module quay = {.id = "quay", .items = {{.id = "ticket"}}, .nodes = {
    {.id = "ferry", .choices = {
        {.id = "ferry.board", .when = has("ticket"), .shown = always, .to = end_story},
        {.id = "ferry.buy", .once = true, .effects = {give("ticket")}, .to = following},
    }},
    {.id = "ferry.bought", .to = "ferry"},
}};
constinit const Story story = {.id = "ferry", .start = "ferry", .modules = {&quay}};
} // namespace game

using namespace plotproof;

// A real game would show the menu and wait. This one takes the first choice that is enabled.
Playthrough::Outcome take_turn(Playthrough& play) {
    const View view = play.view();
    if (const auto line = view.line()) {
        std::cout << line->str() << '\n';
    }
    for (const Offer& offer : view.choices()) {
        if (offer.is_enabled) {
            return play.choose(offer.choice);
        }
    }
    return play.advance();
}

int main() {
    const auto registry = Registry::link(game::story);
    if (!registry) {
        std::cerr << describe(registry.error().front()) << '\n';
        return 1;
    }
    auto play = Playthrough::start(*registry, /*seed=*/42);
    while (play && play->view().stop() != Stop::ended) {
        const auto events = take_turn(*play);
        if (!events) {
            std::cerr << events.error().message << '\n';
            return 1;
        }
        for (const Event& happened : *events) {
            if (const auto* change = std::get_if<event::ItemChanged>(&happened)) {
                std::cout << change->item.str() << ": " << change->after << '\n';
            }
        }
    }
    if (!play || !play->save_file("slot.json")) {
        return 1;
    }
    const auto loaded = Playthrough::load_file(*registry, "slot.json");
    return loaded && loaded->view().count("ticket") == 1 ? 0 : 1;
}
