#include "fingerprints/text_fingerprints.hpp"

#include "engine/json/writer.hpp"
#include "engine/support/strings.hpp"

namespace plotproof {

Fingerprint fingerprint_of(const std::vector<TextFingerprints::Line>& lines) {
    std::string bytes;
    for (const TextFingerprints::Line& line : lines) {
        append(bytes, line.key, ' ', line.fingerprint, '\n');
    }
    return Fingerprint::of(bytes);
}

std::string write_text_fingerprints(const TextFingerprints& text) {
    std::string json;
    json::Writer out(json);
    out.object([&] {
        out.key("source").string(text.source_locale);
        out.key("locales").object([&] {
            for (const auto& [locale, fingerprint] : text.locales) {
                out.on_new_line().key(locale).id(fingerprint);
            }
        });
        out.key("lines").array(text.lines, [&](const TextFingerprints::Line& line) {
            out.on_new_line().object([&] {
                out.key("key").string(line.key);
                out.key("fingerprint").id(line.fingerprint);
                out.key("words").integer(line.words);
            });
        });
    });
    return json;
}

TextFingerprints read_text_fingerprints(json::Decoder& decoder, const json::Value& json) {
    TextFingerprints text;
    const json::Value& whole = decoder.object(json, {"source", "locales", "lines"});
    text.source_locale = decoder.string(decoder.member(whole, "source"));
    for (const json::Value& locale : decoder.map(decoder.member(whole, "locales"))) {
        text.locales.emplace(locale.key(), decoder.id(locale));
        if (locale.key().find_first_of("\"\\\n") != std::string_view::npos) {
            decoder.fail(locale, ReadError::Cause::malformed,
                         concat(in_quotes(locale.key()), " is no locale"));
        }
    }
    for (const json::Value& line : decoder.array(decoder.member(whole, "lines"))) {
        decoder.object(line, {"key", "fingerprint", "words"});
        text.lines.push_back(
            {std::string(decoder.string(decoder.member(line, "key"))),
             std::string(decoder.id(decoder.member(line, "fingerprint"))),
             static_cast<std::size_t>(decoder.integer(decoder.member(line, "words"), 0))});
    }
    if (const auto source = text.locales.find(text.source_locale);
        source == text.locales.end() || source->second != fingerprint_of(text.lines).hex()) {
        decoder.fail(json, ReadError::Cause::inconsistent,
                     "the text's lines do not match their fingerprint; the manifest was edited or "
                     "badly merged");
    }
    return text;
}

} // namespace plotproof
