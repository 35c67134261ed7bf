#pragma once

#include <plotproof/read_error.hpp>
#include <plotproof/result.hpp>

#include <stdexcept>

namespace plotproof::tools {

/// Ends the command with exit status 2 and this message.
struct Failure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Ends the command with exit status 1 and this message.
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

template <class T, class E> T or_fail(Result<T, E> result) {
    if (!result) {
        if constexpr (std::is_same_v<E, std::string>) {
            throw Failure(result.error());
        } else {
            throw Failure(describe(result.error()));
        }
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

} // namespace plotproof::tools
