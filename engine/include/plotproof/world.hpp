// The rest of a story as a game can inspect it: copies, for a cast list, a shop or a journal.
#pragma once

#include <plotproof/id.hpp>

#include <cstdint>
#include <vector>

namespace plotproof {

struct CharacterDefinition {
    CharacterId id;
    LocalizationKey name_key;
};

struct LocationDefinition {
    LocationId id;
    LocalizationKey name_key;
};

struct ItemDefinition {
    ItemId id;
    LocalizationKey name_key;
    std::int32_t initial;
    std::int32_t limit;
    bool clamped;
};

struct StageDefinition {
    StageId id;
    LocalizationKey journal_key;
    Outcome outcome;
};

struct QuestDefinition {
    QuestId id;
    LocalizationKey name_key;
    std::vector<StageDefinition> stages;
};

} // namespace plotproof
