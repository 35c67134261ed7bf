#pragma once

#include "engine/support/strings.hpp"

#include <algorithm>
#include <iterator>
#include <vector>

namespace plotproof::validation {

/// Each of the sorted names in `more` that are not in `less`, as `show` writes it.
std::string surplus(const auto& more, const auto& less, auto show) {
    std::vector<std::string> extra;
    std::ranges::set_difference(more, less, std::back_inserter(extra));
    std::ranges::transform(extra, extra.begin(), show);
    return join(extra, ", ");
}

/// "lacks A and adds B", without the part that is empty.
inline std::string lacks_and_adds(const std::string& lacking, const std::string& added) {
    return concat(lacking.empty() ? "" : "lacks ", lacking,
                  lacking.empty() || added.empty() ? "" : " and ", added.empty() ? "" : "adds ",
                  added);
}

} // namespace plotproof::validation
