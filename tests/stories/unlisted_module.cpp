// A gate whose story leaves out a module, and with it an invariant that never holds.
#include <plotproof/authoring.hpp>
#include <plotproof/gate.hpp>

using namespace plotproof::authoring;

extern constinit const Module main_plot = {.id = "main", .interactions = {{.id = "leave", .to = end_story}}};
extern constinit const Module promises = {.id = "promises", .invariants = {{.id = "false", .holds = never}}};
constinit const Story story = {.id = "s", .modules = {&main_plot}};

int main(int argc, char** argv) { return plotproof::run_gate(story, argc, argv); }
