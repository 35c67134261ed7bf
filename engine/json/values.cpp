#include "engine/json/values.hpp"

#include "engine/support/strings.hpp"

namespace plotproof::json {

void write_bare(Writer& writer, const NarrativeValue& value) {
    if (const auto flag = value.as_boolean()) {
        writer.boolean(*flag);
    } else if (const auto number = value.as_integer()) {
        writer.integer(*number);
    } else if (const auto text = value.as_text()) {
        writer.string(*text);
    }
}

NarrativeValue read_bare(Decoder& decoder, const Value& json, NarrativeValueType type) {
    switch (type) {
    case NarrativeValueType::boolean: return NarrativeValue::boolean(decoder.boolean(json));
    case NarrativeValueType::integer: return NarrativeValue::integer(decoder.integer(json));
    case NarrativeValueType::text: break;
    }
    return NarrativeValue::text(std::string(decoder.string(json)));
}

NarrativeValueType type_of_bare(const Value& json) {
    if (json.type() == Type::boolean) {
        return NarrativeValueType::boolean;
    }
    return json.type() == Type::string ? NarrativeValueType::text : NarrativeValueType::integer;
}

void write_tagged(Writer& writer, const NarrativeValue& value) {
    writer.object([&] {
        writer.key("kind").id(name_of(value.value_type()));
        write_bare(writer.key("value"), value);
    });
}

NarrativeValue read_tagged(Decoder& decoder, const Value& json) {
    const Value& object = decoder.object(json, {"kind", "value"});
    const std::string_view kind = decoder.string(decoder.member(object, "kind"));
    for (const auto type :
         {NarrativeValueType::boolean, NarrativeValueType::integer, NarrativeValueType::text}) {
        if (kind == name_of(type)) {
            return read_bare(decoder, decoder.member(object, "value"), type);
        }
    }
    decoder.fail(json, ReadError::Cause::wrong_type,
                 concat(in_quotes(kind), " is no kind of value; use boolean, integer or text"));
    return NarrativeValue::boolean(false);
}

const Value& snapshot_values(Decoder& decoder, const Value& json) {
    return decoder.map(decoder.member(decoder.object(json, {"values"}), "values"));
}

NarrativeVariablesSnapshot read_snapshot(Decoder& decoder, const Value& json) {
    NarrativeVariablesSnapshot snapshot;
    for (const Value& member : snapshot_values(decoder, json)) {
        snapshot.values.emplace_hint(snapshot.values.end(),
                                     *VariableId::create(decoder.key_id(member)),
                                     read_tagged(decoder, member));
    }
    return snapshot;
}

} // namespace plotproof::json
