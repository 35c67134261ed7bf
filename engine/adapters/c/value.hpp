#pragma once

#include "engine/adapters/c/exported.hpp"
#include "engine/adapters/common/sink.hpp"

#include <functional>
#include <string>
#include <vector>

// NOLINTNEXTLINE(readability-identifier-naming): C names it.
struct plotproof_value {
    int type = PLOTPROOF_NULL;
    std::int32_t integer = 0;
    std::string text = {};
    /// Its name in the record around it.
    std::string key = {};
    std::vector<plotproof_value> members = {};
};

namespace plotproof::adapters {

using Fill = std::function<void(Sink&)>;

// The caller owns what these return.
plotproof_value* new_tree(const Fill& fill);
plotproof_value* new_json(const Fill& fill);
plotproof_value* new_text(std::string text);

} // namespace plotproof::adapters
