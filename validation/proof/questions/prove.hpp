#pragma once

#include "validation/proof/proof.hpp"

namespace plotproof::proof {

Proof prove(const Request& request);

} // namespace plotproof::proof
