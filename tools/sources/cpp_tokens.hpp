#pragma once

#include <string_view>

namespace plotproof::tools {

/// Reads C++ as words, numbers, literals and single marks. It leaves out comments, directives and
/// what stands under `#if 0`.
class CppTokens {
public:
    explicit CppTokens(std::string_view text) : text_(text) {}

    /// Empty at the end.
    std::string_view next();

    static bool is_word(std::string_view token);

private:
    std::string_view next_with_directives();
    void skip_blanks();
    void skip_directive();
    void skip_word();
    void skip_quoted();
    void skip_past(std::string_view end);
    bool is_at(std::string_view part) const { return text_.substr(at_).starts_with(part); }

    std::string_view text_;
    std::size_t at_ = 0;
    /// How many conditionals are open, from the outermost `#if 0` inward.
    std::size_t disabled_depth_ = 0;
};

} // namespace plotproof::tools
