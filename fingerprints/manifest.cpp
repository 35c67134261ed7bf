#include "fingerprints/manifest.hpp"

#include "engine/canonical/canonical.hpp"
#include "engine/support/reserve.hpp"
#include "engine/support/strings.hpp"

namespace plotproof {

Manifest Manifest::of(std::shared_ptr<const LinkedStory> story,
                      std::optional<TextFingerprints> text) {
    Manifest manifest{std::move(story), {}, {}, std::move(text)};
    manifest.fingerprint = fingerprint_story(
        manifest.model(), [&](model::Ref definition, const auto&, const Fingerprint& fingerprint) {
            manifest.entries.push_back({definition, fingerprint});
        });
    return manifest;
}

std::string write_manifest(const model::Model& model,
                           const std::optional<TextFingerprints>& catalogs,
                           Fingerprint* story_fingerprint) {
    constexpr std::size_t usual_line_bytes = 320;
    std::string out;
    reserve_large(out, usual_line_bytes * (model.nodes.size() + model.variables.size()));
    append(out, R"({"format":)", Manifest::format, R"(,"story":")", model.story.id,
           R"(","fingerprint":")");
    const std::size_t fingerprint_at = out.size();
    append(out, std::string(Fingerprint::digits, ' '), R"(","definitions":[)");
    std::string_view gap = "\n";
    const Fingerprint whole = fingerprint_story(
        model, [&](model::Ref, const model::CanonicalBytes& bytes, const Fingerprint& fingerprint) {
            const std::string_view text = bytes.text;
            append(out, gap, text.substr(0, bytes.head_size), R"(,"fingerprint":")",
                   fingerprint.hex(), '"', text.substr(bytes.head_size));
            gap = ",\n";
        });
    out.replace(fingerprint_at, Fingerprint::digits, whole.hex());
    append(out, "\n]", catalogs ? R"(,"text":)" + write_text_fingerprints(*catalogs) : "", "}\n");
    if (story_fingerprint != nullptr) {
        *story_fingerprint = whole;
    }
    return out;
}

} // namespace plotproof
