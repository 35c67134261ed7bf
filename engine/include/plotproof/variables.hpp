#pragma once

#include <plotproof/id.hpp>
#include <plotproof/value.hpp>

#include <limits>
#include <map>
#include <vector>

namespace plotproof {

inline constexpr std::size_t max_text_bytes = 65536;

struct IntegerRange {
    std::int32_t min = std::numeric_limits<std::int32_t>::min();
    std::int32_t max = std::numeric_limits<std::int32_t>::max();

    bool contains(std::int64_t value) const { return min <= value && value <= max; }
    bool operator==(const IntegerRange&) const = default;
};

struct DuplicateDefinition {
    VariableId id;
};
struct UnknownVariable {
    VariableId id;
};
struct TypeMismatch {
    VariableId id;
    NarrativeValueType expected;
    NarrativeValueType actual;
};
struct MissingSavedValue {
    VariableId id;
};
struct ValueOutOfRange {
    VariableId id;
    std::int32_t value;
    IntegerRange range;
};
/// Not UTF-8, or longer than max_text_bytes: a save could not hold it.
struct InvalidText {
    VariableId id;
};

using VariableModelError = std::variant<DuplicateDefinition, UnknownVariable, TypeMismatch,
                                        MissingSavedValue, ValueOutOfRange, InvalidText>;

std::string describe(const VariableModelError& error);

/// The default fixes the type.
class NarrativeVariableDefinition {
public:
    NarrativeVariableDefinition(VariableId id, NarrativeValue default_value,
                                IntegerRange range = {})
        : id_(std::move(id)), default_(std::move(default_value)), range_(range) {}

    const VariableId& id() const { return id_; }
    NarrativeValueType value_type() const { return default_.value_type(); }
    const NarrativeValue& default_value() const { return default_; }
    IntegerRange range() const { return range_; }

    /// Whether this variable can hold the value.
    Result<void, VariableModelError> admits(const NarrativeValue& value) const;

private:
    VariableId id_;
    NarrativeValue default_;
    IntegerRange range_;
};

class NarrativeVariableSchema {
public:
    using Definitions = std::map<VariableId, NarrativeVariableDefinition>;

    static Result<NarrativeVariableSchema, VariableModelError>
    create(const std::vector<NarrativeVariableDefinition>& definitions);

    const Definitions& definitions() const { return definitions_; }
    Result<void, VariableModelError> admits(const VariableId& id,
                                            const NarrativeValue& value) const;

private:
    NarrativeVariableSchema() = default;

    Definitions definitions_;
};

/// Variables as they are stored: well formed, but not yet checked against any schema.
struct NarrativeVariablesSnapshot {
    std::map<VariableId, NarrativeValue> values;

    /// {"values":{ID:VALUE,…}}
    std::string to_json() const;
    static Result<NarrativeVariablesSnapshot, ReadError> from_json(std::string json);

    bool operator==(const NarrativeVariablesSnapshot&) const = default;
};

/// One value for each variable of a schema, always of the right type.
class NarrativeVariables {
public:
    static NarrativeVariables from_defaults(const NarrativeVariableSchema& schema);
    static Result<NarrativeVariables, VariableModelError>
    from_snapshot(const NarrativeVariableSchema& schema, NarrativeVariablesSnapshot snapshot);

    /// Null when there is no such variable.
    const NarrativeValue* get(const VariableId& id) const;
    Result<bool, VariableModelError> boolean(const VariableId& id) const;
    Result<std::int32_t, VariableModelError> integer(const VariableId& id) const;
    Result<std::string, VariableModelError> text(const VariableId& id) const;

    Result<void, VariableModelError> set(const NarrativeVariableSchema& schema,
                                         const VariableId& id, NarrativeValue value);

    NarrativeVariablesSnapshot snapshot() const { return {values_}; }

    bool operator==(const NarrativeVariables&) const = default;

private:
    NarrativeVariables() = default;

    std::map<VariableId, NarrativeValue> values_;
};

} // namespace plotproof
