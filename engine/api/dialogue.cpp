#include <plotproof/dialogue.hpp>

#include "engine/support/overloaded.hpp"

#include <set>

namespace plotproof {

std::optional<std::span<const ChoiceDefinition>> DialogueExit::choices() const {
    if (const auto* menu = std::get_if<Choices>(&way)) {
        return menu->in_order;
    }
    return std::nullopt;
}

std::string describe(const DialogueDefinitionError& error) {
    return match(error, [](const auto& cause) {
        return describe(Defect{{Kind::node, cause.node_id, {}}, cause});
    });
}

Result<DialogueNodeDefinition, DialogueDefinitionError>
DialogueNodeDefinition::branching(NarrativeNodeId id, std::optional<CharacterId> speaker,
                                  LocalizationKey line_key, std::vector<ChoiceDefinition> choices) {
    if (choices.empty()) {
        return DialogueDefinitionError(EmptyChoiceSet{id.str()});
    }
    std::set<std::string_view> seen;
    for (const ChoiceDefinition& choice : choices) {
        if (!seen.insert(choice.id().str()).second) {
            return DialogueDefinitionError(DuplicateChoiceId{id.str(), choice.id().str()});
        }
    }
    return DialogueNodeDefinition(std::move(id), std::move(speaker), std::move(line_key),
                                  {DialogueExit::Choices{std::move(choices)}});
}

DialogueNodeDefinition DialogueNodeDefinition::terminal(NarrativeNodeId id,
                                                        std::optional<CharacterId> speaker,
                                                        LocalizationKey line_key) {
    return {std::move(id), std::move(speaker), std::move(line_key), {DialogueExit::End{}}};
}

} // namespace plotproof
