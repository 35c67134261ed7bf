#include "engine/link/linked_story.hpp"

#include "engine/canonical/canonical.hpp"

namespace plotproof {

const Fingerprint& LinkedStory::fingerprint() const {
    std::call_once(fingerprinted_, [this] { fingerprint_ = model::fingerprint_story(model_); });
    return fingerprint_;
}

} // namespace plotproof
