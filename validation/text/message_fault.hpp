#pragma once

#include "validation/text/review.hpp"

namespace plotproof::validation {

struct MessageFault {
    TextFault::Type type;
    /// Follows "the de text of 'KEY' ".
    std::string problem;
};

} // namespace plotproof::validation
