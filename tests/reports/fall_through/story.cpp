// One answer runs on into the reply that belongs to the next answer.
#include <plotproof/authoring.hpp>
#include <plotproof/gate.hpp>

using namespace plotproof::authoring;

constinit const Module scene = {.id = "scene", .nodes = {
    {.id = "start", .choices = {
        {.id = "start.dam", .to = "dam"}, {.id = "start.move", .to = "move"}, {.id = "start.wait", .to = "wait"},
    }},
    {.id = "dam", .to = "vote"},
    {.id = "move", .to = following},
    {.id = "wait", .to = following, .expects = chosen("start.wait")},
    {.id = "vote", .to = end_story},
}};
constinit const Story story = {.id = "demo", .start = "start", .modules = {&scene}};

int main(int argc, char** argv) { return plotproof::run_gate(story, argc, argv); }
