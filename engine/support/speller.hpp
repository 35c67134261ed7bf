#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace plotproof {

/// Finds the names nearest in spelling to a wrong one, ignoring letter case. It walks a trie and
/// spends a bounded effort, so that thousands of mistakes in a large story stay quick.
class Speller {
public:
    /// `questions` is how many calls of `nearest` will share the effort.
    explicit Speller(std::span<const std::string_view> names, std::size_t questions = 1);

    /// The positions of the equally near names, ascending; none if all are far.
    std::vector<std::uint32_t> nearest(std::string_view wrong) const;

private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};
    struct Branch {
        std::uint32_t first_child = none;
        std::uint32_t next_sibling = none;
        std::uint32_t name = none;
        char letter = 0;
    };
    struct Search {
        std::size_t effort;
        std::vector<std::uint32_t> found;
    };

    std::uint32_t child(std::uint32_t branch, char letter) const;
    void walk(std::uint32_t branch, std::string_view rest, std::size_t edits, Search& search) const;

    std::vector<Branch> trie_;
    std::size_t effort_;
};

/// "; did you mean 'NAME'?" for the nearest of `names`, or nothing.
std::string did_you_mean(std::string_view wrong, std::span<const std::string_view> names);
/// The same, with a speller that was made of those names.
std::string did_you_mean(std::string_view wrong, std::span<const std::string_view> names,
                         const Speller& speller);

} // namespace plotproof
