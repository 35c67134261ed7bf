// The dialogue graph as a game can inspect it. These are immutable copies; guards and effects
// stay inside the engine, which alone applies them.
#pragma once

#include <plotproof/defect.hpp>

#include <span>

namespace plotproof {

enum class Departure : unsigned char { end_conversation, return_to_caller, end_story };
using Destination = std::variant<NarrativeNodeId, Departure>;

class ChoiceDefinition {
public:
    ChoiceDefinition(ChoiceId id, LocalizationKey label_key, Destination target)
        : id_(std::move(id)), label_key_(std::move(label_key)), target_(std::move(target)) {}

    const ChoiceId& id() const { return id_; }
    const LocalizationKey& label_key() const { return label_key_; }
    const Destination& target() const { return target_; }
    /// Null when the choice leads to no node.
    const NarrativeNodeId* target_node() const { return std::get_if<NarrativeNodeId>(&target_); }

    bool operator==(const ChoiceDefinition&) const = default;

private:
    ChoiceId id_;
    LocalizationKey label_key_;
    Destination target_;
};

/// Exactly one way to leave a node.
struct DialogueExit {
    struct Choices {
        std::vector<ChoiceDefinition> in_order;
    };
    struct End {};
    struct Next {
        Destination to;
    };
    struct Input {
        VariableId variable;
        Destination to;
    };
    struct Call {
        NarrativeNodeId callee;
        Destination to;
    };
    struct Branch {
        std::vector<Destination> arms;
    };
    struct Random {
        std::vector<Destination> arms;
    };

    std::variant<Choices, End, Next, Input, Call, Branch, Random> way;

    std::optional<std::span<const ChoiceDefinition>> choices() const;
    bool is_terminal() const { return std::holds_alternative<End>(way); }
};

using DialogueDefinitionError = std::variant<EmptyChoiceSet, DuplicateChoiceId>;

std::string describe(const DialogueDefinitionError& error);

class DialogueNodeDefinition {
public:
    static Result<DialogueNodeDefinition, DialogueDefinitionError>
    branching(NarrativeNodeId id, std::optional<CharacterId> speaker, LocalizationKey line_key,
              std::vector<ChoiceDefinition> choices);
    static DialogueNodeDefinition terminal(NarrativeNodeId id, std::optional<CharacterId> speaker,
                                           LocalizationKey line_key);

    const NarrativeNodeId& id() const { return id_; }
    const std::optional<CharacterId>& speaker() const { return speaker_; }
    /// Empty for a silent node.
    const std::optional<LocalizationKey>& line_key() const { return line_key_; }
    const DialogueExit& exit() const { return exit_; }
    std::optional<std::span<const ChoiceDefinition>> choices() const { return exit_.choices(); }
    bool is_terminal() const { return exit_.is_terminal(); }

private:
    friend class Registry;

    DialogueNodeDefinition(NarrativeNodeId id, std::optional<CharacterId> speaker,
                           std::optional<LocalizationKey> line_key, DialogueExit exit)
        : id_(std::move(id)), speaker_(std::move(speaker)), line_key_(std::move(line_key)),
          exit_(std::move(exit)) {}

    NarrativeNodeId id_;
    std::optional<CharacterId> speaker_;
    std::optional<LocalizationKey> line_key_;
    DialogueExit exit_;
};

} // namespace plotproof
