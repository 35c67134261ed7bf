#pragma once

#include <plotproof/read_error.hpp>
#include <plotproof/result.hpp>

namespace plotproof::text {

/// A byte order mark outranks the `declared` charset. With neither, the bytes must be UTF-8.
Result<std::string, ReadError> to_utf8(std::string bytes, const std::string& declared);

} // namespace plotproof::text
