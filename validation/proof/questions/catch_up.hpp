#pragma once

#include "validation/proof/questions/inquiry.hpp"

namespace plotproof::proof {

/// The migration that gives an old save the values which these variables have got on the way to a
/// state of a new game. There is one only where that is plain: a single scene has set or given
/// them all, no scene that a save can have played changes them otherwise, and a mark that the
/// release keeps tells who has passed it.
std::optional<ClosedContent::Mend>
plain_catch_up(const Inquiry& inquiry, StateId state, std::span<const Var> vars,
               const std::function<bool(model::Ref)>& is_released);

} // namespace plotproof::proof
