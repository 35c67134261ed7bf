#include "engine/json/decoder.hpp"

#include "engine/support/strings.hpp"

#include <plotproof/id.hpp>

#include <algorithm>

namespace plotproof::json {

using Cause = ReadError::Cause;

const Value& Decoder::object(const Value& value, std::initializer_list<std::string_view> known) {
    for (const Value& member : map(value)) {
        if (std::find(known.begin(), known.end(), member.key()) == known.end()) {
            fail(member, Cause::unknown_field, concat("unknown field ", in_quotes(member.key())));
        }
    }
    return map(value);
}

const Value& Decoder::map(const Value& value) {
    return expect(value, Type::object, "an object") ? value : nothing_;
}

const Value& Decoder::array(const Value& value) {
    return expect(value, Type::array, "a list") ? value : nothing_;
}

const Value& Decoder::member(const Value& object, std::string_view key) {
    const Value* found = object.find(key);
    if (found == nullptr) {
        fail(object, Cause::missing_field, concat("the field ", in_quotes(key), " is missing"));
        return nothing_;
    }
    return *found;
}

const Value& Decoder::list(const Value& object, std::string_view key) {
    const Value* found = object.find(key);
    return found != nullptr ? array(*found) : nothing_;
}

bool Decoder::boolean(const Value& value) {
    return expect(value, Type::boolean, "true or false") && value.boolean();
}

std::int32_t Decoder::integer(const Value& value, std::int32_t min) {
    constexpr std::int32_t max = std::numeric_limits<std::int32_t>::max();
    if (!expect(value, Type::integer, "a whole number")) {
        return min;
    }
    if (value.integer() < min || value.integer() > max) {
        fail(value, Cause::out_of_range,
             concat("the number ", value.integer(), " is outside ", min, "..", max));
        return min;
    }
    return static_cast<std::int32_t>(value.integer());
}

std::string_view Decoder::string(const Value& value) {
    return expect(value, Type::string, "a text") ? value.string() : "";
}

std::string_view Decoder::id(const Value& value) { return checked_id(value, string(value)); }

std::string_view Decoder::key_id(const Value& member) { return checked_id(member, member.key()); }

void Decoder::fail(const Value& where, Cause cause, std::string message) {
    if (!error_) {
        error_ = ReadError{cause, std::move(message), where.line()};
    }
}

bool Decoder::expect(const Value& value, Type type, std::string_view name) {
    static constexpr std::string_view names[] = {
        "null", "true or false", "a whole number", "a fraction", "a text", "a list", "an object"};
    if (value.type() != type) {
        fail(value, Cause::wrong_type,
             concat("expected ", name, ", found ", names[static_cast<int>(value.type())]));
    }
    return value.type() == type;
}

std::string_view Decoder::checked_id(const Value& where, std::string_view text) {
    if (const auto flaw = spelling_flaw(text)) {
        fail(where, Cause::malformed, describe(InvalidId{std::string(text), *flaw}));
        return "invalid";
    }
    return text;
}

} // namespace plotproof::json
