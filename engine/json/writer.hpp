#pragma once

#include <concepts>
#include <string>
#include <string_view>

namespace plotproof::json {

/// Appends `text` as a JSON string. Bytes that are not UTF-8 become U+FFFD.
void append_string(std::string& out, std::string_view text);

/// Appends JSON without spaces, and places the commas.
class Writer {
public:
    explicit Writer(std::string& out) : out_(out) {}

    /// Keys are the program's own words or valid IDs, so they need no escaping.
    Writer& key(std::string_view name) {
        id(name);
        out_ += ':';
        needs_comma_ = false;
        return *this;
    }
    /// A string that needs no escaping.
    void id(std::string_view text) {
        separate();
        out_ += '"';
        out_ += text;
        out_ += '"';
    }
    void string(std::string_view text) {
        separate();
        append_string(out_, text);
    }
    void integer(std::integral auto number) { raw(std::to_string(number)); }
    void boolean(bool value) { raw(value ? "true" : "false"); }
    void null() { raw("null"); }
    void raw(std::string_view json) {
        separate();
        out_ += json;
    }

    template <class Fill> void object(Fill fill) { nest('{', fill, '}'); }
    template <class Fill> void array(Fill fill) { nest('[', fill, ']'); }
    template <class Range, class Each> void array(const Range& elements, Each each) {
        array([&] {
            for (const auto& element : elements) {
                each(element);
            }
        });
    }
    template <class Range> void strings(const Range& texts) {
        array(texts, [this](std::string_view text) { string(text); });
    }

    /// Starts the next member or element on a line of its own.
    Writer& on_new_line() {
        separate();
        out_ += '\n';
        needs_comma_ = false;
        return *this;
    }

private:
    void separate() {
        if (needs_comma_) {
            out_ += ',';
        }
        needs_comma_ = true;
    }

    template <class Fill> void nest(char open, Fill& fill, char close) {
        separate();
        out_ += open;
        needs_comma_ = false;
        fill();
        out_ += close;
        needs_comma_ = true;
    }

    std::string& out_;
    bool needs_comma_ = false;
};

} // namespace plotproof::json
