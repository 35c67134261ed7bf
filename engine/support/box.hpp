#pragma once

#include <memory>

namespace plotproof {

/// An optional value on the heap, which is copied as a value. It lets a type hold
/// itself, and keeps what is rare from making every element large.
template <class T> class Box {
public:
    Box() = default;
    explicit Box(T value) : held_(std::make_unique<T>(std::move(value))) {}
    Box(const Box& other) : held_(other ? std::make_unique<T>(*other) : nullptr) {}
    Box(Box&&) noexcept = default;
    Box& operator=(Box other) noexcept {
        held_.swap(other.held_);
        return *this;
    }
    ~Box() = default;

    explicit operator bool() const { return held_ != nullptr; }
    T& operator*() { return *held_; }
    const T& operator*() const { return *held_; }
    T* operator->() { return held_.get(); }
    const T* operator->() const { return held_.get(); }

private:
    std::unique_ptr<T> held_;
};

} // namespace plotproof
