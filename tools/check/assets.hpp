#pragma once

#include "tools/project/project.hpp"

namespace plotproof::tools {

/// Each use of a cue that the settings map to a file which is not there.
std::vector<validation::MissingAsset> find_missing_assets(const Settings& settings,
                                                          const model::Model& model);

} // namespace plotproof::tools
