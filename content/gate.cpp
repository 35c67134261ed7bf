#include "story.hpp"

#include <plotproof/gate.hpp>

int main(int argc, char** argv) { return plotproof::run_gate(saltmere::story, argc, argv); }
