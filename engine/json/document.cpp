#include "engine/json/document.hpp"

#include "engine/support/files.hpp"
#include "engine/support/name_index.hpp"
#include "engine/support/reserve.hpp"
#include "engine/support/strings.hpp"

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <algorithm>

namespace plotproof::json {

using Cause = ReadError::Cause;

/// Receives RapidJSON's events, so its methods have RapidJSON's names.
class Builder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Builder> {
public:
    Builder(std::vector<Value>& values, std::string_view text, std::size_t max_depth)
        : values_(values), max_depth_(max_depth), start_(text.data()) {
        // Noted now, because parsing in place turns each "\n" into a line end.
        for (std::size_t at = text.find('\n'); at != std::string_view::npos;
             at = text.find('\n', at + 1)) {
            line_ends_.push_back(static_cast<std::uint32_t>(at));
        }
    }

    // NOLINTBEGIN(readability-identifier-naming)
    bool Null() { return add(Type::null, 0); }
    bool Bool(bool value) { return add(Type::boolean, value ? 1 : 0); }
    bool Int(int value) { return add(Type::integer, value); }
    bool Uint(unsigned value) { return add(Type::integer, value); }
    bool Int64(std::int64_t value) { return add(Type::integer, value); }
    bool Uint64(std::uint64_t value) {
        return add(Type::integer,
                   static_cast<std::int64_t>(std::min<std::uint64_t>(value, INT64_MAX)));
    }
    bool Double(double /*value*/) { return add(Type::fraction, 0); }
    bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) {
        move_to(static_cast<std::size_t>(text - start_));
        add(Type::string, 0);
        values_.back().text_ = text;
        values_.back().size_ = size;
        // RapidJSON 1.1 checks no escape for a lone surrogate, so decoded strings are checked here.
        return is_utf8({text, size}) || fail(Cause::bad_utf8, "a text is not valid UTF-8");
    }
    bool StartObject() { return open(Type::object); }
    bool StartArray() { return open(Type::array); }
    bool EndObject(rapidjson::SizeType members) { return has_unique_keys(close(), members); }
    bool EndArray(rapidjson::SizeType /*elements*/) {
        close();
        return true;
    }
    // NOLINTEND(readability-identifier-naming)

    void move_to(std::size_t offset) {
        while (line_ < line_ends_.size() && line_ends_[line_] < offset) {
            ++line_;
        }
    }
    bool fail(Cause cause, std::string message) {
        error_ = {cause, std::move(message), line_ + 1};
        return false;
    }
    const ReadError& error() const { return error_; }

private:
    bool add(Type type, std::int64_t integer) {
        Value& value = values_.emplace_back();
        value.type_ = type;
        value.integer_ = integer;
        value.line_ = (line_ + 1) & 0xFFFFFFFU;
        return true;
    }

    bool open(Type type) {
        if (open_.size() == max_depth_) {
            return fail(Cause::too_deep, concat("nested deeper than the limit of ", max_depth_));
        }
        open_.push_back(values_.size());
        return add(type, 0);
    }

    const Value& close() {
        Value& value = values_[open_.back()];
        value.size_ = static_cast<std::uint32_t>(values_.size() - open_.back());
        open_.pop_back();
        // A bracket's own offset is not known, so it takes the line of the first thing inside.
        if (value.size_ > 1) {
            value.line_ = (&value)[1].line_;
        }
        return value;
    }

    bool has_unique_keys(const Value& object, std::size_t members) {
        constexpr std::size_t few = 12;
        keys_.clear();
        for (const Value& member : object) {
            keys_.push_back(member.key());
        }
        std::optional<NameIndex> index;
        if (members > few) {
            index.emplace(keys_);
        }
        std::size_t position = 0;
        for (const Value& member : object) {
            const auto first = index ? keys_.begin() + index->find(member.key())
                                     : std::find(keys_.begin(), keys_.end(), member.key());
            if (static_cast<std::size_t>(first - keys_.begin()) != position++) {
                line_ = member.line() - 1;
                return fail(Cause::duplicate_key,
                            concat("the key ", in_quotes(member.key()), " appears twice"));
            }
        }
        return true;
    }

