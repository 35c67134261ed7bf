#pragma once

#include "engine/model/model.hpp"

#include <set>

namespace plotproof::validation {

/// The most characters that a player sees of a sound message, if that is more than the limit. Each
/// case is tried, markup does not count, and a placeholder counts as its default.
std::optional<std::size_t> length_beyond(std::size_t limit, std::string_view message,
                                         const std::string& locale, const model::Model& model,
                                         const std::set<std::string>& paired_tags);

} // namespace plotproof::validation
