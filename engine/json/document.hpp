// Strict JSON for files that people and version control may have touched. RapidJSON's own
// document type is avoided: it does not build on newer compilers, and it lets duplicate keys,
// unbounded nesting and trailing bytes through.
#pragma once

#include <plotproof/read_error.hpp>
#include <plotproof/result.hpp>

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace plotproof::json {

enum class Type : unsigned char { null, boolean, integer, fraction, string, array, object };

/// Values lie in one array in reading order; an object's key lies just before its value.
class Value {
public:
    class Iterator {
    public:
        Iterator(const Value* at, bool keyed) : at_(at), keyed_(keyed ? 1 : 0) {}
        const Value& operator*() const { return at_[keyed_]; }
        Iterator& operator++() {
            at_ += keyed_ + at_[keyed_].extent();
            return *this;
        }
        bool operator==(const Iterator&) const = default;

    private:
        const Value* at_;
        std::uint32_t keyed_;
    };

    Type type() const { return type_; }
    bool boolean() const { return integer_ != 0; }
    std::int64_t integer() const { return integer_; }
    std::string_view string() const { return {text_, size_}; }
    /// For a member of an object.
    std::string_view key() const { return (this - 1)->string(); }
    std::size_t line() const { return line_; }

    /// An array's elements or an object's members.
    Iterator begin() const { return {this + 1, type_ == Type::object}; }
    Iterator end() const { return {this + extent(), type_ == Type::object}; }
    /// Null when this is no object or has no such member.
    const Value* find(std::string_view key) const;

private:
    friend class Builder;

    std::uint32_t extent() const { return type_ >= Type::array ? size_ : 1; }

    union {
        const char* text_;
        std::int64_t integer_ = 0;
    };
    std::uint32_t size_ = 0;
    std::uint32_t line_ : 28 = 0;
    Type type_ : 4 = Type::null;
};

class Document {
public:
    static constexpr std::size_t usual_depth = 32;

    static Result<Document, ReadError> parse(std::string text, std::size_t max_depth = usual_depth);

    const Value& root() const { return values_.front(); }
    /// The bytes that strings point into, for whoever outlives the document.
    std::shared_ptr<const std::string> storage() const { return text_; }

private:
    Document() = default;

    std::shared_ptr<std::string> text_;
    std::vector<Value> values_;
};

} // namespace plotproof::json
