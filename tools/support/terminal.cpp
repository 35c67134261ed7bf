#include "tools/support/terminal.hpp"

#include "engine/support/strings.hpp"

namespace plotproof::tools {
namespace {

std::string escaped(std::string_view text, bool keeps_lines) {
    constexpr std::string_view digit = "0123456789abcdef";
    std::string out;
    out.reserve(text.size());
    while (!text.empty()) {
        const auto byte = static_cast<unsigned char>(text.front());
        std::size_t length = byte < 0x80 ? 1 : utf8_character_length(text);
        const bool is_c1 =
            length == 2 && byte == 0xC2 && static_cast<unsigned char>(text[1]) < 0xA0;
        const bool is_c0 =
            (byte < 0x20 || byte == 0x7F) && byte != '\t' && !(keeps_lines && byte == '\n');
        if (length == 0 || is_c0 || is_c1) {
            append(out, "\\x", digit[byte >> 4U], digit[byte & 0xFU]);
            length = 1;
        } else {
            out += text.substr(0, length);
        }
        text.remove_prefix(length);
    }
    return out;
}

} // namespace

std::string printable(std::string_view text) { return escaped(text, false); }

std::string printable_lines(std::string_view text) { return escaped(text, true); }

std::string Style::operator()(Ink ink, std::string_view text) const {
    static constexpr std::string_view codes[] = {"1", "2", "1;31", "1;32", "1;33", "36"};
    return has_colour
               ? concat("\x1b[", codes[static_cast<int>(ink)], 'm', printable(text), "\x1b[0m")
               : printable(text);
}

} // namespace plotproof::tools
