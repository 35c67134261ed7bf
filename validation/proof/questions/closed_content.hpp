// Looks for content that an old save has lost. It plays a release and today's content with the same
// decisions, through each place that has changed and some way on. Where the two then differ, it
// loads the old game in today's content. Value sets or backward search show what that save can
// never come to, and a playthrough shows that the new game can.
//
// Limits: what it finds is true, but it can miss a loss, as it tries only so many playthroughs and
// gives each search little. It uses no cache, so it finds the same on every run.
#pragma once

#include "validation/proof/questions/inquiry.hpp"

namespace plotproof::proof {

/// The inquiry must be about `releases_beside_today`. If `has_stranded_saves`, a save that cannot
/// finish the story or keep a promise is left to that finding.
std::vector<ClosedContent> find_closed_content(Inquiry& inquiry, bool has_stranded_saves);

} // namespace plotproof::proof
