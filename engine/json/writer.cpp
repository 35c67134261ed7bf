#include "engine/json/writer.hpp"

#include "engine/support/strings.hpp"

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

namespace plotproof::json {
namespace {

struct StringOutput {
    using Ch = char;
    std::string& out;

    // NOLINTBEGIN(readability-identifier-naming): RapidJSON's stream concept.
    void Put(char c) { out += c; }
    void Flush() {}
    // NOLINTEND(readability-identifier-naming)
};

std::string repaired(std::string_view text) {
    std::string out;
    while (!text.empty()) {
        const std::size_t length = utf8_character_length(text);
        out += length == 0 ? "\xEF\xBF\xBD" : text.substr(0, length);
        text.remove_prefix(length == 0 ? 1 : length);
    }
    return out;
}

} // namespace

void append_string(std::string& out, std::string_view text) {
    if (!is_utf8(text)) {
        append_string(out, repaired(text));
        return;
    }
    StringOutput stream{out};
    rapidjson::Writer<StringOutput>(stream).String(text.empty() ? "" : text.data(),
                                                   static_cast<rapidjson::SizeType>(text.size()));
}

} // namespace plotproof::json
