#include "engine/canonical/fingerprint.hpp"

#include "engine/support/xxhash.hpp"

namespace plotproof {

Fingerprint Fingerprint::of(std::string_view bytes) {
    XXH128_canonical_t canonical;
    XXH128_canonicalFromHash(&canonical, XXH3_128bits(bytes.data(), bytes.size()));
    constexpr std::string_view digit = "0123456789abcdef";
    Fingerprint fingerprint;
    char* out = fingerprint.hex_.data();
    for (const unsigned char byte : canonical.digest) {
        *out++ = digit[byte >> 4U];
        *out++ = digit[byte & 0xFU];
    }
    return fingerprint;
}

} // namespace plotproof
