#include "tools/sources/cpp_tokens.hpp"

#include "engine/support/strings.hpp"

#include <algorithm>

namespace plotproof::tools {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
           static_cast<unsigned char>(c) >= 0x80;
}

} // namespace

bool CppTokens::is_word(std::string_view token) {
    return !token.empty() && is_letter(token.front()) && token.back() != '"';
}

std::string_view CppTokens::next() {
    while (true) {
        const std::string_view token = next_with_directives();
        if (token == "#") {
            skip_directive();
        } else if (token.empty() || (disabled_depth_ == 0 && token != "\n")) {
            return token;
        }
    }
}

/// The end of a line is a token here, as it ends a directive.
std::string_view CppTokens::next_with_directives() {
    skip_blanks();
    const std::size_t start = at_;
    if (at_ < text_.size()) {
        if (const char c = text_[at_]; c == '"' || c == '\'') {
            skip_quoted();
        } else if (is_letter(c) || is_digit(c)) {
            skip_word();
        } else {
            ++at_;
        }
    }
    return text_.substr(start, at_ - start);
}

void CppTokens::skip_blanks() {
    while (at_ < text_.size()) {
        if (const char c = text_[at_]; c == ' ' || c == '\t' || c == '\r' || c == '\f') {
            ++at_;
        } else if (c == '\\' && (is_at("\\\n") || is_at("\\\r\n"))) {
            skip_past("\n");
        } else if (c == '/' && is_at("/*")) {
            at_ += 2;
            skip_past("*/");
        } else if (c == '/' && is_at("//")) {
            while (at_ < text_.size() && text_[at_] != '\n') {
                at_ += is_at("\\\r\n") ? 3 : is_at("\\\n") ? 2 : 1;
            }
        } else {
            return;
        }
    }
}

void CppTokens::skip_directive() {
    std::string_view words[2];
    std::size_t count = 0;
    for (auto token = next_with_directives(); !token.empty() && token != "\n";
         token = next_with_directives(), ++count) {
        if (count < std::size(words)) {
            words[count] = token;
        }
    }
    const bool is_never = count == 2 && (words[1] == "0" || words[1] == "false");
    if (words[0].starts_with("if")) {
        disabled_depth_ += disabled_depth_ > 0 || is_never ? 1 : 0;
    } else if (disabled_depth_ > 0 &&
               (words[0] == "endif" || (disabled_depth_ == 1 && words[0].starts_with("el")))) {
        --disabled_depth_;
    }
}

void CppTokens::skip_word() {
    const std::size_t start = at_;
    const bool is_number = is_digit(text_[at_]);
    while (at_ < text_.size() &&
           (is_letter(text_[at_]) || is_digit(text_[at_]) || (is_number && text_[at_] == '\''))) {
        ++at_;
    }
    constexpr std::string_view raw_prefixes[] = {"R", "u8R", "uR", "UR", "LR"};
    if (is_at("\"") && std::ranges::count(raw_prefixes, text_.substr(start, at_ - start)) > 0) {
        const std::size_t delimiter = at_ + 1;
        skip_past("(");
        skip_past(concat(')', text_.substr(delimiter, at_ - 1 - delimiter), '"'));
    }
}

/// A quote that is not closed, as in prose under `#if 0`, ends with its line.
void CppTokens::skip_quoted() {
    const char quote = text_[at_++];
    while (at_ < text_.size() && text_[at_] != '\n') {
        const char c = text_[at_++];
        if (c == quote) {
            return;
        }
        if (c == '\\' && at_ < text_.size()) {
            at_ += is_at("\r\n") ? 2 : 1;
        }
    }
}

void CppTokens::skip_past(std::string_view end) {
    const std::size_t found = text_.find(end, at_);
    at_ = found == std::string_view::npos ? text_.size() : found + end.size();
}

} // namespace plotproof::tools
