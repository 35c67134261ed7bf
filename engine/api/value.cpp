#include <plotproof/value.hpp>

#include "engine/json/values.hpp"

namespace plotproof {

std::string_view name_of(NarrativeValueType type) {
    static constexpr std::string_view names[] = {"boolean", "integer", "text"};
    return names[static_cast<int>(type)];
}

std::string NarrativeValue::to_json() const {
    std::string out;
    json::Writer writer(out);
    json::write_tagged(writer, *this);
    return out;
}

Result<NarrativeValue, ReadError> NarrativeValue::from_json(std::string json) {
    const auto document = json::Document::parse(std::move(json));
    if (!document) {
        return document.error();
    }
    json::Decoder decoder;
    return decoder.finish(json::read_tagged(decoder, document->root()));
}

std::string describe(const NarrativeValue& value) {
    std::string out;
    json::Writer writer(out);
    json::write_bare(writer, value);
    return out;
}

} // namespace plotproof
