// Each command is defined in the file of its name.
#pragma once

#include "tools/cli/command.hpp"

namespace plotproof::tools {

Command check_command();
Command fingerprint_command();
Command release_command();
Command diff_command();
Command play_command();
Command replay_command();
Command text_update_command();
Command text_stats_command();
Command text_missing_command();
Command text_export_command();
Command map_command();
Command init_command();
Command import_ink_command();
Command explain_command();

/// In the order of --help.
inline std::vector<Command> all_commands() {
    return {check_command(),       fingerprint_command(), release_command(),
            diff_command(),        play_command(),        replay_command(),
            text_update_command(), text_stats_command(),  text_missing_command(),
            text_export_command(), map_command(),         init_command(),
            import_ink_command(),  explain_command()};
}

} // namespace plotproof::tools
