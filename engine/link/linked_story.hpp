#pragma once

#include "engine/canonical/fingerprint.hpp"
#include "engine/model/model.hpp"

#include <plotproof/registry.hpp>

#include <mutex>

namespace plotproof {

/// What a Registry holds: a model without defects. This header is not installed, so only the
/// tools can make one from anything but a compiled story.
class LinkedStory {
public:
    explicit LinkedStory(model::Model model) : model_(std::move(model)) {}

    static const std::shared_ptr<const LinkedStory>& inside(const Registry& registry) {
        return registry.story_;
    }
    static Registry as_registry(std::shared_ptr<const LinkedStory> story) {
        return Registry(std::move(story));
    }

    const model::Model& model() const { return model_; }
    /// Worked out when first needed, which keeps it out of a game's start-up.
    const Fingerprint& fingerprint() const;

private:
    model::Model model_;
    mutable std::once_flag fingerprinted_;
    mutable Fingerprint fingerprint_;
};

} // namespace plotproof
