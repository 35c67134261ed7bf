#pragma once

#include <plotproof/dialogue.hpp>
#include <plotproof/variables.hpp>
#include <plotproof/world.hpp>

#include <memory>

namespace plotproof {

namespace authoring {
struct Story;
}
class LinkedStory;

/// A story's modules, merged and resolved. It never changes, copies are cheap, and any number of
/// threads may use it at once.
class Registry {
public:
    /// Refuses content with defects, and returns all of them.
    static Result<Registry, std::vector<Defect>> link(const authoring::Story& story);

    std::string_view story_id() const;
    /// 32 hexadecimal digits that depend on the story's meaning alone.
    std::string fingerprint() const;

    /// Every ID of a kind, in bytewise order.
    std::vector<std::string_view> ids(Kind kind) const;
    std::optional<SourcePlace> place_of(Kind kind, std::string_view id) const;

    std::optional<DialogueNodeDefinition> node(IdView<Kind::node> id) const;
    std::optional<ChoiceDefinition> choice(IdView<Kind::choice> id) const;
    std::optional<CharacterDefinition> character(IdView<Kind::character> id) const;
    std::optional<LocationDefinition> location(IdView<Kind::location> id) const;
    std::optional<ItemDefinition> item(IdView<Kind::item> id) const;
    std::optional<QuestDefinition> quest(IdView<Kind::quest> id) const;
    NarrativeVariableSchema variable_schema() const;

private:
    friend class LinkedStory;

    explicit Registry(std::shared_ptr<const LinkedStory> story) : story_(std::move(story)) {}

    std::shared_ptr<const LinkedStory> story_;
};

} // namespace plotproof
