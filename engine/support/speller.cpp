#include "engine/support/speller.hpp"

#include "engine/support/strings.hpp"

#include <plotproof/id.hpp>

#include <algorithm>

namespace plotproof {
namespace {

constexpr std::size_t shared_effort = 4'000'000;
constexpr std::size_t least_effort = 600;
constexpr std::size_t most_edits = 4;

} // namespace

Speller::Speller(std::span<const std::string_view> names, std::size_t questions)
    : trie_(1),
      effort_(std::max(least_effort, shared_effort / std::max<std::size_t>(questions, 1))) {
    for (std::uint32_t position = 0; position < names.size(); ++position) {
        std::uint32_t branch = 0;
        for (const char letter : ascii_lowercase(names[position])) {
            std::uint32_t next = child(branch, letter);
            if (next == none) {
                next = static_cast<std::uint32_t>(trie_.size());
                trie_.push_back({none, trie_[branch].first_child, none, letter});
                trie_[branch].first_child = next;
            }
            branch = next;
        }
        trie_[branch].name = std::min(trie_[branch].name, position);
    }
}

std::vector<std::uint32_t> Speller::nearest(std::string_view wrong) const {
    const std::string folded = ascii_lowercase(wrong.substr(0, max_id_bytes + most_edits + 1));
    const std::size_t limit = std::clamp<std::size_t>((folded.size() + 1) / 3, 1, most_edits);
    Search search{effort_, {}};
    for (std::size_t edits = 0; edits <= limit && search.found.empty(); ++edits) {
        walk(0, folded, edits, search);
    }
    std::sort(search.found.begin(), search.found.end());
    search.found.erase(std::unique(search.found.begin(), search.found.end()), search.found.end());
    return search.found;
}

std::uint32_t Speller::child(std::uint32_t branch, char letter) const {
    std::uint32_t next = trie_[branch].first_child;
    while (next != none && trie_[next].letter != letter) {
        next = trie_[next].next_sibling;
    }
    return next;
}

// Matching letters are followed first, so the effort goes to where the spellings part.
void Speller::walk(std::uint32_t branch, std::string_view rest, std::size_t edits,
                   Search& search) const {
    if (branch == none || search.effort == 0) {
        return;
    }
    --search.effort;
    if (!rest.empty()) {
        walk(child(branch, rest[0]), rest.substr(1), edits, search);
    } else if (trie_[branch].name != none) {
        search.found.push_back(trie_[branch].name);
    }
    if (edits == 0) {
        return;
    }
    if (rest.size() >= 2) {
        if (const std::uint32_t swapped = child(branch, rest[1]); swapped != none) {
            walk(child(swapped, rest[0]), rest.substr(2), edits - 1, search);
        }
    }
    if (!rest.empty()) {
        walk(branch, rest.substr(1), edits - 1, search);
    }
    for (std::uint32_t next = trie_[branch].first_child; next != none;
         next = trie_[next].next_sibling) {
        walk(next, rest, edits - 1, search);
        if (!rest.empty() && trie_[next].letter != rest[0]) {
            walk(next, rest.substr(1), edits - 1, search);
        }
    }
}

std::string did_you_mean(std::string_view wrong, std::span<const std::string_view> names) {
    return did_you_mean(wrong, names, Speller(names));
}

std::string did_you_mean(std::string_view wrong, std::span<const std::string_view> names,
                         const Speller& speller) {
    const auto found = speller.nearest(wrong);
    return found.empty() ? "" : concat("; did you mean '", names[found.front()], "'?");
}

} // namespace plotproof
