// The stored form of variables, shared by snapshots and saves.
#pragma once

#include "engine/json/decoder.hpp"
#include "engine/json/writer.hpp"

#include <plotproof/variables.hpp>

namespace plotproof::json {

/// true, 3 or "Ada"
void write_bare(Writer& writer, const NarrativeValue& value);
NarrativeValue read_bare(Decoder& decoder, const Value& json, NarrativeValueType type);
/// The type that a bare value shows by its JSON type.
NarrativeValueType type_of_bare(const Value& json);

/// {"kind":…,"value":…}
void write_tagged(Writer& writer, const NarrativeValue& value);
NarrativeValue read_tagged(Decoder& decoder, const Value& json);

/// The map inside {"values":{…}}.
const Value& snapshot_values(Decoder& decoder, const Value& json);
NarrativeVariablesSnapshot read_snapshot(Decoder& decoder, const Value& json);

} // namespace plotproof::json
