#pragma once

#include <cstddef>
#include <functional>

namespace plotproof::validation {

/// Calls job(0) to job(count - 1) on all cores. If any throw, the lowest one's exception is
/// rethrown.
void in_parallel(std::size_t count, const std::function<void(std::size_t)>& job);

} // namespace plotproof::validation
