#pragma once

#include "tools/project/project.hpp"

namespace plotproof::tools {

/// What the files of the `walkthroughs` folder come to.
struct Walkthroughs {
    std::size_t count = 0;
    std::vector<validation::BrokenWalkthrough> broken;
    /// What those that begin a new game have played, as far as they hold.
    std::vector<std::vector<proof::Action>> played;
};

/// The content must be free of defects.
Walkthroughs follow_walkthroughs(Project& project);

} // namespace plotproof::tools
