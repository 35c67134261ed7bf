#include "engine/adapters/c/value.hpp"

#include "engine/json/writer.hpp"

#include <utility>

namespace plotproof::adapters {
namespace {

class TreeSink final : public Sink {
public:
    explicit TreeSink(plotproof_value& root) : root_(root) {}

    void null() override { add(PLOTPROOF_NULL); }
    void boolean(bool value) override { add(PLOTPROOF_BOOLEAN).integer = value ? 1 : 0; }
    void integer(std::int64_t value) override {
        add(PLOTPROOF_INTEGER).integer = static_cast<std::int32_t>(value);
    }
    void text(std::string_view value) override { add(PLOTPROOF_TEXT).text = value; }
    void begin_list(std::size_t size) override {
        open_.emplace_back(&add(PLOTPROOF_LIST))->members.reserve(size);
    }
    void begin_record() override { open_.push_back(&add(PLOTPROOF_RECORD)); }
    void key(std::string_view name) override { key_ = name; }
    void end() override { open_.pop_back(); }

private:
    plotproof_value& add(int type) {
        plotproof_value& value = open_.empty() ? root_ : open_.back()->members.emplace_back();
        value.type = type;
        value.key = std::exchange(key_, {});
        return value;
    }

    plotproof_value& root_;
    std::vector<plotproof_value*> open_;
    std::string_view key_;
};

class JsonSink final : public Sink {
public:
    explicit JsonSink(std::string& out) : out_(out) {}

    void null() override { next() += "null"; }
    void boolean(bool value) override { next() += value ? "true" : "false"; }
    void integer(std::int64_t value) override { next() += std::to_string(value); }
    void text(std::string_view value) override { json::append_string(next(), value); }
    void id(std::string_view value) override { ((next() += '"') += value) += '"'; }
    void begin_list(std::size_t /*size*/) override { begin('[', ']'); }
    void begin_record() override { begin('{', '}'); }
    void key(std::string_view name) override {
        id(name);
        out_ += ':';
        needs_comma_ = false;
    }
    void end() override {
        out_ += closers_.back();
        closers_.pop_back();
        needs_comma_ = true;
    }

private:
    std::string& next() { return std::exchange(needs_comma_, true) ? out_ += ',' : out_; }
    void begin(char opener, char closer) {
        next() += opener;
        closers_ += closer;
        needs_comma_ = false;
    }

    std::string& out_;
    std::string closers_;
    bool needs_comma_ = false;
};

void put_tree(Sink& out, const plotproof_value& value) {
    switch (value.type) {
    case PLOTPROOF_NULL: return out.null();
    case PLOTPROOF_BOOLEAN: return out.boolean(value.integer != 0);
    case PLOTPROOF_INTEGER: return out.integer(value.integer);
    case PLOTPROOF_TEXT: return out.text(value.text);
    case PLOTPROOF_LIST: out.begin_list(value.members.size()); break;
    default: out.begin_record();
    }
    for (const plotproof_value& member : value.members) {
        if (value.type == PLOTPROOF_RECORD) {
            out.key(member.key);
        }
        put_tree(out, member);
    }
    out.end();
}

const plotproof_value& or_null(const plotproof_value* value) {
    static const plotproof_value nothing;
    return value != nullptr ? *value : nothing;
}

} // namespace

plotproof_value* new_tree(const Fill& fill) {
    auto* root = new plotproof_value;
    TreeSink sink(*root);
    fill(sink);
    return root;
}

plotproof_value* new_json(const Fill& fill) {
    constexpr std::size_t usual_size = 1000;
    std::string json;
    json.reserve(usual_size);
    JsonSink sink(json);
    fill(sink);
    return new_text(std::move(json));
}

plotproof_value* new_text(std::string text) {
    return new plotproof_value{PLOTPROOF_TEXT, 0, std::move(text)};
}

} // namespace plotproof::adapters

using plotproof::adapters::or_null;

int plotproof_value_type(const plotproof_value* value) { return or_null(value).type; }

int32_t plotproof_value_integer(const plotproof_value* value) { return or_null(value).integer; }

const char* plotproof_value_text(const plotproof_value* value) {
    return or_null(value).text.c_str();
}

size_t plotproof_value_size(const plotproof_value* value) {
    return or_null(value).text.size() + or_null(value).members.size();
}

const plotproof_value* plotproof_value_at(const plotproof_value* value, size_t index) {
    return index < or_null(value).members.size() ? &value->members[index] : nullptr;
}

const char* plotproof_value_key_at(const plotproof_value* value, size_t index) {
    return or_null(plotproof_value_at(value, index)).key.c_str();
}

const plotproof_value* plotproof_value_get(const plotproof_value* value, const char* key) {
    for (const plotproof_value& member : or_null(value).members) {
        if (key != nullptr && value->type == PLOTPROOF_RECORD && member.key == key) {
            return &member;
        }
    }
    return nullptr;
}

plotproof_value* plotproof_value_to_json(const plotproof_value* value) {
    using namespace plotproof::adapters;
    return new_json([&](Sink& out) { put_tree(out, or_null(value)); });
}

void plotproof_value_free(plotproof_value* value) { delete value; }
