#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace plotproof {

/// Finds a name's position in a fixed list. Open addressing keeps a story's start-up short:
/// std::unordered_map allocates for each name.
class NameIndex {
public:
    static constexpr std::uint32_t absent = ~std::uint32_t{0};

    NameIndex() : NameIndex(std::vector<std::string_view>()) {}
    explicit NameIndex(std::vector<std::string_view> names);

    /// The first position of the name, or `absent`.
    std::uint32_t find(std::string_view name) const;
    std::span<const std::string_view> names() const { return names_; }
    bool has_repeats() const { return has_repeats_; }

private:
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t position = absent;
    };

    std::size_t slot_for(std::string_view name, std::uint32_t hash) const;

    std::vector<std::string_view> names_;
    std::vector<Slot> slots_;
    bool has_repeats_ = false;
};

/// The positions of `names` in bytewise order; equal names keep theirs.
std::vector<std::uint32_t> bytewise_order(std::span<const std::string_view> names);

} // namespace plotproof
