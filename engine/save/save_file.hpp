// The save format: see docs/saves.md.
#pragma once

#include "engine/json/document.hpp"
#include "engine/link/linked_story.hpp"
#include "engine/play/state.hpp"

namespace plotproof::save {

inline constexpr std::size_t max_save_bytes = std::size_t{256} << 20U;

/// A well-formed save, whose IDs have not yet met any content.
struct SaveFile {
    struct Id {
        std::string_view text;
        std::size_t line = 0;
    };
    template <class T> using ById = std::vector<std::pair<Id, T>>;

    std::shared_ptr<const std::string> storage;
    Id story;
    std::string_view fingerprint;
    play::Position::Phase phase = play::Position::Phase::sandbox;
    // An ID that is absent has no text.
    Id node;
    Id location;
    Id period;
    Id weekday;
    std::int32_t day = 1;
    std::uint64_t generator = 0;
    std::vector<Id> calls;
    ById<NarrativeValue> variables;
    ById<std::int32_t> items;
    ById<Id> quests;
    std::vector<Id> visited;
    std::vector<Id> chosen;
    ById<std::int32_t> cooldowns;
    std::vector<Id> migrations;
};

std::string write_save(const LinkedStory& story, const play::State& state);
Result<SaveFile, ReadError> read_save(std::string text);

} // namespace plotproof::save
