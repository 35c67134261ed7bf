// The manifest's record of the catalogs. It stands apart from the logic, which it never affects.
#pragma once

#include "engine/canonical/fingerprint.hpp"
#include "engine/json/decoder.hpp"

#include <map>

namespace plotproof {

struct TextFingerprints {
    struct Line {
        std::string key;
        std::string fingerprint;
        std::size_t words;

        bool operator==(const Line& other) const {
            return key == other.key && fingerprint == other.fingerprint;
        }
    };

    std::string source_locale;
    std::map<std::string, std::string> locales;
    /// The source locale's, by key.
    std::vector<Line> lines;

    bool operator==(const TextFingerprints&) const = default;
};

/// A locale's fingerprint, from its lines in key order.
Fingerprint fingerprint_of(const std::vector<TextFingerprints::Line>& lines);

std::string write_text_fingerprints(const TextFingerprints& text);
TextFingerprints read_text_fingerprints(json::Decoder& decoder, const json::Value& json);

} // namespace plotproof
