// Owners for Godot's values.
#pragma once

#include "engine/adapters/godot/interface.hpp"

#include <array>
#include <span>
#include <string>
#include <utility>

namespace plotproof::godot {

/// A String, StringName or PackedByteArray outside a variant. All zeros is an empty one.
template <Type T> struct Bare {
    std::array<void*, 2> storage = {};

    Bare() = default;
    explicit Bare(std::string_view text) {
        const auto size = static_cast<std::int64_t>(text.size());
        // Godot takes a size of 0 with a null pointer for an error.
        const char* start = text.empty() ? "" : text.data();
        if constexpr (T == Type::string) {
            api.string_new_with_utf8_chars_and_len2(this, start, size);
        } else {
            api.string_name_new_with_utf8_chars_and_len(this, start, size);
        }
    }
    Bare(const Bare&) = delete;
    Bare& operator=(const Bare&) = delete;
    ~Bare() { api.destroy[static_cast<int>(T)](this); }
};

using String = Bare<Type::string>;
using Name = Bare<Type::string_name>;

/// Holds one of Godot's Variants at its own address.
class Variant {
public:
    Variant() = default;
    Variant(const Variant& other) { api.variant_new_copy(this, &other); }
    Variant(Variant&& other) noexcept : storage_(std::exchange(other.storage_, {})) {}
    Variant& operator=(Variant other) noexcept {
        storage_.swap(other.storage_);
        return *this;
    }
    ~Variant() { api.variant_destroy(this); }

    /// From a value of that type that Godot owns.
    static Variant wrap(Type type, const void* bare);
    static Variant boolean(bool value) { return wrap(Type::boolean, &value); }
    static Variant integer(std::int64_t value) { return wrap(Type::integer, &value); }
    static Variant text(std::string_view value);
    static Variant empty(Type type);
    static Variant singleton(std::string_view name);

    Type type() const { return api.variant_get_type(this); }
    std::int64_t as_integer() const;
    /// Of a String or StringName.
    std::string as_text() const;
    /// Of a PackedByteArray.
    std::string as_bytes() const;
    /// Replaces a value of that type, or a variant, that Godot owns.
    void store(Type type, void* bare) const;

    Variant call(const Name& method, std::span<const Variant> arguments = {}) const;

private:
    /// Large enough for a build of Godot with double precision too. All zeros is null.
    std::array<std::uint64_t, 5> storage_ = {};
};

} // namespace plotproof::godot
