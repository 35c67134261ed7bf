#include "tools/cli/dispatch.hpp"
#include "tools/commands/commands.hpp"

#include <plotproof/gate.hpp>

namespace plotproof {

tools::Program tools::gate_program(const authoring::Story* story) {
    return {story,
            {check_command(), fingerprint_command(), release_command(), diff_command(),
             play_command(), replay_command(), text_update_command(), text_stats_command(),
             text_missing_command(), text_compile_command(), text_export_command(), map_command(),
             explain_command()},
            {"init", "import"}};
}

int run_gate(const authoring::Story& story, int argc, char** argv) {
    return tools::run_process([&] { return tools::gate_program(&story); }, argc, argv);
}

} // namespace plotproof
