#pragma once

#include <cstdlib>
#include <optional>
#include <utility>
#include <variant>

namespace plotproof {

/// A value or an error. The engine throws nothing; asking for the side that is absent aborts.
template <class T, class E> class [[nodiscard]] Result {
public:
    Result(T value) : content_(std::in_place_index<0>, std::move(value)) {}
    Result(E error) : content_(std::in_place_index<1>, std::move(error)) {}

    explicit operator bool() const { return content_.index() == 0; }

    T& operator*() & { return side<0>(content_); }
    const T& operator*() const& { return side<0>(content_); }
    T operator*() && { return std::move(side<0>(content_)); }
    T* operator->() { return &side<0>(content_); }
    const T* operator->() const { return &side<0>(content_); }
    const E& error() const& { return side<1>(content_); }
    E error() && { return std::move(side<1>(content_)); }

private:
    template <std::size_t I> static auto& side(auto& content) {
        auto* held = std::get_if<I>(&content);
        if (held == nullptr) {
            std::abort();
        }
        return *held;
    }

    std::variant<T, E> content_;
};

template <class E> class [[nodiscard]] Result<void, E> {
public:
    Result() = default;
    Result(E error) : error_(std::move(error)) {}

    explicit operator bool() const { return !error_; }

    const E& error() const& {
        if (!error_) {
            std::abort();
        }
        return *error_;
    }
    E error() && { return std::as_const(*this).error(); }

private:
    std::optional<E> error_;
};

} // namespace plotproof