    std::vector<Value>& values_;
    std::size_t max_depth_;
    const char* start_;
    std::vector<std::uint32_t> line_ends_;
    std::size_t line_ = 0;
    std::vector<std::size_t> open_;
    std::vector<std::string_view> keys_;
    ReadError error_{Cause::malformed, ""};
};

namespace {

void explain_syntax(Builder& builder, rapidjson::ParseErrorCode code, std::string_view rest) {
    if (code == rapidjson::kParseErrorDocumentEmpty && rest.empty()) {
        builder.fail(Cause::truncated, "the file is empty");
    } else if (rest.starts_with("<<<<<<<") || rest.starts_with("=======") ||
               rest.starts_with(">>>>>>>")) {
        builder.fail(Cause::malformed, "holds an unresolved merge conflict");
    } else if (rest.empty()) {
        builder.fail(Cause::truncated, "the file is truncated: it ends in the middle of a value");
    } else if (rest.starts_with("\xFF\xFE") || rest.starts_with("\xFE\xFF")) {
        builder.fail(Cause::bad_utf8, "the file is UTF-16; save it as UTF-8");
    } else if (code == rapidjson::kParseErrorStringUnicodeSurrogateInvalid) {
        builder.fail(Cause::bad_utf8, "a text is not valid UTF-8");
    } else {
        builder.fail(Cause::malformed,
                     concat("not valid JSON: ", rapidjson::GetParseError_En(code)));
    }
}

/// Whether a syntax error is only the file stopping inside its last word or text.
bool ends_in_a_token(rapidjson::ParseErrorCode code, std::string_view rest) {
    constexpr std::size_t longest_escape = 12;
    const bool in_escape = code >= rapidjson::kParseErrorStringUnicodeEscapeInvalidHex &&
                           code <= rapidjson::kParseErrorStringEscapeInvalid;
    return in_escape && rest.size() < longest_escape && rest.find('"') == std::string_view::npos;
}

} // namespace

const Value* Value::find(std::string_view key) const {
    if (type_ == Type::object) {
        for (const Value& member : *this) {
            if (member.key() == key) {
                return &member;
            }
        }
    }
    return nullptr;
}

Result<Document, ReadError> Document::parse(std::string text, std::size_t max_depth) {
    if (text.size() > max_file_bytes) {
        return ReadError{Cause::too_large, "is larger than the limit of 1024 MiB"};
    }
    Document document;
    document.text_ = std::make_shared<std::string>(std::move(text));
    const std::string_view body = without_bom(*document.text_);
    constexpr std::size_t usual_bytes_per_value = 8;
    reserve_large(document.values_, body.size() / usual_bytes_per_value);

    Builder builder(document.values_, body, max_depth);
    rapidjson::InsituStringStream stream(document.text_->data() +
                                         (document.text_->size() - body.size()));
    const rapidjson::ParseResult result =
        rapidjson::Reader().Parse<rapidjson::kParseInsituFlag>(stream, builder);
    if (result.Code() == rapidjson::kParseErrorTermination) {
        return builder.error();
    }
    if (result.IsError()) {
        // After an error inside a text the stream, not the reported offset, is at the culprit.
        const std::size_t offset = std::min(std::max(result.Offset(), stream.Tell()), body.size());
        const std::string_view rest = body.substr(offset);
        builder.move_to(offset);
        explain_syntax(builder, result.Code(), ends_in_a_token(result.Code(), rest) ? "" : rest);
        return builder.error();
    }
    if (stream.Tell() != body.size()) {
        builder.move_to(stream.Tell());
        builder.fail(Cause::malformed, "not valid JSON: a NUL byte follows the value");
        return builder.error();
    }
    return document;
}

} // namespace plotproof::json
