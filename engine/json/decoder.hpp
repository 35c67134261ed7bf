#pragma once

#include "engine/json/document.hpp"

#include <plotproof/kind.hpp>

#include <initializer_list>
#include <limits>

namespace plotproof::json {

/// Takes typed values out of a document. It keeps the first error and then answers with harmless
/// values, so that a reader can go straight through and ask once at the end.
class Decoder {
public:
    /// An object that has no members but the `known` ones.
    const Value& object(const Value& value, std::initializer_list<std::string_view> known);
    /// An object whose keys are data.
    const Value& map(const Value& value);
    const Value& array(const Value& value);
    const Value& member(const Value& object, std::string_view key);
    /// The elements of a member that may be left out.
    const Value& list(const Value& object, std::string_view key);

    bool boolean(const Value& value);
    std::int32_t integer(const Value& value,
                         std::int32_t min = std::numeric_limits<std::int32_t>::min());
    std::string_view string(const Value& value);
    /// A string or key that is spelled like an ID.
    std::string_view id(const Value& value);
    std::string_view key_id(const Value& member);

    void fail(const Value& where, ReadError::Cause cause, std::string message);

    /// The value, unless something went wrong on the way to it.
    template <class T> Result<T, ReadError> finish(T value) const {
        if (error_) {
            return *error_;
        }
        return value;
    }
    const std::optional<ReadError>& error() const { return error_; }

private:
    bool expect(const Value& value, Type type, std::string_view name);
    std::string_view checked_id(const Value& where, std::string_view text);

    Value nothing_;
    std::optional<ReadError> error_;
};

} // namespace plotproof::json
