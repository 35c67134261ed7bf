#pragma once

#include "tools/ink/graph.hpp"
#include "tools/scaffold/scaffold.hpp"

namespace plotproof::ink {

/// The content folder: a module for each knot, the variables, the story, its catalog and its cues.
std::vector<tools::NewFile> write_content(Graph graph, const std::string& story_id);

} // namespace plotproof::ink
