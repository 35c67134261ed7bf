#pragma once

#include "engine/json/decoder.hpp"
#include "engine/link/draft.hpp"

namespace plotproof::model {

/// Adds one definition of a manifest to the draft. Its place is its line in the manifest.
void read_definition(json::Decoder& decoder, Kind kind, const Named& name,
                     const json::Value& fields, Draft& draft);

} // namespace plotproof::model
