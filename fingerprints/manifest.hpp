#pragma once

#include "engine/link/linked_story.hpp"
#include "fingerprints/text_fingerprints.hpp"

namespace plotproof {

/// A story's meaning at one moment: its model, and a fingerprint for each definition.
struct Manifest {
    static constexpr int format = 1;

    struct Entry {
        model::Ref definition;
        Fingerprint fingerprint;
    };

    std::shared_ptr<const LinkedStory> story;
    /// By kind, then ID.
    std::vector<Entry> entries;
    Fingerprint fingerprint;

    /// Empty if the project has no text folder.
    std::optional<TextFingerprints> text;

    static Manifest of(std::shared_ptr<const LinkedStory> story,
                       std::optional<TextFingerprints> text = {});

    const model::Model& model() const { return story->model(); }
};

/// Also gives the story's fingerprint, if asked, as that comes at no further cost.
std::string write_manifest(const model::Model& model,
                           const std::optional<TextFingerprints>& text = {},
                           Fingerprint* story_fingerprint = nullptr);

/// Rebuilds the model and recomputes every fingerprint, so no damage goes unnoticed.
Result<Manifest, ReadError> read_manifest(std::string text);
Result<Manifest, ReadError> read_manifest_file(const std::string& path);

} // namespace plotproof
