#pragma once

#include "tools/ink/value.hpp"

#include <plotproof/kind.hpp>

namespace plotproof::ink {

/// Gathers what a story says and its tags, which content holds only as keys and cues.
class Prose {
public:
    explicit Prose(const std::string& story_id);

    /// Copies of one message in one scope share a key, so that it is translated once. Returns that
    /// key, unless it is this definition's default.
    std::optional<std::string> add(Kind kind, const std::string& id, const Container& place,
                                   const std::string& message);
    const std::string& cue_for(const std::string& tag);

    const std::string& catalog() const { return catalog_; }
    /// Each cue's tag.
    std::string cues_json() const;

private:
    std::string catalog_;
    std::map<std::tuple<Kind, std::string, std::string>, std::string> keys_;
    std::map<std::string, std::string> cues_;
    Names cue_names_;
};

} // namespace plotproof::ink
