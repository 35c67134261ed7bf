#include "engine/model/model.hpp"

namespace plotproof::model {

const Named& Model::named(Ref ref) const {
    if (ref.kind == Kind::story) {
        return story;
    }
    return with_table(*this, ref.kind,
                      [&](const auto& table) -> const Named& { return table[ref.index]; });
}

Subject Model::subject(Ref ref) const {
    const Named& definition = named(ref);
    return {ref.kind, std::string(definition.id), definition.place};
}

KeyView Model::key(Ref ref) const {
    return with_table(*this, ref.kind, [&](const auto& table) {
        const auto& definition = table[ref.index];
        if constexpr (requires { definition.key; }) {
            if (definition.key != nullptr) {
                return KeyView{{}, definition.key, {}};
            }
        }
        return default_key(ref.kind, definition.id);
    });
}

NarrativeValue Model::default_value(Index variable) const {
    const Variable& defined = variables[variable];
    switch (defined.type) {
    case NarrativeValueType::boolean: return NarrativeValue::boolean(defined.initial != 0);
    case NarrativeValueType::integer: return NarrativeValue::integer(defined.initial);
    case NarrativeValueType::text: break;
    }
    return NarrativeValue::text(defined.initial_text);
}

NarrativeVariableDefinition Model::variable_definition(Index variable) const {
    return {*VariableId::create(variables[variable].id), default_value(variable),
            variables[variable].range};
}

KeyView default_key(Kind kind, std::string_view id) {
    static constexpr std::string_view prefixes[] = {"dialogue.", "choice.", "",       "character.",
                                                    "location.", "item.",   "quest.", "stage.",
                                                    "period.",   "weekday."};
    return {prefixes[static_cast<int>(kind)], id, kind == Kind::node ? ".line" : ""};
}

} // namespace plotproof::model
