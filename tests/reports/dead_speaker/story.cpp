// Talk is guarded by "switched on", which stays true after the robot is destroyed.
#include <plotproof/authoring.hpp>
#include <plotproof/gate.hpp>

using namespace plotproof::authoring;

constexpr Variable awake{"tin.awake", false};
constexpr Variable dead{"tin.dead", false};
constinit const Module scene = {
    .id = "scene",
    .variables = {awake, dead},
    .characters = {{.id = "tin", .present = !dead}},
    .interactions = {
        {.id = "tin.wake", .when = !awake, .effects = {set(awake, true)}, .to = end_conversation},
        {.id = "tin.talk", .when = awake, .to = "chat"},
        {.id = "furnace", .when = awake && !dead, .to = "farewell"},
        {.id = "leave", .when = dead, .to = end_story},
    },
    .nodes = {
        {.id = "chat", .speaker = "tin", .to = end_conversation},
        {.id = "farewell", .speaker = "tin", .to = following},
        {.id = "ashes", .effects = {set(dead, true)}, .to = end_conversation},
    },
};
constinit const Story story = {.id = "demo", .modules = {&scene}};

int main(int argc, char** argv) { return plotproof::run_gate(story, argc, argv); }
