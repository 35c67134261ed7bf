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
Command text_compile_command();
Command text_export_command();
Command map_command();
Command explain_command();

Program gate_program(const authoring::Story* story);

} // namespace plotproof::tools
