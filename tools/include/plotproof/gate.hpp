#pragma once

namespace plotproof {

namespace authoring {
struct Story;
}

/// The whole of a gate's `main`: runs one command on the story and returns the exit status.
int run_gate(const authoring::Story& story, int argc, char** argv);

} // namespace plotproof
