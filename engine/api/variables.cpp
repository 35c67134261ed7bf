#include <plotproof/variables.hpp>

#include "engine/json/values.hpp"
#include "engine/support/overloaded.hpp"
#include "engine/support/strings.hpp"

namespace plotproof {
namespace {

template <class T, class Held>
Result<T, VariableModelError> read_as(const VariableId& id, const NarrativeValue* value,
                                      NarrativeValueType expected,
                                      std::optional<Held> (NarrativeValue::*as)() const) {
    if (value == nullptr) {
        return VariableModelError(UnknownVariable{id});
    }
    if (const auto held = (value->*as)()) {
        return T(*held);
    }
    return VariableModelError(TypeMismatch{id, expected, value->value_type()});
}

} // namespace

std::string describe(const VariableModelError& error) {
    const std::string problem = match(
        error, [](const DuplicateDefinition&) { return concat("has more than one definition"); },
        [](const UnknownVariable&) { return concat("is not defined in this story"); },
        [](const TypeMismatch& e) {
            return concat("must be ", name_of(e.expected), ", not ", name_of(e.actual));
        },
        [](const MissingSavedValue&) { return concat("has no saved value"); },
        [](const ValueOutOfRange& e) {
            return concat("cannot be ", e.value, "; its range is ", e.range.min, "..", e.range.max);
        },
        [](const InvalidText&) {
            return concat("needs UTF-8 text of at most ", max_text_bytes, " bytes");
        });
    return concat("variable '", match(error, [](const auto& e) { return e.id.str(); }), "' ",
                  problem);
}

Result<void, VariableModelError>
NarrativeVariableDefinition::admits(const NarrativeValue& value) const {
    if (value.value_type() != value_type()) {
        return VariableModelError(TypeMismatch{id_, value_type(), value.value_type()});
    }
    if (const auto number = value.as_integer(); number && !range_.contains(*number)) {
        return VariableModelError(ValueOutOfRange{id_, *number, range_});
    }
    if (const auto text = value.as_text();
        text && (text->size() > max_text_bytes || !is_utf8(*text))) {
        return VariableModelError(InvalidText{id_});
    }
    return {};
}

Result<NarrativeVariableSchema, VariableModelError>
NarrativeVariableSchema::create(const std::vector<NarrativeVariableDefinition>& definitions) {
    NarrativeVariableSchema schema;
    for (const NarrativeVariableDefinition& definition : definitions) {
        if (auto admitted = definition.admits(definition.default_value()); !admitted) {
            return admitted.error();
        }
        if (!schema.definitions_.emplace(definition.id(), definition).second) {
            return VariableModelError(DuplicateDefinition{definition.id()});
        }
    }
    return schema;
}

Result<void, VariableModelError>
NarrativeVariableSchema::admits(const VariableId& id, const NarrativeValue& value) const {
    const auto found = definitions_.find(id);
    if (found == definitions_.end()) {
        return VariableModelError(UnknownVariable{id});
    }
    return found->second.admits(value);
}

std::string NarrativeVariablesSnapshot::to_json() const {
    std::string out;
    json::Writer writer(out);
    writer.object([&] {
        writer.key("values").object([&] {
            for (const auto& entry : values) {
                json::write_tagged(writer.key(entry.first.str()), entry.second);
            }
        });
    });
    return out;
}

Result<NarrativeVariablesSnapshot, ReadError>
NarrativeVariablesSnapshot::from_json(std::string json) {
    const auto document = json::Document::parse(std::move(json));
    if (!document) {
        return document.error();
    }
    json::Decoder decoder;
    return decoder.finish(json::read_snapshot(decoder, document->root()));
}

NarrativeVariables NarrativeVariables::from_defaults(const NarrativeVariableSchema& schema) {
    NarrativeVariables variables;
    for (const auto& [id, definition] : schema.definitions()) {
        variables.values_.emplace_hint(variables.values_.end(), id, definition.default_value());
    }
    return variables;
}

Result<NarrativeVariables, VariableModelError>
NarrativeVariables::from_snapshot(const NarrativeVariableSchema& schema,
                                  NarrativeVariablesSnapshot snapshot) {
    for (const auto& [id, value] : snapshot.values) {
        if (auto admitted = schema.admits(id, value); !admitted) {
            return admitted.error();
        }
    }
    for (const auto& [id, definition] : schema.definitions()) {
        if (!snapshot.values.contains(id)) {
            return VariableModelError(MissingSavedValue{id});
        }
    }
    NarrativeVariables variables;
    variables.values_ = std::move(snapshot.values);
    return variables;
}

const NarrativeValue* NarrativeVariables::get(const VariableId& id) const {
    const auto found = values_.find(id);
    return found == values_.end() ? nullptr : &found->second;
}

Result<bool, VariableModelError> NarrativeVariables::boolean(const VariableId& id) const {
    return read_as<bool>(id, get(id), NarrativeValueType::boolean, &NarrativeValue::as_boolean);
}

Result<std::int32_t, VariableModelError> NarrativeVariables::integer(const VariableId& id) const {
    return read_as<std::int32_t>(id, get(id), NarrativeValueType::integer,
                                 &NarrativeValue::as_integer);
}

Result<std::string, VariableModelError> NarrativeVariables::text(const VariableId& id) const {
    return read_as<std::string>(id, get(id), NarrativeValueType::text, &NarrativeValue::as_text);
}

Result<void, VariableModelError> NarrativeVariables::set(const NarrativeVariableSchema& schema,
                                                         const VariableId& id,
                                                         NarrativeValue value) {
    auto admitted = schema.admits(id, value);
    if (admitted) {
        values_.insert_or_assign(id, std::move(value));
    }
    return admitted;
}

} // namespace plotproof
