#pragma once

#include <array>
#include <string>
#include <string_view>

namespace plotproof {

/// XXH3-128, spelled as `xxhsum -H2` spells it.
class Fingerprint {
public:
    static constexpr std::size_t digits = 32;

    static Fingerprint of(std::string_view bytes);

    std::string_view hex() const { return {hex_.data(), hex_.size()}; }
    bool operator==(const Fingerprint&) const = default;

private:
    std::array<char, digits> hex_{};
};

} // namespace plotproof
