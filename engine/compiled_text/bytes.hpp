// The compiled text is made of LEB128 numbers, and of strings that begin with their length.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace plotproof::compiled_text {

inline void put_number(std::string& out, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7U) {
        out += static_cast<char>(number | 0x80U);
    }
    out += static_cast<char>(number);
}

inline void put_string(std::string& out, std::string_view text) {
    put_number(out, text.size());
    out += text;
}

/// Past the end it gives zeros and empty strings, so no input can take it out of bounds.
class Reader {
public:
    explicit Reader(std::string_view bytes) : rest_(bytes) {}

    bool is_at_end() const { return rest_.empty(); }
    std::string_view rest() const { return rest_; }

    std::uint64_t number() {
        std::uint64_t number = 0;
        for (unsigned shift = 0; !rest_.empty() && shift < 64; shift += 7) {
            const auto byte = static_cast<unsigned char>(rest_.front());
            rest_.remove_prefix(1);
            number |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80) {
                break;
            }
        }
        return number;
    }

    std::string_view string() {
        const std::uint64_t wanted = number();
        const std::string_view text = rest_.substr(
            0, wanted < rest_.size() ? static_cast<std::size_t>(wanted) : rest_.size());
        rest_.remove_prefix(text.size());
        return text;
    }

private:
    std::string_view rest_;
};

} // namespace plotproof::compiled_text
