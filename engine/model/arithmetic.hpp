// Builds sums in their one normal form, for compiled content and for manifests alike.
#pragma once

#include "engine/model/logic.hpp"

#include <plotproof/result.hpp>

#include <string>

namespace plotproof::model {

enum class Operator : unsigned char { plus, minus, times, over, modulo };

/// A literal if it fits in 32 bits, and otherwise a sum with no addends.
Number number_of(std::int64_t value);

/// The error says what is wrong, in words that follow "has a sum that".
Result<Number, std::string> combine(Number left, Operator sign, Number right);

} // namespace plotproof::model
