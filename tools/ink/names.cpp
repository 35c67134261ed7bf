#include "tools/ink/names.hpp"

#include "engine/support/strings.hpp"

namespace plotproof::ink {

std::string as_id(std::string_view name) {
    constexpr std::size_t longest = 150;
    const auto is_plain = [](char c) { return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'); };
    std::string id;
    char previous = '.';
    for (const char c : name.substr(0, longest)) {
        const bool is_open = !id.empty() && id.back() != '.' && id.back() != '_';
        if (c >= 'A' && c <= 'Z') {
            append(id, is_plain(previous) ? "_" : "", static_cast<char>(c - 'A' + 'a'));
        } else if (is_plain(c) || (c == '.' && is_open)) {
            id += c;
        } else if (is_open) {
            id += '_';
        }
        previous = c;
    }
    id = id.substr(0, longest);
    id.erase(id.find_last_not_of("._") + 1);
    return id.empty() ? "unnamed" : id;
}

std::string Names::unique(const std::string& wanted, std::string_view separator) {
    std::string name = wanted;
    while (!takers_.try_emplace(name, 1).second) {
        name = concat(wanted, separator, ++takers_[wanted]);
    }
    return name;
}

} // namespace plotproof::ink
